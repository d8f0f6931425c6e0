// An array as packs: a pack is ITEMS consecutive elements of BITS bits, which fill whole quads.
param view, BITS, ITEMS;

import elements::array(view, BITS)::{WORDS, WORD_BITS};
import elements::groups(view, BITS = WORD_BITS) as groups;

const QUADS = ITEMS * BITS / 128u;
alias Pack = array<vec4u, QUADS>;

// Of an array of `count` elements, `load` takes the packs before this one.
fn whole_packs(count: u32) -> u32 { return groups::whole_groups(count * WORDS) / QUADS; }

fn load(index: u32) -> Pack {
    var pack: Pack;
    @unroll for (var quad = 0u; quad < QUADS; quad++) {
        pack[quad] = groups::load(index * QUADS + quad);
    }
    return pack;
}

fn unpack(loaded: Pack) -> array<array<u32, WORDS>, ITEMS> {
    var pack = loaded;
    var elements: array<array<u32, WORDS>, ITEMS>;
    @unroll for (var part = 0u; part < ITEMS * WORDS; part++) {
        elements[part / WORDS][part % WORDS] =
            groups::item(pack[part / groups::GROUP], part % groups::GROUP)[0];
    }
    return elements;
}
