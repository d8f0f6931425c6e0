// Loads one tile, sorts it in workgroup memory, and stores it where it came from, in the
// destination. `index_at(position)` gives an item's index in the arrays, and `segment_at` is as in
// workgroup_sort::sort.
param index_at, segment_at;

import plan::{DISCARDS_KEYS, HAS_VALUES, INDICES, KEY_BITS, VALUE_BITS};
import sortable::sortable::plain_key;
import workgroup_sort::rows::{ITEMS, position, stage};
import workgroup_sort::sort(own_bits, bits_at, segment_at, NEEDS_ORIGINS = HAS_VALUES)::{
    sort_tile, sorted_bits,
};
import workgroup_sort::tags::origin;
import sort::arrays::{key_destination, key_source, value_destination, value_source};
import sort::digits::bits_of;
import sort::span::{Span, span};
import sort::cargo(
    source = key_source, destination = key_destination, BITS = KEY_BITS, IN_PLACE = 1u, index_at,
) as keys;
import sort::cargo(
    source = value_source, destination = value_destination, BITS = VALUE_BITS, IN_PLACE = 2u,
    index_at,
) as values;
@if(KEY_BITS < 32u)
import elements::span(view = plan::key_destination, BITS = KEY_BITS, word_at = staged)::store_span;

// Keys may be made again from their sorted bits, which is quicker than to carry them.
const MAY_REBUILD = KEY_BITS == 32u && !DISCARDS_KEYS && !plan::BY_LINES && !plan::IS_BOUNDED;

// Any more held in registers during the sort, and a multiprocessor has room for fewer threads.
const HOLDS_KEYS = KEY_BITS <= 32u && !DISCARDS_KEYS && plan::BY_LINES;

fn own_bits(k: u32) -> vec2u { return bits_of(keys::item(k)); }
fn bits_at(index: u32) -> vec2u { return bits_of(keys::at(index)); }
fn staged(index: u32) -> u32 { return atomicLoad(&stage[index]); }

// Indices are loaded like any values once a pass has written them.
fn loads_values() -> bool {
    @if(INDICES && plan::ESTIMATES) return args.bucket_places != 0u;
    @else return HAS_VALUES && !INDICES;
}

fn make_indices() {
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let start = select(segment_at(position(k)).x, 0u, span.is_one_list);
        @if(plan::INDEXES_ARRAY || !plan::BY_LINES) values::set_item(k, vec2u(index_at(origin(k))));
        @else values::set_item(k, vec2u(origin(k) - start));
    }
}

// Narrow keys that lie side by side go out as whole words.
fn store_keys(size: u32) {
    @if(KEY_BITS < 32u) if args.inner == 1u {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            atomicStore(&stage[position(k)], keys::item(k).x);
        }
        workgroupBarrier();
        store_span(span.first, size);
        workgroupBarrier();
        return;
    }
    keys::store(size);
}

// The whole workgroup must call this together.
fn finish(first: u32, size: u32, is_one_list: bool) {
    span = Span(first, is_one_list);
    keys::load(size);
    // Tiles that are still to be interleaved need their keys.
    let keeps_keys = !DISCARDS_KEYS || (!plan::BY_LINES && plan::key_destination::is_bound());
    let has_all_bits = args.end_bit - args.begin_bit == KEY_BITS;
    let has_keys = sort_tile(size, is_one_list, MAY_REBUILD && has_all_bits);
    if has_keys || !keeps_keys {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            keys::set_item(k, select(vec2u(), plain_key(sorted_bits(k)), MAY_REBUILD));
        }
    } else if !HOLDS_KEYS {
        keys::load(size);
    }
    if loads_values() {
        values::load(size);
    } else if HAS_VALUES {
        make_indices();
    }
    if keeps_keys && !has_keys {
        keys::reorder(size);
    }
    if keeps_keys {
        store_keys(size);
    }
    if loads_values() {
        values::reorder(size);
    }
    if HAS_VALUES {
        values::store(size);
    }
}
