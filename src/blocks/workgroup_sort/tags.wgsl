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
import workgroup_sort::rows::{ROWS, position, row_is_used, stage};

const DIGITS = 1u << DIGIT_BITS;
const OWNED = (DIGITS + THREADS - 1u) / THREADS; // Digits for each thread that has any.
const SLOT_BITS = 2u * DIGIT_BITS;
const ORIGIN_BITS = 14u;
const ORIGIN_MASK = (1u << ORIGIN_BITS) - 1u;

var<private> tags: array<u32, ITEMS>;

// Past `size`, lanes get different digits, so that they do not queue for one counter.
fn set_slot(k: u32, slot: u32, size: u32) {
    let filling = thread % ROW * OWNED % DIGITS * (DIGITS + 1u);
    tags[k] = (select(filling, slot, position(k) < size) << ORIGIN_BITS) | position(k);
}

// Once they are sorted: the old position of the item that belongs at position(k).
fn origin(k: u32) -> u32 { return tags[k] & ORIGIN_MASK; }

// A thread owns consecutive digits, whose counters lie THREADS apart, in one bank.
fn counter_of(tag: u32, shift: u32) -> u32 {
    let digit = (tag >> shift) % DIGITS;
    return thread / ROW * DIGITS + digit % OWNED * THREADS + digit / OWNED;
}

// Adding a number that varies keeps NVIDIA's compiler from testing each time whether the lanes
// could share one atomic. Tests play a device whose lanes arrive in another order, by taking turns.
fn take_rank(k: u32, shift: u32, size: u32) -> u32 {
    var rank = 0u;
    @unroll for (var turn = 0u; turn < SCRAMBLE + 1u; turn++) {
        if thread % (SCRAMBLE + 1u) == SCRAMBLE - turn {
            rank = atomicAdd(&stage[counter_of(tags[k], shift)], u32(position(k) < size));
        }
    }
    return rank;
}

// Turns each counter into the position of its first item.
fn find_starts() {
    let owns_digits = THREADS <= DIGITS || thread < DIGITS;
    var before: array<array<u32, ROWS>, OWNED>;
    var sum = 0u;
    if owns_digits {
        @unroll for (var k = 0u; k < OWNED; k++) {
            @unroll for (var row = 0u; row < ROWS; row++) {
                before[k][row] = sum;
                sum += atomicLoad(&stage[row * DIGITS + k * THREADS + thread]);
            }
        }
    }
    let start = workgroup_scan(sum).before;
    if owns_digits {
        @unroll for (var k = 0u; k < OWNED; k++) {
            @unroll for (var row = 0u; row < ROWS; row++) {
                atomicStore(&stage[row * DIGITS + k * THREADS + thread], start + before[k][row]);
            }
        }
    }
}

// Leaves the tags in the stage, in their new order.
fn sort_by_digit(shift: u32, size: u32) {
    @unroll for (var k = 0u; k < DIGITS / ROW; k++) {
        atomicStore(&stage[k * THREADS + thread], 0u);
    }
    workgroupBarrier();

    // A row may be several of the hardware's own groups. Keeping them in step keeps repairs short.
    var ranks: array<u32, ITEMS>;
    @if(ROW_IS_SUBGROUP) if row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            ranks[k] = take_rank(k, shift, size);
        }
    }
    @if(!ROW_IS_SUBGROUP) @unroll for (var k = 0u; k < ITEMS; k++) {
        ranks[k] = take_rank(k, shift, size);
        workgroupBarrier();
    }
    workgroupBarrier();
    find_starts();
    workgroupBarrier();
    if row_is_used(size) {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            ranks[k] += atomicLoad(&stage[counter_of(tags[k], shift)]);
        }
    }
    workgroupBarrier();
    if row_is_used(size) {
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

// Each has a bit for each of this thread's items, about its tag and the one before it.
struct Neighbours { descend: u32, share_slot: u32 }

fn compare_neighbours(size: u32) -> Neighbours {
    var found = Neighbours(0u, 0u);
    if position(0u) < size {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let previous = atomicLoad(&stage[position(k) - u32(k != 0u || thread != 0u)]);
            found.descend |= select(0u, 1u << k, previous > tags[k]);
            found.share_slot |= select(0u, 1u << k, (previous ^ tags[k]) <= ORIGIN_MASK);
        }
        let last = min((size - 1u - position(0u)) / ROW, ITEMS - 1u);
        let live = ((2u << last) - 1u) & ~u32(thread == 0u);
        found = Neighbours(found.descend & live, found.share_slot & live);
    }
    return found;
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

// Leaves them in `tags` and in the stage. Gives a bit for each item that shares its slot with the
// one before it.
fn sort_tags(size: u32) -> u32 { return sort_tags_by(2u, size); }

// The same for slots that have only so many digits.
fn sort_tags_by(digits: u32, size: u32) -> u32 {
    @rolled for (var half = 0u; half < digits; half++) {
        sort_by_digit(ORIGIN_BITS + half * DIGIT_BITS, size);
        read_tags(size);
        workgroupBarrier();
    }
    var found: Neighbours;
    loop {
        found = compare_neighbours(size);
        if least_of(select(NONE, 0u, found.descend != 0u)) == NONE {
            break;
        }
        repair_tags(size);
        read_tags(size);
    }
    return found.share_slot;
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
