// An array as groups: a group is the GROUP consecutive elements that fill 16 bytes, held as a
// vec4u. BITS is 8, 16, 32, 64 or 128. Any kind of view will do, and PFX_VIEW_ARRAY is the fastest.
param view, BITS;

import elements::array(view, BITS)::{Element, WORDS, WORD_BITS, store_within, word_of};
import elements::words(view, BITS) as in_words;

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

fn load(index: u32) -> vec4u {
    @if(view::IS_WIDE) return view::quads[index];
    @else return vec4u(in_words::load(4u * index), in_words::load(4u * index + 1u),
                       in_words::load(4u * index + 2u), in_words::load(4u * index + 3u));
}

fn store(index: u32, group: vec4u) {
    @if(view::IS_WIDE) view::quads[index] = group;
    @elif(view::IS_PACKED) store_packed(index, group, (index + 1u) * GROUP);
    @else @unroll for (var part = 0u; part < 4u; part++) {
        view::store(4u * index + part, group[part]);
    }
}

// The group may start in the middle of one of the view's words, and then reaches into a fifth.
fn store_packed(index: u32, group: vec4u, end: u32) {
    @unroll for (var part = 0u; part < 5u; part++) {
        if 4u * index + part <= word_of(end - 1u) {
            let value = in_words::as_stored(group[max(part, 1u) - 1u], group[min(part, 3u)]);
            store_within(4u * index + part, value, index * GROUP, end);
        }
    }
}

// For any group. The items past the count mean nothing.
fn load_ragged(index: u32, count: u32) -> vec4u {
    var group: vec4u;
    @unroll for (var part = 0u; part < 4u; part++) {
        group[part] = in_words::load_clamped(4u * index + part, count);
    }
    return group;
}

// For any group. What lies past the count stays as it is.
fn store_ragged(index: u32, group: vec4u, count: u32) {
    let items = min(count - min(count, index * GROUP), GROUP);
    if items == 0u {
        return;
    }
    @if(view::IS_PACKED) store_packed(index, group, index * GROUP + items);
    @else store_front(index, group, items * BITS);
}

fn store_front(index: u32, group: vec4u, bits: u32) {
    var masks: vec4u;
    @unroll for (var part = 0u; part < 4u; part++) {
        masks[part] = extractBits(~0u, 0u, min(bits - min(bits, 32u * part), 32u));
    }
    // A store to one part of a quad may write all four.
    @if(view::IS_WIDE) if 4u * index < view::split() {
        view::quads[index] = (view::quads[index] & ~masks) | (group & masks);
        return;
    }
    @unroll for (var part = 0u; part < 4u; part++) {
        let word = 4u * index + part;
        if masks[part] != 0u {
            let value = (view::load(word) & ~masks[part]) | (group[part] & masks[part]);
            @if(view::IS_WIDE) view::words[word - view::split()] = value;
            @else view::store(word, value);
        }
    }
}
