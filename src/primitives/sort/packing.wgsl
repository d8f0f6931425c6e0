// Deals consecutive lists of keys, which are buckets or segments, out to workgroups. Each workgroup
// has an equal stretch of the array, and takes the lists that start there, as many as fit a tile.
//
// `start_of(list)` gives the index of a list's first key, for up to `list_count()`. Whatever it
// gives, every loop here ends. `mark(start, end)` hears where in the tile each list lies.
param start_of, list_count, mark;

import plan::MAX_GROUPS;
import kernel::basics::{NONE, THREADS, divide_up, element_count, thread};
import collectives::agree::{from_first_thread, least_of};
import workgroup_sort::rows::TILE;

// The first list from `least` on that starts at `index` or later. Each thread looks at one.
fn first_list_from(index: u32, least: u32) -> u32 {
    var low = least;
    var high = list_count();
    while low < high {
        let step = divide_up(high - low, THREADS);
        let list = min(low + thread * step, high);
        let is_late = (list == high) | (start_of(list) >= index);
        let early = min(least_of(select(NONE, thread, is_late)), THREADS);
        high = min(low + early * step, high);
        low += select((early - 1u) * step + 1u, 0u, early == 0u);
    }
    return low;
}

struct Walk {
    list: u32,  // The next one,
    first: u32, // and its first key.
    end: u32,   // Lists that start from here on are another workgroup's.
}

fn walk_from(list: u32, end: u32) -> Walk {
    return Walk(list, from_first_thread(vec2u(start_of(list))).x, end);
}

fn begin_walk(group: u32) -> Walk {
    let count = element_count();
    let groups = clamp(divide_up(count, TILE / 2u), 1u, MAX_GROUPS);
    let stretch = divide_up(count, groups);
    let start = min(min(group, groups) * stretch, count);
    if start == count {
        return Walk(0u, 0u, 0u);
    }
    return walk_from(first_list_from(start, 0u), min(start + stretch, count));
}

fn is_over(walk: Walk) -> bool { return walk.first >= walk.end || walk.list >= list_count(); }

// Goes past the lists that fit one tile. If the first does not, it stays where it is.
fn fill_tile(start: Walk) -> Walk {
    var walk = start;
    loop {
        let list = min(walk.list + thread, list_count());
        let ends = vec2u(start_of(list), start_of(min(list + 1u, list_count())));
        let stops = (list == list_count()) | (ends.x >= walk.end) | (ends.y < ends.x) |
                    (ends.y - start.first > TILE);
        let reached = min(select(ends.y, ends.x, stops) - start.first, TILE);
        let offer = ((thread + u32(!stops)) << 16u) | reached;
        let least = least_of(select(NONE, offer, stops | (thread + 1u == THREADS)));
        let taken = least >> 16u;
        if thread < taken && ends.x < ends.y {
            mark(min(ends.x - start.first, TILE - 1u), ends.y - start.first);
        }
        let first = start.first + (least & 0xffffu);
        let were_empty = first == walk.first;
        walk = Walk(walk.list + taken, first, walk.end);
        if taken < THREADS {
            break;
        }
        if were_empty {
            walk.list = max(first_list_from(first + 1u, walk.list) - 1u, walk.list);
        }
    }
    return walk;
}
