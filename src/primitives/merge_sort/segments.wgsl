// The rows or segments that are each sorted alone, and the runs that meet within one.
import plan::{BY_OFFSETS, BY_SEGMENTS};
import kernel::basics::{THREADS, element_count, second_extent, thread};
import merging::runs::Runs;
import bisect::bisect(Sought = Index, passes = starts_by, WAYS = 4u)::first_failing;

alias Index = u32;

fn starts_by(index: Index, offset: u32) -> bool { return plan::offsets::load(offset) <= index; }

// The start and the end of a key's segment. What lies before the first offset is a segment too, and
// so is what lies after the last.
fn segment_around(index: u32) -> vec2u {
    @if(!BY_SEGMENTS) return vec2u(0u, element_count());
    @elif(!BY_OFFSETS) {
        let start = index - index % args.length;
        return vec2u(start, start + min(args.length, element_count() - start));
    }
    @else {
        let next = first_failing(index, 0u, second_extent() + 1u);
        let start = select(0u, plan::offsets::load(max(next, 1u) - 1u), next > 0u);
        let end = plan::offsets::load(min(next, second_extent()));
        return vec2u(min(start, index),
                     max(select(end, element_count(), next > second_extent()), index + 1u));
    }
}

// Neighbouring runs of `length` from `first` on, which stop at `end`. All count from key `origin`.
fn neighbours(origin: u32, first: u32, length: u32, end: u32) -> Runs {
    let middle = min(first + length, end);
    let around = segment_around(origin + middle - 1u);
    let overlap = vec2u(around.x - min(around.x, origin + first), around.y - (origin + middle));
    return Runs(first, middle - first, middle, min(length, end - middle), overlap);
}

// Each workgroup checks a share of the offsets. No value of one can lead outside a buffer.
fn check_offsets(first: u32, share: u32) {
    var is_bad = false;
    let end = min(first + share, second_extent() + 1u);
    @rolled for (var nth = first + thread; nth < end; nth += THREADS) {
        let offset = plan::offsets::load(nth);
        is_bad |= offset > element_count() || offset < plan::offsets::load(max(nth, 1u) - 1u);
    }
    if is_bad && plan::status::is_bound() {
        plan::status::store(0u, plan::status::load(0u) | plan::BAD_OFFSETS);
    }
}
