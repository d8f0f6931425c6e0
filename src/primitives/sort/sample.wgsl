// One workgroup looks at a few thousand keys, evenly spread, and makes a sort::estimate of them.
// Nothing that follows trusts it: a wrong guess costs only time.
import plan::{BUCKET_KEYS, KEY_BITS, SAMPLE_ITEMS as ITEMS, state};
import kernel::basics::{NONE, THREADS, element_count, thread};
import collectives::agree::{from_first_thread, least_of, prepare_to_agree};
import monoid::count;
import collectives::workgroup(monoid = count)::workgroup_scan;
import sortable::sortable::{ALL_BITS, TOP_WORD, bits_below, bits_from, is_below, minus, width_of};
import workgroup_sort::floats::{BINADE, CORRECTS, ZERO, is_huge, magnitude, top_word};
import sort::digits::{DIGITS, bits_of};
import sort::estimate::{
    CURVED, Estimate, FALLS, NO_ORDER, RISES, SPARSE, STRAIGHT, STRAIGHT_TOP, along,
    curve_word, listing_cell, publish_estimate,
};
import sort::first_keys::first_key;
import sort::recount::ALL_PLACES;
import sort::state::CELLS;

const SAMPLES = THREADS * ITEMS;
const OWNED = (DIGITS + THREADS - 1u) / THREADS;

// The last is the next thread's first.
var<private> samples: array<vec2u, ITEMS + 1u>;

// With an empty cell at either end.
var<workgroup> cell_counts: array<atomic<u32>, DIGITS + 2u>;

// Each sample lies anywhere in its stretch of the keys, so that no period can hide from them. With
// no buckets to fill, a thread's samples may as well be neighbours, which are quicker to load.
fn take_samples() {
    let count = element_count();
    @unroll for (var k = 0u; k < ITEMS + 1u; k++) {
        let number = min(thread * ITEMS + k, SAMPLES - 1u);
        let beside = select(0u, number % ITEMS, args.bucket_places == 0u);
        let nth = number - beside;
        let mixed = (nth * 0x9e3779b9u) ^ ((nth * 0x9e3779b9u) >> 15u);
        let start = nth * (count / SAMPLES) + nth * (count % SAMPLES) / SAMPLES + beside;
        let index = start + mixed * 0x2c1b3c6du % max(count / SAMPLES, 1u);
        samples[k] = bits_of(first_key(min(index, max(count, 1u) - 1u)));
    }
}

fn least_bits(own: vec2u) -> vec2u {
    if KEY_BITS < 64u {
        return vec2u(least_of(own.x), 0u);
    }
    let high = least_of(own.y);
    return vec2u(least_of(select(NONE, own.x, own.y == high)), high);
}

struct Ends { least: vec2u, greatest: vec2u }

// Infinities and their like are left out, unless there is nothing else.
fn find_ends() -> Ends {
    var ends = Ends(ALL_BITS, vec2u());
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let counts = !is_huge(top_word(samples[k]));
        ends.least = select(ends.least, samples[k], counts & is_below(samples[k], ends.least));
        ends.greatest =
            select(ends.greatest, samples[k], counts & is_below(ends.greatest, samples[k]));
    }
    let least = least_bits(ends.least);
    let greatest = ~least_bits(~ends.greatest) & ALL_BITS;
    return Ends(select(least, greatest, is_below(greatest, least)), greatest);
}

fn lowered(bits: vec2u, by: vec2u) -> vec2u {
    return select(minus(bits, by), vec2u(), is_below(bits, by));
}

fn raised(bits: vec2u, by: vec2u) -> vec2u { return ~lowered(~bits & ALL_BITS, by) & ALL_BITS; }

// Room for the keys that lie beyond the sample's ends: its width >> `shift`.
fn margin(ends: Ends, shift: u32) -> vec2u {
    let width = minus(ends.greatest, ends.least);
    return vec2u(bits_from(width, shift), width.y >> shift);
}

