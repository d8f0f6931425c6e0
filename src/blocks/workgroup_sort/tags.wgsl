// Sorts a tile's tags. A tag is a slot, the number to sort by, above the item's old position.
//
// There are two radix passes, each by half of the slot. Every row counts its digits by atomic adds,
// which also rank the items that share one. That is stable only if the lanes' adds arrive in order,
// which no specification promises. But tags ascend only in the stable order, so the result proves
// itself, and is repaired where it does not ascend.
import plan::{DIGIT_BITS, ROW, ROW_IS_SUBGROUP, SCRAMBLE, SORT_ITEMS as ITEMS};
import kernel::basics::{NONE, THREADS, thread};
import collectives::agree::least_of;
import monoid::count;
import collectives::workgroup(monoid = count)::workgroup_scan;
import workgroup_sort::rows::{ROWS, TILE, position, row_is_full, row_is_used, stage};

const DIGITS = 1u << DIGIT_BITS;
const OWNED = (DIGITS + THREADS - 1u) / THREADS; // Digits for each thread that has any.
const HALVES = min(OWNED, 2u);
const BURST = select(8u, DIGITS / ROW, ROW == 32u); // Counters cleared in one trip of a loop.
const SLOT_BITS = 2u * DIGIT_BITS;
const ORIGIN_BITS = select(14u, 13u, TILE <= 8192u);
const CELL_SHIFT = 32u - ORIGIN_BITS; // See workgroup_sort::scale.
const ORIGIN_MASK = (1u << ORIGIN_BITS) - 1u;

var<private> tags: array<u32, ITEMS>;

fn set_tag(k: u32, slot: u32) { tags[k] = (slot << ORIGIN_BITS) + position(k); }

// Past `size`, lanes get different digits, so that they do not queue for one counter.
fn set_slot(k: u32, slot: u32, size: u32) {
    set_tag(k, select(thread % ROW * (DIGITS + 1u), slot, position(k) < size));
}

// The same for all items, whose slots are in `tags`.
fn make_tags(size: u32) {
    if row_is_full(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            set_tag(k, tags[k]);
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            set_slot(k, tags[k], size);
        }
    }
}

// Once they are sorted: the old position of the item that belongs at position(k).
fn origin(k: u32) -> u32 { return tags[k] & ORIGIN_MASK; }

fn counter_of(k: u32, shift: u32) -> u32 {
    return (thread / ROW * DIGITS) | ((tags[k] >> shift) % DIGITS);
}

// Tests play a device whose lanes arrive in another order, by letting them take turns.
fn take_rank(k: u32, shift: u32, increment: u32) -> u32 {
    var rank = 0u;
    @unroll for (var turn = 0u; turn < SCRAMBLE + 1u; turn++) {
        if thread % (SCRAMBLE + 1u) == SCRAMBLE - turn {
            rank = atomicAdd(&stage[counter_of(k, shift)], increment);
        }
    }
    return rank;
}

// Turns each counter into the position of its first item. A thread's digits are THREADS apart, and
// the counts of two of them are scanned in the halves of one word.
fn find_starts() {
    let owns_digits = THREADS <= DIGITS || thread < DIGITS;
    var earlier = 0u;
    @rolled for (var first = 0u; first < OWNED; first += HALVES) {
        var before: array<u32, ROWS>;
        var sum = 0u;
        @unroll for (var row = 0u; row < ROWS; row++) {
            before[row] = sum;
            @unroll for (var half = 0u; half < HALVES; half++) {
                let digit = ((first + half) * THREADS + thread) % DIGITS;
                sum += atomicLoad(&stage[row * DIGITS + digit]) << (16u * half);
            }
        }
        let scanned = workgroup_scan(select(0u, sum, owns_digits));
        let start = scanned.before + (scanned.total << 16u) + earlier * 0x10001u;
        earlier += (scanned.total & 0xffffu) + (scanned.total >> 16u);
        if owns_digits {
            @unroll for (var row = 0u; row < ROWS; row++) {
                @unroll for (var half = 0u; half < HALVES; half++) {
                    let own = ((start + before[row]) >> (16u * half)) & 0xffffu;
                    atomicStore(&stage[row * DIGITS + (first + half) * THREADS + thread], own);
                }
            }
        }
    }
}

