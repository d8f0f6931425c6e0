// Sorts the segments that fit a tile, as many together as it holds, and lists the others for the
// passes. Every offset is checked, and no value of one can lead outside a buffer.
import plan::{BAD_OFFSETS, MAX_GROUPS, offsets, status};
import kernel::basics::{
    THREADS, divide_up, element_count, highest_bit, lowest_bit, second_extent, thread,
};
import collectives::agree::prepare_to_agree;
import workgroup_sort::rows::{ITEMS, TILE};
import sort::lines::list_line;
import sort::span::consecutive_index;
import sort::finish(index_at = consecutive_index, segment_at)::finish;
import sort::packing(start_of, list_count = segment_count, mark)::{
    begin_walk, fill_tile, is_over, walk_from,
};

const WORDS = TILE / 32u;
const BATCH = min(ITEMS, 8u); // Offsets that a thread checks at once.

// For each 32 positions of the tile: a bit for each segment that starts there, the start of the
// segment that the first lies in, and the end of the last one's.
var<workgroup> heads: array<atomic<u32>, WORDS>;
var<workgroup> starts: array<u32, WORDS>;
var<workgroup> ends: array<u32, WORDS>;

// What lies before the first offset is a segment too, and so is what lies after the last.
fn segment_count() -> u32 { return second_extent() + 2u; }

fn start_of(segment: u32) -> u32 {
    let offset = min(offsets::load(min(segment - 1u, second_extent())), element_count());
    return select(select(offset, element_count(), segment >= segment_count()), 0u, segment == 0u);
}

fn mark(start: u32, end: u32) {
    atomicOr(&heads[start / 32u], 1u << (start % 32u));
    @rolled for (var word = start / 32u; word < end / 32u; word++) {
        ends[word] = end;
    }
    @rolled for (var word = start / 32u + 1u; 32u * word < end; word++) {
        starts[word] = start;
    }
}

fn segment_at(index: u32) -> vec2u {
    let word = index / 32u;
    let bits = atomicLoad(&heads[word]);
    let later = bits & (~1u << (index % 32u));
    let start = select(32u * word + highest_bit((bits ^ later) | 1u), starts[word], bits == later);
    return vec2u(start, select(32u * word + lowest_bit(later), ends[word], later == 0u) - start);
}

fn check_offsets(group: u32) {
    let groups = clamp(divide_up(element_count(), TILE / 2u), 1u, MAX_GROUPS);
    if group >= groups || !status::is_bound() {
        return;
    }
    var are_bad = false;
    let last = second_extent();
    let stride = groups * THREADS;
    @rolled for (var first = group * THREADS + thread; first <= last; first += BATCH * stride) {
        @unroll for (var k = 0u; k < BATCH; k++) {
            let index = min(first + k * stride, last);
            let next = select(offsets::load(min(index + 1u, last)), element_count(), index == last);
            are_bad |= offsets::load(index) > next;
        }
    }
    if are_bad {
        status::store(0u, status::load(0u) | BAD_OFFSETS);
    }
}

fn work(group: u32) {
    check_offsets(group);
    prepare_to_agree();
    workgroupBarrier();
    var walk = begin_walk(group);
    while !is_over(walk) {
        workgroupBarrier();
        @rolled for (var word = thread; word < WORDS; word += THREADS) {
            atomicStore(&heads[word], 0u);
        }
        var next = fill_tile(walk);
        let size = next.first - walk.first;
        if size != 0u {
            if thread == 0u && size < TILE {
                atomicOr(&heads[size / 32u], 1u << (size % 32u));
            }
            finish(walk.first, size, next.list == walk.list + 1u);
        } else if !is_over(next) {
            next = walk_from(next.list + 1u, next.end);
            if next.first <= walk.first {
                break;
            }
            list_line(walk.first, next.first - walk.first);
        }
        walk = next;
    }
}