// Keys that fill a range of 2^k, as random ones do, get all of the buckets.
fn draw_line(ends: Ends) -> Estimate {
    var line = Estimate();
    let aligned = ends.least & ~bits_below(width_of(ends.least ^ ends.greatest));
    line.base = lowered(ends.least, margin(ends, 8u));
    line.base = select(line.base, aligned, is_below(line.base, aligned));
    line.shift = max(width_of(minus(ends.greatest, line.base)), 16u) - 16u;
    line.limit = raised(line.base, bits_below(line.shift + 16u) & ALL_BITS);
    let is_top = all(line.base == vec2u()) && line.shift + 16u == KEY_BITS && args.begin_bit == 0u;
    let is_counted = is_top && args.end_bit == KEY_BITS && args.counting == ALL_PLACES;
    line.kind = select(STRAIGHT, STRAIGHT_TOP, is_counted);
    return line;
}

fn clear_cells() {
    @rolled for (var cell = thread; cell < DIGITS + 2u; cell += THREADS) {
        atomicStore(&cell_counts[cell], 0u);
    }
    workgroupBarrier();
}

// Whether the samples all lie on the line, and are as evenly spread as chance allows.
fn is_flat(line: Estimate, ends: Ends) -> bool {
    clear_cells();
    var most = 0u;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let cell = bits_from(minus(samples[k], line.base), line.shift + 8u) % DIGITS;
        let is_off = is_below(samples[k], line.base) | is_below(line.limit, samples[k]);
        most = max(most, select(atomicAdd(&cell_counts[cell], 1u), NONE, is_off));
    }
    let cells = bits_from(minus(ends.greatest, ends.least), line.shift + 8u) + 1u;
    let mean = f32(SAMPLES) / f32(cells);
    return least_of(select(NONE, 0u, f32(most) > mean + 5.0 * sqrt(mean) + 2.0)) == NONE;
}

// Floats of many sizes get a curve from zero, or through it, to a few powers of two past the ends.
// It leaves out those far smaller than any sample.
fn frame_floats(ends: Ends) -> Estimate {
    var smallest = NONE;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let size = magnitude(top_word(samples[k]));
        smallest = min(smallest, select(size, ZERO - 1u, size < BINADE));
    }
    var curve = Estimate();
    curve.gap = max(least_of(smallest), 10u * BINADE + 1u) - 10u * BINADE;
    let low = min(max(top_word(ends.least), 4u * BINADE) - 4u * BINADE, ZERO);
    let high = max(min(top_word(ends.greatest), ~(4u * BINADE)) + 4u * BINADE, ZERO);
    curve.base = vec2u(TOP_WORD) * low;
    curve.limit = vec2u(TOP_WORD) * high;
    curve.shift = KEY_BITS - 32u;
    return curve;
}

fn frame_curve(ends: Ends) -> Estimate {
    var curve = Estimate();
    curve.base = lowered(ends.least, margin(ends, 3u));
    curve.limit = raised(ends.greatest, margin(ends, 3u));
    curve.shift = max(width_of(minus(curve.limit, curve.base)), 28u) - 28u;
    @if(CORRECTS) if top_word(ends.greatest) - top_word(ends.least) > 8u * BINADE {
        curve = frame_floats(ends);
    }
    curve.kind = CURVED;
    curve.low = curve_word(curve.base, curve);
    curve.zoom = NONE / max(curve_word(curve.limit, curve) - curve.low, 1u);
    return curve;
}

