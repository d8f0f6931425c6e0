// Sorts tiles of whole buckets in workgroup memory, after the passes have sorted by bucket. With no
// passes each workgroup sorts one tile of the input.
import plan::ESTIMATES;
import kernel::basics::element_count;
import collectives::agree::{from_first_thread, prepare_to_agree};
import workgroup_sort::rows::{TILE, whole_tile};
import sort::span::consecutive_index;
import sort::finish(index_at = consecutive_index, segment_at = whole_tile)::finish;
import sort::starts::{bucket_count, places_done, start_of};
import sort::packing(start_of, list_count = bucket_count, mark)::{
    Walk, begin_walk, fill_tile, is_over,
};

// A tile's buckets are in order, so they are sorted as one list.
fn mark(start: u32, end: u32) {}

fn work(group: u32) {
    let has_buckets = ESTIMATES && args.bucket_places != 0u;
    var walk = Walk(0u, 0u, 0u);
    prepare_to_agree();
    if !has_buckets {
        walk = Walk(0u, group * TILE, min(element_count(), (group + 1u) * TILE));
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
