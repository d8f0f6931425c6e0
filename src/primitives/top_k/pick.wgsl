// Finds the best k of each line, for a k that workgroup memory can hold.
//
// The best k elements of a line lie in its best k chunks. So a crew starts at the line's top level,
// and at each one below reads only the chunks that it has just chosen. The limit that it ended with
// still holds there, and usually lets few more through. Nothing is guessed, and the work is bounded
// whatever the keys are. At level 0 each entry counts the better ones, which gives its rank.
import plan::{ROOM, counts};
import kernel::basics::{THREADS, thread};
import selection::entries::{Entry, PLACE, is_skipped, keys, precedes};
import top_k::buckets::{BUCKETS, bucket_at, fill_buckets};
import top_k::crew::{crew, crew_bits, crew_size, member, share_of};
import top_k::levels::{chunk_bits, level_below, place_count, top_level};
import top_k::lines::{Line, element_index, find_line};
import top_k::results::{write_count, write_result};
import top_k::shortlist::{all_of, draw_up, prepare_shortlist, shortlist, tallies};
import top_k::source::{Source, chosen};

fn no_limit(line: Line, level: u32) -> Entry { return all_of(line, level).last; }

// Gives the size of the last shortlist.
fn descend(line: Line) -> u32 {
    var source = Source(line, top_level(), place_count(line, top_level()), 0u);
    var limit = no_limit(line, top_level());
    var size = 0u;
    @rolled for (var level = top_level(); ; level = level_below(level)) {
        workgroupBarrier();
        let is_near = level < top_level() || args.length <= args.room;
        let wanted = min(args.k, min(place_count(line, level), line.length));
        let listed = draw_up(source, wanted, limit, is_near);
        size = listed.size;
        if level == 0u {
            break;
        }
        @rolled for (var slot = member(); slot < size; slot += crew_size()) {
            chosen[share_of(ROOM) + slot] = shortlist[share_of(ROOM) + slot][PLACE];
        }
        let below = level_below(level);
        let fan_bits = chunk_bits(level) - chunk_bits(below);
        source = Source(line, below, size << fan_bits, fan_bits);
        limit = listed.limit;
        limit[PLACE] = ((limit[PLACE] + 1u) << fan_bits) - 1u;
        if size < args.k {
            limit = no_limit(line, below);
        }
    }
    return size;
}

fn has_buckets() -> bool { return crew_size() == THREADS && args.k > min(2u * BUCKETS, 64u); }

// `bucket` is a first slot and a size. All the entries before it are better.
fn rank_in(bucket: vec2u, entry: Entry) -> u32 {
    var rank = bucket.x;
    for (var other = 0u; other < bucket.y; other++) {
        rank += u32(precedes(shortlist[share_of(ROOM) + bucket.x + other], entry));
    }
    return rank;
}

// Gives how many of this thread's results count.
fn write_results(line: Line, size: u32) -> u32 {
    var counted = 0u;
    @rolled for (var slot = member(); slot < size; slot += crew_size()) {
        let entry = shortlist[share_of(ROOM) + slot];
        let nth = entry[PLACE] - line.skew;
        // The entry has lost the sign of a zero and the payload of a NaN.
        let key = keys::load(element_index(line, nth));
        let rank = rank_in(select(vec2u(0u, size), bucket_at(slot), has_buckets()), entry);
        if rank < args.k {
            write_result(line, rank, key, nth);
            counted += u32(!is_skipped(key));
        }
    }
    return counted;
}

fn work(group: u32) {
    let line = find_line(group * (THREADS >> crew_bits()) + crew());
    prepare_shortlist();
    var counted = 0u;
    if args.k > 0u {
        let size = descend(line);
        if has_buckets() {
            fill_buckets(size);
        }
        counted = write_results(line, size);
    }
    if counts::is_bound() {
        if counted > 0u {
            atomicAdd(&tallies[crew()].gathered, counted);
        }
        workgroupBarrier();
        if member() == 0u {
            write_count(line, atomicLoad(&tallies[crew()].gathered));
        }
    }
}
