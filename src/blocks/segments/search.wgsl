// Gives a workgroup the two cuts that bound its link: see segments::links. In a long array,
// segments::cut has stored them. A shorter one saves that dispatch. The workgroup's threads then
// probe the offsets together, so that each round narrows a search THREADS times. A batch is the
// LINK_OFFSETS offsets between two cuts of that kind.
//
// Whatever the offsets hold, they are read only in range, and neighbours agree on their cut.
import plan::{CUTS_FROM, cuts, offsets};
import kernel::basics::{THREADS, element_count, thread};
import segments::links::{LINK_OFFSETS, TILE, element_tiles, link_count, segment_count};

// In each vec2u here, x is for the link's start and y for its end. Offsets that are not `is_exact`
// are only the first that may be the cut's.
struct Cuts { elements: vec2u, offsets: vec2u, is_exact: vec2<bool> }

fn has_stored_cuts() -> bool {
    return CUTS_FROM != 0u && max(element_count(), segment_count()) >= CUTS_FROM;
}

fn stored_cut(link: u32) -> vec2u {
    let stored = min(link, link_count() - 1u);
    let cut = vec2u(cuts::load(2u * stored), cuts::load(2u * stored + 1u));
    let last = vec2u(element_count(), segment_count() + 1u);
    return select(select(min(cut, last), last, link == link_count()), vec2u(), link == 0u);
}

// Rounds take turns with these, so that one can be cleared while the other is read.
var<workgroup> tallies: array<atomic<u32>, 2>;
var<private> rounds: u32;

fn count_threads(passes: vec2<bool>) -> vec2u {
    rounds++;
    if thread == 0u {
        atomicStore(&tallies[rounds % 2u], 0u);
    }
    workgroupBarrier();
    if any(passes) {
        atomicAdd(&tallies[rounds % 2u], u32(passes.x) | (u32(passes.y) << 16u));
    }
    workgroupBarrier();
    let tally = atomicLoad(&tallies[rounds % 2u]);
    return vec2u(tally & 0xffffu, tally >> 16u);
}

fn offsets_at(indices: vec2u) -> vec2u {
    let within = min(indices, vec2u(segment_count()));
    return vec2u(offsets::load(within.x), offsets::load(within.y));
}

// The links that start at the first offsets of these batches.
fn links_of(batches: vec2u) -> vec2u {
    return batches + min(offsets_at(batches * LINK_OFFSETS) / TILE, vec2u(element_tiles() - 1u));
}

// Seeks the first of the indices from `first` to `last` whose batch starts after the link `bound`
// or, unless `of_batches`, whose offset is at least `bound`. Of at most `most` candidates it leaves
// one batch, or THREADS offsets, and gives the first.
fn search(of_batches: bool, bound: vec2u, first: vec2u, last: vec2u, most: u32) -> vec2u {
    var found = first;
    @rolled for (var width = most; width > select(THREADS, 1u, of_batches);) {
        width = (width + THREADS - 1u) / THREADS;
        let probe = found + (thread + 1u) * width - 1u;
        let within = min(probe, last);
        var passes: vec2<bool>;
        if of_batches {
            passes = links_of(within) <= bound;
        } else {
            passes = offsets_at(within) < bound;
        }
        found += count_threads(passes & (probe < last)) * width;
    }
    return found;
}

// Finds the elements, so that their loads can start, and leaves the offsets for later.
fn find_cuts(link: u32) -> Cuts {
    if has_stored_cuts() {
        let first = stored_cut(link);
        let next = stored_cut(link + 1u);
        return Cuts(vec2u(first.x, next.x), vec2u(first.y, next.y), vec2(true));
    }
    let links = vec2u(link, link + 1u);
    let all_batches = segment_count() / LINK_OFFSETS + 1u;
    let batches = search(true, links, vec2u(1u), vec2u(all_batches), all_batches) - 1u;
    let tiles = min(links - batches, vec2u(element_tiles()));
    var found = Cuts(tiles * TILE, batches * LINK_OFFSETS, vec2(false));
    if all_batches > 1u {
        found.is_exact = (batches > vec2u()) & (links_of(batches) == links);
        found.elements = select(found.elements, offsets_at(found.offsets), found.is_exact);
    }
    found.elements = min(found.elements, vec2u(element_count()));
    return found;
}

// The last round of the search for offsets, whose probes are on their way.
struct Probes { first: vec2u, last: vec2u, offsets: vec2u }

fn needs_search() -> bool { return link_count() > 1u && !has_stored_cuts(); }

// In two halves, so that the input can be requested just behind those probes.
fn probe_offsets(found: Cuts) -> Probes {
    let end = segment_count() + 1u;
    let last = min(found.offsets + LINK_OFFSETS, vec2u(end));
    let most = select(1u, min(end, LINK_OFFSETS) + 1u, needs_search());
    let first = search(false, found.elements, found.offsets, last, most);
    return Probes(first, last, offsets_at(first + thread));
}

fn find_offsets(link: u32, found: Cuts, probes: Probes) -> vec2u {
    var ends = found.offsets;
    if needs_search() {
        let passes = (probes.offsets < found.elements) & (probes.first + thread < probes.last);
        ends = select(probes.first + count_threads(passes), ends, found.is_exact);
    }
    return vec2u(ends.x, select(ends.y, segment_count() + 1u, link + 1u == link_count()));
}
