// The whole sort in one workgroup, for keys that fit one tile. It reads a count on the GPU itself,
// so that it can be a job's only dispatch.
import plan::{
    COUNT_CLAMPED, DISCARDS_KEYS, HAS_VALUES, INDICES, KEY_BITS, VALUE_BITS, count_in, status,
};
import kernel::basics::{element_count, thread};
import sortable::sortable::sortable_in_range;
import workgroup_sort::rows::{ITEMS, position, whole_tile};
import workgroup_sort::sort(own_bits, bits_at, segment_at = whole_tile)::sort_tile;
import workgroup_sort::tags::{carry, origin};
import sort::arrays::{key_destination, key_source, value_destination, value_source};

var<private> keys: array<array<u32, ITEMS>, 2>;
var<private> values: array<array<u32, ITEMS>, 2>;

fn settle_count() -> u32 {
    var asked = element_count();
    if count_in::is_bound() {
        asked = count_in::load(0u);
    }
    if thread == 0u && status::is_bound() {
        status::store(0u, select(0u, COUNT_CLAMPED, asked > element_count()));
    }
    return min(asked, element_count());
}

// In place there is no source, since WebGPU would not bind the range twice.
fn key_at(index: u32) -> vec2u {
    if args.in_place == 0u || DISCARDS_KEYS {
        return key_source::get(index);
    }
    return key_destination::get(index);
}

fn value_at(index: u32) -> vec2u {
    if args.in_place == 0u {
        return value_source::get(index);
    }
    return value_destination::get(index);
}

fn own_bits(k: u32) -> vec2u { return sortable_in_range(vec2u(keys[0][k], keys[1][k])); }
fn bits_at(index: u32) -> vec2u { return sortable_in_range(key_at(index)); }

fn work(group: u32) {
    let size = settle_count();
    if size == 0u {
        return;
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let key = key_at(min(position(k), size - 1u));
        keys[0][k] = key.x;
        keys[1][k] = key.y;
        if HAS_VALUES && !INDICES {
            let value = value_at(min(position(k), size - 1u));
            values[0][k] = value.x;
            values[1][k] = value.y;
        }
    }
    sort_tile(size, true);
    storageBarrier();
    @unroll for (var word = 0u; word < 2u; word++) {
        if !DISCARDS_KEYS && 32u * word < KEY_BITS {
            keys[word] = carry(keys[word], size);
        }
        if HAS_VALUES && !INDICES && 32u * word < VALUE_BITS {
            values[word] = carry(values[word], size);
        }
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        if position(k) < size && !DISCARDS_KEYS {
            key_destination::set(position(k), vec2u(keys[0][k], keys[1][k]));
        }
        if position(k) < size && HAS_VALUES {
            let value = vec2u(select(values[0][k], origin(k), INDICES), values[1][k]);
            value_destination::set(position(k), value);
        }
    }
}
