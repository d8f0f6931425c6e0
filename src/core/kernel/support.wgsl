// The small tasks that serve every primitive. They are one kernel because a pipeline costs
// milliseconds to create, even from a cache.
import plan::{
    COUNT_CLAMPED, LOOP_LIMIT, MAX_GROUPS, REPORTS, cleared, count_in, destination, second_in,
    source, status,
};
import kernel::basics::{THREADS, divide_up, element_count, recorded_count, thread};

const CLEAR = 0u;
const COPY = 1u;
const OPEN_JOB = 2u;
const SIZE_DISPATCH = 3u;

// Zeroes as much scratch as the count needs: `fixed_quads`, and `unit_quads` more for each
// `unit_elements` elements or part of that.
fn clear(group: u32) {
    let count = element_count();
    let groups = clamp(divide_up(count, args.per_group), 1u, MAX_GROUPS);
    let quads = args.fixed_quads + divide_up(count, args.unit_elements) * args.unit_quads;
    if group < groups {
        @rolled for (var quad = group * THREADS + thread; quad < quads; quad += groups * THREADS) {
            cleared[quad] = vec4u();
        }
    }
}

// Copies a range that cannot be bound where it lies to a buffer of the job's, or back. `margins`
// counts, in two bits each, the bytes of its first and last words that are not its own, and stay.
fn copy(group: u32) {
    let groups = min(divide_up(args.words, args.per_group), MAX_GROUPS);
    if group < groups {
        let stride = groups * THREADS;
        @rolled for (var word = group * THREADS + thread; word < args.words; word += stride) {
            let first = select(~0u, ~0u << (args.margins % 4u * 8u), word == 0u);
            let last = select(~0u, ~0u >> (args.margins / 4u * 8u), word + 1u == args.words);
            var value = source::load(word);
            if (first & last) != ~0u {
                value ^= (value ^ destination::load(word)) & ~(first & last);
            }
            destination::store(word, value);
        }
    }
}

// The arguments of an indirect dispatch: a rectangle with fewer spare workgroups than it has rows.
// One past the limit would be skipped in silence, so it is cut to the largest.
fn store_grid(first_word: u32, groups: u32) {
    let rows = clamp(divide_up(groups, args.max_row), 1u, args.max_row);
    destination::store(first_word, min(divide_up(groups, rows), args.max_row));
    destination::store(first_word + 1u, rows);
    destination::store(first_word + 2u, 1u);
}

// Opens a job that has a count or a status word on the GPU. It clamps the first two extents, and
// leaves them in the first quad of `destination`, followed by one quad of indirect arguments for
// each grid in `source`. Grids come out as pfx_make_launch would make them.
fn open_job() {
    let limit = recorded_count();
    var asked = limit;
    if count_in::is_bound() {
        asked = count_in::load(0u);
    }
    var second = args.second_extent;
    if second_in::is_bound() {
        second = second_in::load(0u);
    }
    let count = min(asked, limit);
    if thread == 0u {
        destination::store(0u, count);
        destination::store(1u, min(second, args.second_extent));
        if status::is_bound() {
            let is_clamped = asked > limit || second > args.second_extent;
            status::store(0u, select(0u, COUNT_CLAMPED, is_clamped));
        }
    }

    @rolled for (var grid = thread; grid < args.grid_count; grid += THREADS) {
        let wanted = divide_up(count, source::load(3u * grid));
        let groups = clamp(wanted, 1u, source::load(3u * grid + 1u)) + source::load(3u * grid + 2u);
        store_grid(4u * grid + 4u, groups);
    }
}

// If the alarm of kernel::entry in `source` was raised, tells the job and its caller. It also
// clears the job's persistent memory, which loops that were cut may have left half written.
fn report(group: u32) {
    if source::load(0u) == 0u {
        return;
    }
    clear(group);
    if thread == 0u && destination::is_bound() {
        destination::store(0u, 1u);
    }
    if thread == 0u && status::is_bound() {
        status::store(0u, status::load(0u) | LOOP_LIMIT);
    }
}

fn work(group: u32) {
    if args.task == CLEAR {
        clear(group);
    } else if args.task == COPY {
        copy(group);
    } else if args.task == SIZE_DISPATCH {
        if thread == 0u {
            store_grid(0u, divide_up(source::load(0u), args.per_group));
        }
    } else if args.task == OPEN_JOB || !REPORTS {
        open_job();
    } else {
        report(group);
    }
}
