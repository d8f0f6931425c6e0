// The whole sort in one workgroup, for keys that fit one tile. It reads a count on the GPU itself,
// so that it can be a job's only dispatch.
import plan::{
    COUNT_CLAMPED, DISCARDS_KEYS, HAS_VALUES, INDICES, ITEMS, KEY_BITS, VALUE_BITS, count_in,
    status,
};
import kernel::basics::{element_count, thread};
import collectives::agree::prepare_to_agree;
import sort::arrays::{key_destination, key_source, value_destination, value_source};
import sort::digits::place_at;
import sort::rank::{clear_counters, count_digits, position, sort_tags};
import sort::items(BITS = KEY_BITS) as keys;
import sort::items(BITS = VALUE_BITS) as values;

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
fn load_items(last: u32) {
    if args.in_place == 0u || DISCARDS_KEYS {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            keys::items[k] = key_source::get(min(position(k), last));
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            keys::items[k] = key_destination::get(min(position(k), last));
        }
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let index = min(position(k), last);
        if INDICES || !HAS_VALUES {
            values::items[k] = vec2u(index);
        } else if args.in_place == 0u {
            values::items[k] = value_source::get(index);
        } else {
            values::items[k] = value_destination::get(index);
        }
    }
}

fn work(group: u32) {
    let size = settle_count();
    if size == 0u {
        return;
    }
    prepare_to_agree();
    load_items(size - 1u);
    storageBarrier();

    @rolled for (var index = 0u; index < args.places; index++) {
        clear_counters();
        workgroupBarrier();
        count_digits(place_at(index), size);
        sort_tags(place_at(index), size);

        keys::deposit();
        workgroupBarrier();
        @unroll for (var k = 0u; k < ITEMS; k++) {
            keys::items[k] = keys::sorted(k);
        }
        workgroupBarrier();
        if HAS_VALUES {
            values::deposit();
            workgroupBarrier();
            @unroll for (var k = 0u; k < ITEMS; k++) {
                values::items[k] = values::sorted(k);
            }
            workgroupBarrier();
        }
    }

    @unroll for (var k = 0u; k < ITEMS; k++) {
        if position(k) < size && !DISCARDS_KEYS {
            key_destination::set(position(k), keys::items[k]);
        }
        if position(k) < size && HAS_VALUES {
            value_destination::set(position(k), values::items[k]);
        }
    }
}
