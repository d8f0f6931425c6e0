// A workgroup's own counters, which it uses in one of three ways.
//
// As a window, they stand for consecutive slots. Each slot has 2^`args.copy_bits` copies if there
// is room, so that neighbouring threads use different banks of memory.
//
// As a wide window, each holds the 16-bit counts of two slots. Whoever makes one of those wrap sees
// it in the value that was there before, and makes up for it in the results.
//
// As a cache, half of them are tags. The first slot to come to a place takes it until the next
// sweep, and others go straight to the results. A frequent slot comes early, so it finds a place.
import plan::COUNTERS;
import kernel::basics::{THREADS, thread};
import histogram::results::add_to_result;

var<workgroup> counters: array<atomic<u32>, COUNTERS>;

fn clear_counters(used: u32) {
    @rolled for (var counter = thread; counter < used; counter += THREADS) {
        atomicStore(&counters[counter], 0u);
    }
    workgroupBarrier();
}

// ---- A window ----

fn own_copy(slot: u32, turn: u32) -> u32 {
    return (slot << args.copy_bits) + ((thread + turn) & ((1u << args.copy_bits) - 1u));
}

fn add_to_window(slot: u32, amount: u32) { atomicAdd(&counters[own_copy(slot, 0u)], amount); }

fn window_total(slot: u32) -> u32 {
    var total = 0u;
    for (var turn = 0u; turn < (1u << args.copy_bits); turn++) {
        total += atomicLoad(&counters[own_copy(slot, turn)]);
    }
    return total;
}

// ---- A wide window, which has `slots` of the results' from `first` on ----

fn add_to_half(slot: u32, amount: u32, first: u32, slots: u32) {
    let shift = slot % 2u * 16u;
    let old = atomicAdd(&counters[slot / 2u], amount << shift);
    if ((old >> shift) & 0xffffu) > 0xffffu - amount {
        add_to_result(first + slot, 0x10000u);
        // A low half has carried into the high one, which may have wrapped in turn.
        if shift == 0u && slot + 1u < slots {
            add_to_result(first + slot + 1u, select(0u, 0x10000u, old >= 0xffff0000u) - 1u);
        }
    }
}

fn half_total(slot: u32) -> u32 {
    return extractBits(atomicLoad(&counters[slot / 2u]), slot % 2u * 16u, 16u);
}

// ---- A cache ----

const PLACES = COUNTERS / 2u;

// It differs among workgroups and sweeps, so that two frequent slots seldom meet.
var<private> multiplier: u32;

fn seed_cache(seed: u32) { multiplier = (2u * seed + 1u) * 0x9e3779b1u; }

// A tag is one more than its slot, and 0 in a free place.
fn add_to_cache(slot: u32, amount: u32) {
    let place = (((slot * multiplier) >> 16u) * PLACES) >> 16u;
    var tag = atomicLoad(&counters[PLACES + place]);
    if tag == 0u {
        let claim = atomicCompareExchangeWeak(&counters[PLACES + place], 0u, slot + 1u);
        tag = select(claim.old_value, slot + 1u, claim.exchanged);
    }
    if tag == slot + 1u {
        atomicAdd(&counters[place], amount);
    } else {
        add_to_result(slot, amount);
    }
}

fn sweep_cache() {
    workgroupBarrier();
    @rolled for (var place = thread; place < PLACES; place += THREADS) {
        let tag = atomicLoad(&counters[PLACES + place]);
        if tag != 0u {
            add_to_result(tag - 1u, atomicLoad(&counters[place]));
            atomicStore(&counters[place], 0u);
            atomicStore(&counters[PLACES + place], 0u);
        }
    }
    multiplier *= 0x2c1b3c6du;
    workgroupBarrier();
}
