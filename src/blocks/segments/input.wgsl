// Gives `input`, the tile::reader of the elements. In place, a kernel reads through the view that
// it writes: WebGPU allows no second one.
import plan::{IN_BITS, IN_HAS_GAPS, IN_PLACE, THROUGH_INDICES};

@if(IN_PLACE) import plan::output as view;
@else import plan::input as view;

fn stride() -> u32 { return args.in_stride; }

@if(IN_HAS_GAPS) import segments::rows(view, stride, BITS = IN_BITS) as in_rows;
@if(THROUGH_INDICES) import segments::through(view, BITS = IN_BITS) as gathered;
@if(IN_HAS_GAPS) import tile::reader(view = in_rows, BITS = 32u * user::In_WORDS) as input;
@elif(THROUGH_INDICES) import tile::reader(view = gathered, BITS = 32u * user::In_WORDS) as input;
@else import tile::reader(view, BITS = IN_BITS) as input;
