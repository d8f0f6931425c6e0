// `drain(first, count)` copies that many elements of BITS bits, which marks::compact has packed, to
// a view from its element `first` on.
param view, BITS;

import marks::ranks::packed_word;
import elements::span(view, BITS, word_at = packed_word)::{store_span as drain};
