// Shortens a long flat array before it is sorted for a large k. The best k keys lie in the best k
// chunks, so only those are kept, in their order. `bests` has one level: see top_k::levels.
import plan::{KEY_BITS, chunks, counted, kept, last_chosen, tallies};
import kernel::basics::{NONE, THREADS, divide_up, element_count, thread};
import monoid::count;
import collectives::workgroup(monoid = count)::workgroup_scan;
import selection::entries::{Entry, as_pair, entry_of, keys, padding, precedes};
import elements::array(view = kept, BITS = KEY_BITS) as kept_keys;
import elements::array(view = plan::bests, BITS = max(KEY_BITS, 32u)) as bests;
import top_k::levels::{chunk_bits, top_level, within};

// The tasks, in turn. After the first, the k-th best chunk is found and left in `last_chosen`.
const COUNT_CHUNKS = 0u;
const TALLY = 1u;
const LIST = 2u;
const COPY = 3u;

fn chunk_count() -> u32 { return divide_up(element_count(), 1u << chunk_bits(top_level())); }
fn chunk_entry(chunk: u32) -> Entry { return entry_of(as_pair(bests::load(chunk)), chunk); }

// Each thread of `args.groups` workgroups has a stretch of chunks. There are at most THREADS
// groups.
fn list_chosen(group: u32) {
    var limit = padding();
    if last_chosen::load(0u) != NONE {
        limit = chunk_entry(last_chosen::load(0u));
    }
    let stretch = divide_up(chunk_count(), args.groups * THREADS);
    let first = (group * THREADS + thread) * stretch;
    let end = min(first + stretch, chunk_count());
    var own = 0u;
    for (var chunk = first; chunk < end; chunk++) {
        own += u32(!precedes(limit, chunk_entry(chunk)));
    }
    let scanned = workgroup_scan(own);
    if args.task == TALLY {
        if thread == 0u {
            tallies::store(group, scanned.total);
        }
        return;
    }
    let earlier = select(0u, tallies::load(min(thread, group)), thread < group);
    var slot = workgroup_scan(earlier).total + scanned.before;
    for (var chunk = first; chunk < end; chunk++) {
        if !precedes(limit, chunk_entry(chunk)) {
            chunks::store(slot, chunk);
            slot++;
        }
    }
}

// Only the array's last chunk may be short, and if it is chosen it comes last.
fn copy(index: u32) {
    let bits = chunk_bits(top_level());
    let chosen = min(args.k, chunk_count());
    var size = 0u;
    if chosen > 0u {
        let rest = element_count() - (chunks::load(chosen - 1u) << bits);
        size = ((chosen - 1u) << bits) + min(rest, 1u << bits);
    }
    if index == 0u {
        counted::store(0u, size);
    }
    if index < size {
        kept_keys::store(index, keys::load(within(chunks::load(index >> bits), bits, index)));
    }
}

fn work(group: u32) {
    if args.task == COPY {
        copy(group * THREADS + thread);
    } else if args.task == COUNT_CHUNKS {
        if thread == 0u {
            counted::store(0u, chunk_count());
        }
    } else if group < args.groups {
        list_chosen(group);
    }
}
