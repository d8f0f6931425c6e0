// Gives `input`, the tile::reader of the elements. In place, a kernel reads through the view that
// it writes: WebGPU allows no second one.
import plan::{IN_BITS, IN_HAS_GAPS, IN_PLACE};

@if(IN_PLACE) import plan::output as view;
@else import plan::input as view;

// Rows of 16-bit elements may start in the middle of a word, so each is loaded as if it had a word
// to itself.
fn load(index: u32) -> u32 {
    @if(IN_BITS == 16u) return extractBits(view::load(index / 2u), index % 2u * 16u, 16u);
    @else return view::load(index);
}

const IS_ABSENT = view::IS_ABSENT;

fn stride() -> u32 { return args.in_stride; }

@if(IN_HAS_GAPS) import segments::rows(view = self, stride, WORDS = user::In_WORDS) as in_rows;
@if(IN_HAS_GAPS) import tile::reader(view = in_rows, BITS = 32u * user::In_WORDS) as input;
@else import tile::reader(view, BITS = IN_BITS) as input;
