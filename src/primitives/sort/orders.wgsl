// Between the histogram and the passes: turns digit counts into offsets, and gives each pass its
// orders. A place where all keys have one digit needs no pass. But the passes' buffers are fixed
// and alternate, so they can only be left out in pairs, and one that is left over copies.
//
// Random 64-bit keys need only a few passes, over their top places, before sort::settle can finish.
// That is tried if those places' digits are spread just as random ones would be.
import plan::{KEY_BITS, state};
import kernel::basics::{THREADS, element_count, lowest_bit, thread};
import sort::digits::{DIGITS, MAX_PLACES};
import sort::state::{
    COPIES, ENDS, IF_UNSETTLED, ODD_TURN, SETTLES, SORTS, digit_total, leading_places, pass_orders,
};
import monoid::count;
import collectives::workgroup(monoid = count)::workgroup_scan;

const OWNED = (DIGITS + THREADS - 1u) / THREADS;

var<workgroup> constant_places: atomic<u32>;
var<workgroup> chi_squares: array<atomic<u32>, MAX_PLACES>;

// Orders passes from `first` on to sort by a set of places, `turns` passes having sorted before.
fn order_passes(first: u32, passes: u32, places: u32, turns: u32, flags: u32, last_flags: u32) {
    var remaining = places;
    @rolled for (var index = 0u; index < passes; index++) {
        let task = select(COPIES, SORTS | lowest_bit(remaining), remaining != 0u);
        let turn = (turns + index) % 2u * ODD_TURN;
        let ending = select(0u, last_flags, index + 1u == passes);
        atomicStore(&state[pass_orders(first + index)], task | turn | flags | ending);
        remaining &= remaining - 1u;
    }
}

// With 255 degrees of freedom, these bounds are five standard deviations from the mean.
fn looks_random(leading: u32) -> bool {
    var random = true;
    @rolled for (var place = MAX_PLACES - leading; place < MAX_PLACES; place++) {
        let chi_square = atomicLoad(&chi_squares[place]) / 16u;
        random &= chi_square > 142u && chi_square < 368u;
    }
    return random;
}

fn give_orders() {
    let mixed = ~atomicLoad(&constant_places) & ((1u << args.places) - 1u);
    let sorting = countOneBits(mixed);
    let passes = sorting + (args.passes - sorting) % 2u;
    let leading = leading_places(element_count());
    let would_gain = KEY_BITS == 64u && args.may_settle != 0u && sorting > leading + 2u;
    if !would_gain || !looks_random(leading) {
        order_passes(0u, select(passes, args.least_passes, passes == 0u), mixed, 0u, 0u, ENDS);
        return;
    }
    let copies = (leading + 1u) % 2u;
    order_passes(0u, leading, (0xff00u >> leading) & 0xffu, 0u, 0u, 0u);
    atomicStore(&state[pass_orders(leading)], SETTLES);
    order_passes(leading + 1u, copies, 0u, 0u, 0u, 0u);
    order_passes(leading + 1u + copies, passes, mixed, leading, IF_UNSETTLED, ENDS);
}

// In sixteenths, and bounded so that 256 of them cannot overflow.
fn chi_square_term(count: u32) -> u32 {
    let expected = max(f32(element_count()) / f32(DIGITS), 1.0);
    return u32(min(16.0 * (f32(count) - expected) * (f32(count) - expected) / expected, 1e6));
}

fn work(group: u32) {
    if thread == 0u {
        atomicStore(&constant_places, 0u);
    }
    if thread < MAX_PLACES {
        atomicStore(&chi_squares[thread], 0u);
    }
    var counts: array<array<u32, OWNED>, MAX_PLACES>;
    @unroll for (var place = 0u; place < MAX_PLACES; place++) {
        @unroll for (var k = 0u; k < OWNED; k++) {
            counts[place][k] = atomicLoad(&state[digit_total(place, thread * OWNED + k)]);
        }
    }
    @unroll for (var place = 0u; place < MAX_PLACES; place++) {
        var sum = 0u;
        @unroll for (var k = 0u; k < OWNED; k++) {
            sum += counts[place][k];
        }
        var lower = workgroup_scan(sum).before;
        @unroll for (var k = 0u; k < OWNED; k++) {
            atomicStore(&state[digit_total(place, thread * OWNED + k)], lower);
            lower += counts[place][k];
            if KEY_BITS == 64u && place >= 4u {
                atomicAdd(&chi_squares[place], chi_square_term(counts[place][k]));
            }
            if counts[place][k] == element_count() {
                atomicOr(&constant_places, 1u << place);
            }
        }
    }
    workgroupBarrier();
    if thread == 0u {
        give_orders();
    }
}
