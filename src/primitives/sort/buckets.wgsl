// Sorts tiles of whole buckets in workgroup memory, after the passes have sorted by bucket. With no
// passes it is the whole sort of keys that fit one tile. It then reads a count on the GPU itself,
// so that it can be a job's only dispatch.
import plan::{COUNT_CLAMPED, ESTIMATES, count_in, status};
import kernel::basics::{element_count, thread};
import collectives::agree::{from_first_thread, prepare_to_agree};
import workgroup_sort::rows::whole_tile;
import sort::span::consecutive_index;
import sort::finish(index_at = consecutive_index, segment_at = whole_tile)::finish;
import sort::starts::{bucket_count, places_done, start_of};
import sort::packing(start_of, list_count = bucket_count, mark)::{
    Walk, begin_walk, fill_tile, is_over,
};

// A tile's buckets are in order, so they are sorted as one list.
fn mark(start: u32, end: u32) {}

fn settle_count() -> u32 {
    var asked = element_count();
    if count_in::is_bound() {
        asked = count_in::load(0u);
    }
    if thread == 0u && status::is_bound() {
        status::store(0u, select(0u, COUNT_CLAMPED, asked > element_count()));
    }
    return min(asked, element_count());
}

fn work(group: u32) {
    let has_buckets = ESTIMATES && args.bucket_places != 0u;
    var walk = Walk(0u, 0u, 0u);
    prepare_to_agree();
    if !has_buckets {
        walk.end = settle_count();
    } else if from_first_thread(vec2u(places_done())).x != 0u {
        walk = begin_walk(group);
    }
    while !is_over(walk) {
        var next = Walk(1u, walk.end, walk.end);
        if has_buckets {
            next = fill_tile(walk);
        }
        if next.first == walk.first {
            break;
        }
        finish(walk.first, next.first - walk.first, true);
        walk = next;
    }
}
