// Keys move as units: quads if they are made of those and are aligned, and otherwise words. A
// narrow key is one unit.
import plan::UNIT_WORDS;
import order::order::{KEY_WORDS, Key};

const IN_QUADS = UNIT_WORDS == 4u;
const KEY_UNITS = KEY_WORDS / UNIT_WORDS;

@if(IN_QUADS) alias Unit = vec4u;
@else alias Unit = u32;

// `nth` should be a constant in these two.
fn unit_of(given: Key, nth: u32) -> Unit {
    var key = given;
    @if(IN_QUADS) return vec4u(key[4u * nth], key[4u * nth + 1u], key[4u * nth + 2u],
                               key[4u * nth + 3u]);
    @else return key[nth];
}

fn word_of(unit: Unit, nth: u32) -> u32 {
    @if(IN_QUADS) return unit[nth];
    @else return unit;
}
