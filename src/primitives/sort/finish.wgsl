// Loads one tile, sorts it in workgroup memory, and stores it where it came from, in the
// destination. `find_indices()` fills `indices`, `index_at(position)` gives any one of them, and
// `segment_at` is as in workgroup_sort::sort.
param find_indices, index_at, segment_at;

import plan::{DISCARDS_KEYS, HAS_VALUES, INDICES, KEY_BITS, VALUE_BITS};
import kernel::basics::{THREADS, element_count, thread};
import sortable::sortable::{IS_FLOAT, integer_key};
import workgroup_sort::rows::{ITEMS, TILE, position, row_is_full, row_is_used, stage};
import workgroup_sort::sort(own_bits, bits_at, segment_at)::{
    BY_ALL_BITS, BY_EXACT_SLOTS, sort_tile, sorted_bits,
};
import workgroup_sort::tags::{carry, origin};
import sort::arrays::{key_destination, key_source, value_destination, value_source};
import sort::digits::bits_of;
import sort::span::{Span, indices, span};
@if(KEY_BITS < 32u)
import elements::span(view = plan::key_destination, BITS = KEY_BITS, word_at = staged)::store_span;

// The bits of `args.in_place`. What is in place lies in the destination, and has no source, since
// WebGPU would not bind the range twice.
const KEYS = 1u;
const VALUES = 2u;

// By word, and then by item.
var<private> keys: array<array<u32, ITEMS>, 2>;
var<private> values: array<array<u32, ITEMS>, 2>;

fn own_key(k: u32) -> vec2u { return vec2u(keys[0][k], keys[1][k]); }
fn own_bits(k: u32) -> vec2u { return bits_of(own_key(k)); }
fn staged(index: u32) -> u32 { return atomicLoad(&stage[index]); }

fn key_at(index: u32) -> vec2u {
    if (args.in_place & KEYS) != 0u {
        return key_destination::get(index);
    }
    return key_source::get(index);
}

fn value_at(index: u32) -> vec2u {
    if (args.in_place & VALUES) != 0u {
        return value_destination::get(index);
    }
    return value_source::get(index);
}

fn bits_at(index: u32) -> vec2u { return bits_of(key_at(index_at(index))); }

fn set_key(k: u32, key: vec2u) {
    keys[0][k] = key.x;
    keys[1][k] = key.y;
}

fn set_value(k: u32, value: vec2u) {
    values[0][k] = value.x;
    values[1][k] = value.y;
}

// Indices are loaded like any values once a pass has written them.
fn loads_values() -> bool {
    @if(INDICES && plan::ESTIMATES) return args.bucket_places != 0u;
    @else return HAS_VALUES && !INDICES;
}

fn load_keys() {
    find_indices();
    if (args.in_place & KEYS) != 0u {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            set_key(k, key_destination::get(indices[k]));
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            set_key(k, key_source::get(indices[k]));
        }
    }
}

fn load_values() {
    find_indices();
    if loads_values() && (args.in_place & VALUES) != 0u {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            set_value(k, value_destination::get(indices[k]));
        }
    } else if loads_values() {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            set_value(k, value_source::get(indices[k]));
        }
    }
}

fn order_keys(slots_are_keys: bool, size: u32) {
    if !IS_FLOAT && slots_are_keys && args.end_bit - args.begin_bit == KEY_BITS {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            set_key(k, integer_key(sorted_bits(k)));
        }
    } else {
        keys[0] = carry(keys[0], size);
        @if(KEY_BITS == 64u) keys[1] = carry(keys[1], size);
    }
}

fn order_values(size: u32) {
    if loads_values() {
        values[0] = carry(values[0], size);
        @if(VALUE_BITS == 64u) values[1] = carry(values[1], size);
    } else if HAS_VALUES {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let start = select(segment_at(position(k)).x, 0u, span.is_one_list);
            @if(plan::INDEXES_ARRAY) values[0][k] = index_at(origin(k));
            @else values[0][k] = origin(k) - start;
        }
    }
}

// Narrow keys that lie side by side go out as whole words.
fn store_items(size: u32) {
    var stores_keys = !DISCARDS_KEYS;
    @if(KEY_BITS < 32u && !DISCARDS_KEYS) if args.inner == 1u {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            atomicStore(&stage[position(k)], keys[0][k]);
        }
        workgroupBarrier();
        store_span(span.first, size);
        workgroupBarrier();
        stores_keys = false;
    }
    find_indices();
    if row_is_full(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            store_item(k, stores_keys);
        }
    } else if row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            if position(k) < size {
                store_item(k, stores_keys);
            }
        }
    }
}

fn store_item(k: u32, stores_keys: bool) {
    if stores_keys {
        key_destination::set(indices[k], own_key(k));
    }
    if HAS_VALUES {
        value_destination::set(indices[k], vec2u(values[0][k], values[1][k]));
    }
}

// Only two tiles fit a multiprocessor, too few to hide the wait for memory. So a word of every 32
// bytes is loaded ahead, to bring this tile's values and the next one's keys into the cache.
const TOUCHES = plan::TOUCHES * ((ITEMS * max(KEY_BITS, VALUE_BITS) + 255u) / 256u);
var<private> touched: array<vec2u, max(TOUCHES, 1u)>;

fn touch_ahead() {
    @unroll for (var k = 0u; k < TOUCHES; k++) {
        let offset = (k * THREADS + thread) * (256u / max(KEY_BITS, VALUE_BITS));
        if offset < TILE && args.looks_ahead != 0u {
            touched[k].x = key_at(min(span.first + span.size + offset, element_count() - 1u)).x;
        }
        if offset < span.size && loads_values() && args.inner == 1u && !plan::VALUES_EARLY {
            touched[k].y = value_at(span.first + offset).x;
        }
    }
}

// A load that nothing used would be left out. The stage is free between tiles.
fn use_touched() {
    @unroll for (var k = 0u; k < TOUCHES; k++) {
        atomicXor(&stage[thread], touched[k].x ^ touched[k].y);
    }
}

// The whole workgroup must call this together.
fn finish(first: u32, size: u32, is_one_list: bool) {
    span = Span(first, size, is_one_list);
    load_keys();
    @if(plan::VALUES_EARLY) load_values();
    touch_ahead();
    let way = sort_tile(size, is_one_list);
    // Loading the keys again leaves their registers to the rare way.
    if (way == BY_ALL_BITS || plan::RELOADS) && !DISCARDS_KEYS {
        load_keys();
    }
    if way == BY_ALL_BITS || !plan::VALUES_EARLY {
        load_values();
    }
    storageBarrier();
    if !DISCARDS_KEYS {
        order_keys(way == BY_EXACT_SLOTS, size);
    }
    order_values(size);
    store_items(size);
    use_touched();
}
