// The whole sort in one workgroup, for keys that fit one tile. It reads a count on the GPU itself,
// so that it can be a job's only dispatch.
fn settle_count() -> u32 {
    var asked = element_count();
    if count_in_is_bound() {
        asked = count_in_load(0u);
    }
    if thread == 0u && status_is_bound() {
        status_store(0u, select(0u, COUNT_CLAMPED, asked > element_count()));
    }
    return min(asked, element_count());
}

// In place there is no source, since WebGPU would not bind the range twice.
fn load_items(last: u32) {
    if args.in_place == 0u || DISCARDS_KEYS {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            key_items[k] = key_source_get(min(position(k), last));
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            key_items[k] = key_destination_get(min(position(k), last));
        }
    }
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let index = min(position(k), last);
        if INDICES || !HAS_VALUES {
            value_items[k] = vec2u(index);
        } else if args.in_place == 0u {
            value_items[k] = value_source_get(index);
        } else {
            value_items[k] = value_destination_get(index);
        }
    }
}

fn run(group: u32) {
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

        key_deposit();
        workgroupBarrier();
        @unroll for (var k = 0u; k < ITEMS; k++) {
            key_items[k] = key_sorted(k);
        }
        workgroupBarrier();
        if HAS_VALUES {
            value_deposit();
            workgroupBarrier();
            @unroll for (var k = 0u; k < ITEMS; k++) {
                value_items[k] = value_sorted(k);
            }
            workgroupBarrier();
        }
    }

    @unroll for (var k = 0u; k < ITEMS; k++) {
        if position(k) < size && !DISCARDS_KEYS {
            key_destination_set(position(k), key_items[k]);
        }
        if position(k) < size && HAS_VALUES {
            value_destination_set(position(k), value_items[k]);
        }
    }
}
