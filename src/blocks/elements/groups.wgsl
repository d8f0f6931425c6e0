// An array as groups: a group is the GROUP consecutive elements that fill 16 bytes, held as a
// vec4u. BITS is 8, 16, 32, 64 or 128. Any kind of view will do, and PFX_VIEW_ARRAY is the fastest.
param view, BITS;

import kernel::basics::words_of;
import elements::array(view, BITS)::{Element, IS_NARROW, WORDS, WORD_BITS};

const GROUP = 128u / BITS;

// `nth` should be a constant in these two.
fn item(group: vec4u, nth: u32) -> Element {
    var words: Element;
    @unroll for (var word = 0u; word < WORDS; word++) {
        words[word] = extractBits(group[nth * BITS / 32u + word], nth * BITS % 32u, WORD_BITS);
    }
    return words;
}

fn with_item(group: vec4u, nth: u32, element: Element) -> vec4u {
    var words = element;
    var changed = group;
    @unroll for (var word = 0u; word < WORDS; word++) {
        let at = nth * BITS / 32u + word;
        changed[at] = insertBits(changed[at], words[word], nth * BITS % 32u, WORD_BITS);
    }
    return changed;
}

// Of an array of `count` elements, `load` and `store` take the groups before this one. They have no
// branch, so many can be in flight. At most 16 groups are left for the ragged forms.
fn whole_groups(count: u32) -> u32 {
    @if(view::IS_WIDE) return view::whole_quads(count / GROUP * 4u);
    @else return count / GROUP;
}

fn load_words(at: vec4u) -> vec4u {
    return vec4u(view::load(at.x), view::load(at.y), view::load(at.z), view::load(at.w));
}

fn load(index: u32) -> vec4u {
    @if(view::IS_WIDE) return view::quads[index];
    @else return load_words(4u * index + vec4u(0u, 1u, 2u, 3u));
}

fn store(index: u32, group: vec4u) {
    @if(view::IS_WIDE) view::quads[index] = group;
    @else @unroll for (var part = 0u; part < 4u; part++) {
        @if(view::IS_PACKED) view::store_word(4u * index + part, group[part]);
        @else view::store(4u * index + part, group[part]);
    }
}

// For any group. The items past the count mean nothing.
fn load_ragged(index: u32, count: u32) -> vec4u {
    let last = max(words_of(count, BITS), 1u) - 1u;
    return load_words(min(4u * index + vec4u(0u, 1u, 2u, 3u), vec4u(last)));
}

fn merged(old: u32, value: u32, mask: u32) -> u32 { return (old & ~mask) | (value & mask); }

// For any group. What lies past the count stays as it is.
fn store_ragged(index: u32, group: vec4u, count: u32) {
    let bits = min(count - min(count, index * GROUP), GROUP) * BITS;
    var masks: vec4u;
    @unroll for (var part = 0u; part < 4u; part++) {
        masks[part] = extractBits(~0u, 0u, min(bits - min(bits, 32u * part), 32u));
    }
    // A store to one part of a quad may write all four.
    @if(view::IS_WIDE) if bits > 0u && 4u * index < view::split() {
        view::quads[index] = (view::quads[index] & ~masks) | (group & masks);
        return;
    }
    @unroll for (var part = 0u; part < 4u; part++) {
        let word = 4u * index + part;
        if masks[part] != 0u {
            @if(view::IS_PACKED) view::merge(word, group[part], masks[part]);
            @elif(view::IS_WIDE) view::words[word - view::split()] =
                merged(view::load(word), group[part], masks[part]);
            @else view::store(word, merged(view::load(word), group[part], masks[part]));
        }
    }
}