// A cell's weight takes in its neighbours' counts, and is never zero, since the sample is small.
fn fill_cells(curve: Estimate) {
    clear_cells();
    @unroll for (var k = 0u; k < ITEMS; k++) {
        atomicAdd(&cell_counts[(along(samples[k], curve) >> 24u) + 1u], 1u);
    }
    workgroupBarrier();
    var weights: array<u32, OWNED>;
    var sum = 0u;
    @unroll for (var k = 0u; k < OWNED; k++) {
        let cell = thread * OWNED + k;
        if cell < DIGITS {
            weights[k] = atomicLoad(&cell_counts[cell]) + atomicLoad(&cell_counts[cell + 2u]) +
                         2u * atomicLoad(&cell_counts[cell + 1u]) + 6u;
        }
        sum += weights[k];
    }
    let scanned = workgroup_scan(sum);
    var before = scanned.before;
    @unroll for (var k = 0u; k < OWNED; k++) {
        let first = before * 0xffffu / scanned.total;
        before += weights[k];
        if thread * OWNED + k < DIGITS {
            let buckets = before * 0xffffu / scanned.total - first;
            atomicStore(&state[CELLS + thread * OWNED + k], (first << 16u) | buckets);
        }
    }
}

struct Steps { order: u32, has_heavy_keys: bool, has_few_keys: bool }

// A key is heavy if it alone fills much of a bucket. Neighbouring samples are then often equal.
fn compare_samples() -> Steps {
    var falls = 0u;
    var ties = 0u;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        falls += u32(is_below(samples[k + 1u], samples[k]));
        ties += u32(all(samples[k + 1u] == samples[k]));
    }
    let sums = from_first_thread(vec2u(workgroup_scan((falls << 16u) | ties).total)).x;
    let repeats = (sums & 0xffffu) - 1u; // The last sample was compared with itself.
    let order = select(NO_ORDER, FALLS, sums >> 16u == SAMPLES - 1u && args.may_reverse != 0u);
    let copies = repeats * (element_count() / SAMPLES);
    let is_heavy = repeats > 2u && copies > BUCKET_KEYS / 2u;
    return Steps(select(order, RISES, sums >> 16u == 0u), is_heavy, repeats > SAMPLES / 40u);
}

fn make_estimate() -> Estimate {
    let most_keys = BUCKET_KEYS << (8u * args.bucket_places);
    let ends = find_ends();
    let line = draw_line(ends);
    if line.shift == 0u || element_count() > most_keys {
        return Estimate();
    }
    if is_flat(line, ends) {
        return line;
    }
    // A curve misses by more than a line, so its buckets must have room to spare.
    if !plan::MAY_CURVE || element_count() > most_keys / 8u * (args.bucket_places + 1u) {
        return Estimate();
    }
    let curve = frame_curve(ends);
    fill_cells(curve);
    return curve;
}

// Looks for a hash that gives each distinct sample a cell of its own.
fn list_keys() -> Estimate {
    var line = draw_line(find_ends());
    line.kind = SPARSE;
    @rolled for (var attempt = 0u; attempt < 4u && line.shift != 0u; attempt++) {
        line.zoom = 0x9e3779b1u + attempt * 0x2c1b3c6eu;
        var cells: array<u32, ITEMS>;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            cells[k] = listing_cell((samples[k].x - line.base.x) >> line.shift, line.zoom);
            atomicStore(&cell_counts[cells[k]], samples[k].x);
        }
        workgroupBarrier();
        var collides = false;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            collides |= atomicLoad(&cell_counts[cells[k]]) != samples[k].x;
        }
        if least_of(select(NONE, 0u, collides)) == NONE {
            @rolled for (var cell = thread; cell < DIGITS; cell += THREADS) {
                atomicStore(&state[CELLS + cell], atomicLoad(&cell_counts[cell]));
            }
            return line;
        }
    }
    return Estimate();
}

fn sample_keys() {
    prepare_to_agree();
    take_samples();
    let steps = compare_samples();
    var made = Estimate();
    if KEY_BITS == 32u && steps.has_few_keys {
        clear_cells();
        made = list_keys();
    } else if args.bucket_places != 0u && !steps.has_heavy_keys {
        made = make_estimate();
    }
    made.order = select(steps.order, NO_ORDER, plan::MAKES_KEYS);
    if thread == 0u {
        publish_estimate(made);
    }
}
