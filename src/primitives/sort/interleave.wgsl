// Joins a few sorted runs of `args.run_keys`. A key's place is the number of those that precede it
// in each run, which a search finds. The work grows with the square of the runs, but up to a dozen
// or two it takes less time than the dispatches of the passes would.
import kernel::basics::{THREADS, divide_up, thread};
import sortable::sortable::is_below;
import sort::arrays::{key_source, move_item, value_at};
import sort::count::settle_count;
import sort::digits::bits_of;
import bisect::bisect(Sought, passes = precedes, WAYS = 2u)::{narrow, remaining};

const TOGETHER = plan::TOGETHER; // Searches in flight.

struct Sought { bits: vec2u, index: u32, count: u32 }

fn precedes(sought: Sought, index: u32) -> bool {
    let bits = bits_of(key_source::get(min(index, sought.count - 1u)));
    let is_tied = all(bits == sought.bits) & (index < sought.index);
    return (index < sought.count) & (is_below(bits, sought.bits) | is_tied);
}

fn work(group: u32) {
    let count = settle_count(group);
    let index = group * THREADS + thread;
    if group >= divide_up(count, THREADS) || index >= count {
        return;
    }
    let key = key_source::get(index);
    let value = value_at(index);
    let sought = Sought(bits_of(key), index, count);
    var place = 0u;
    @rolled for (var first = 0u; first < count; first += TOGETHER * args.run_keys) {
        var found: array<u32, TOGETHER>;
        @unroll for (var k = 0u; k < TOGETHER; k++) {
            found[k] = first + k * args.run_keys;
            place -= found[k];
        }
        @rolled for (var left = args.run_keys + 1u; left > 1u; left = remaining(left)) {
            @unroll for (var k = 0u; k < TOGETHER; k++) {
                found[k] = narrow(sought, found[k], left);
            }
        }
        @unroll for (var k = 0u; k < TOGETHER; k++) {
            place += found[k];
        }
    }
    move_item(place, key, value);
}
