// The four arrays of a kernel that moves keys and values. Each step attaches its own to them. The
// values' views are bound even if there are no values.
import plan::{KEY_BITS, VALUE_BITS};

import sort::array(view = plan::key_source, BITS = KEY_BITS) as key_source;
import sort::array(view = plan::key_destination, BITS = KEY_BITS) as key_destination;
import sort::array(view = plan::value_source, BITS = VALUE_BITS) as value_source;
import sort::array(view = plan::value_destination, BITS = VALUE_BITS) as value_destination;
