// Sorts a tile's tags by small numbers, from 0 to `largest()`, which is uniform and below 2^16.
// Numbers that fit one digit take one pass. Others are cut evenly in two, since lanes that have the
// same digit queue for its counter.
param largest;

import plan::DIGIT_BITS;
import kernel::basics::highest_bit;
import workgroup_sort::tags::{DIGITS, ORIGIN_BITS, read_tags, set_slot, sort_by_digit, sort_tags};

fn low_bits() -> u32 {
    return select(highest_bit(largest() | 1u) / 2u + 1u, DIGIT_BITS, largest() < DIGITS);
}

fn set_number(k: u32, number: u32, size: u32) {
    set_slot(k, number + (number >> low_bits()) * (DIGITS - (1u << low_bits())), size);
}

fn number_of(tag: u32) -> u32 {
    let slot = tag >> ORIGIN_BITS;
    return slot - slot / DIGITS * (DIGITS - (1u << low_bits()));
}

fn sort_numbers(size: u32) { sort_tags(1u + u32(largest() >= DIGITS), size); }

// Leaves the tags only in the stage. The caller must repair them until they ascend.
fn sort_numbers_unproven(size: u32) {
    @rolled for (var digit = 0u; digit <= u32(largest() >= DIGITS); digit++) {
        if digit != 0u {
            read_tags(size);
            workgroupBarrier();
        }
        sort_by_digit(ORIGIN_BITS + digit * DIGIT_BITS, size);
    }
}