// Leaves the tags in the stage, in their new order.
fn sort_by_digit(shift: u32, size: u32) {
    @rolled for (var first = 0u; first < DIGITS / ROW; first += BURST) {
        @unroll for (var k = 0u; k < BURST; k++) {
            atomicStore(&stage[(first + k) * THREADS + thread], 0u);
        }
    }
    workgroupBarrier();

    // A one that NVIDIA's compiler cannot see through keeps it from testing each time whether the
    // lanes could share one atomic.
    var ranks: array<u32, ITEMS>;
    @if(ROW_IS_SUBGROUP) if row_is_full(size) {
        let one = min(size - position(0u), 1u);
        @unroll for (var k = 0u; k < ITEMS; k++) {
            ranks[k] = take_rank(k, shift, one);
        }
    } else if row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            ranks[k] = take_rank(k, shift, u32(position(k) < size));
        }
    }
    // A row may be several of the hardware's own groups. Keeping them in step keeps repairs short.
    @if(!ROW_IS_SUBGROUP) @unroll for (var k = 0u; k < ITEMS; k++) {
        ranks[k] = take_rank(k, shift, u32(position(k) < size));
        workgroupBarrier();
    }
    workgroupBarrier();
    find_starts();
    workgroupBarrier();
    if row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            ranks[k] += atomicLoad(&stage[counter_of(k, shift)]);
        }
    }
    workgroupBarrier();
    if row_is_full(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            atomicStore(&stage[ranks[k]], tags[k]);
        }
    } else if row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            atomicStore(&stage[select(position(k), ranks[k], position(k) < size)], tags[k]);
        }
    }
    workgroupBarrier();
}

fn read_tags(size: u32) {
    if row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            tags[k] = atomicLoad(&stage[position(k)]);
        }
    }
}

fn tag_before(k: u32) -> u32 {
    return atomicLoad(&stage[position(k) - u32(k != 0u || thread != 0u)]);
}

fn tags_descend(size: u32) -> bool {
    var descend = false;
    if row_is_full(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            descend |= tag_before(k) > tags[k];
        }
    } else if row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            descend |= (tag_before(k) > tags[k]) & (position(k) < size);
        }
    }
    return descend;
}

// Of sorted tags: a bit for each item that shares its slot with the one before it.
fn find_ties(size: u32) -> u32 {
    var ties = 0u;
    if position(0u) < size {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            ties |= select(0u, 1u << k, (tag_before(k) ^ tags[k]) <= ORIGIN_MASK);
        }
        let last = min((size - 1u - position(0u)) / ROW, ITEMS - 1u);
        ties &= ((2u << last) - 1u) & ~u32(thread == 0u);
    }
    return ties;
}

// One round of an odd-even transposition sort. A tag is off only by the lanes that overtook it.
fn repair_tags(size: u32) {
    @rolled for (var parity = 0u; parity < 2u; parity++) {
        @rolled for (var left = 2u * thread + parity; left + 1u < size; left += 2u * THREADS) {
            let first = atomicLoad(&stage[left]);
            let second = atomicLoad(&stage[left + 1u]);
            if first > second {
                atomicStore(&stage[left], second);
                atomicStore(&stage[left + 1u], first);
            }
        }
        workgroupBarrier();
    }
}

// Sorts by so many digits of the slots, which have no others. Leaves the tags in the stage too.
fn sort_tags(digits: u32, size: u32) {
    @rolled for (var digit = 0u; digit < digits; digit++) {
        if digit != 0u {
            workgroupBarrier();
        }
        sort_by_digit(ORIGIN_BITS + digit * DIGIT_BITS, size);
        read_tags(size);
    }
    while least_of(select(NONE, 0u, tags_descend(size))) != NONE {
        repair_tags(size);
        read_tags(size);
    }
}

// Takes a word for each item in the old order, and gives them in the new one.
fn carry(words: array<u32, ITEMS>, size: u32) -> array<u32, ITEMS> {
    var carried = words;
    if row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            atomicStore(&stage[position(k)], words[k]);
        }
    }
    workgroupBarrier();
    if row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            carried[k] = atomicLoad(&stage[origin(k)]);
        }
    }
    workgroupBarrier();
    return carried;
}
