// Single units of BITS bits from either of the two views that a merge reads: quads, words, or
// narrow elements.
param left, right, BITS;

@if(BITS < 128u) import elements::array(view = left, BITS) as left_words;
@if(BITS < 128u) import elements::array(view = right, BITS) as right_words;

@if(BITS == 128u) alias Unit = vec4u;
@else alias Unit = u32;

fn load(is_left: bool, index: u32) -> Unit {
    var unit: Unit;
    if is_left || plan::HAS_ONE_INPUT {
        @if(BITS == 128u) unit = left[index];
        @else unit = left_words::load(index)[0];
    } else {
        @if(BITS == 128u) unit = right[index];
        @else unit = right_words::load(index)[0];
    }
    return unit;
}
