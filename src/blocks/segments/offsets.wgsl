// Fetches a link of segments that are given as offsets (see segments::links), and turns its offsets
// into heads. Every offset is checked here, and no value of one can lead outside a buffer.
import plan::{BAD_OFFSETS, BATCH, ITEMS, offsets, status};
import kernel::basics::{THREADS, element_count, thread};
import collectives::agree::from_first_thread;
import tile::tile::own_strip;
import marks::masks::items_before;
import segments::input::input;
import segments::links::{LINK_OFFSETS, TILE};
import segments::search::{find_cuts, find_offsets, probe_offsets};
import segments::strip::{Strip, own};

struct Span { first: u32, end: u32 }

var<private> link_elements: Span;
var<private> link_offsets: Span;
var<workgroup> heads_of_strip: array<atomic<u32>, THREADS>;

fn report_bad_offsets() {
    if status::is_bound() {
        status::store(0u, status::load(0u) | BAD_OFFSETS);
    }
}

fn span_of(ends: vec2u, longest: u32) -> Span {
    let end = clamp(ends.y, ends.x, ends.x + longest);
    if end != ends.y {
        report_bad_offsets();
    }
    return Span(ends.x, end);
}

// BATCH offsets from `first` on, after the one before them.
alias Batch = array<u32, BATCH + 1u>;

fn load_batch(first: u32) -> Batch {
    var batch: Batch;
    @unroll for (var k = 0u; k < BATCH + 1u; k++) {
        batch[k] = offsets::load(max(min(first + k, link_offsets.end), 1u) - 1u);
    }
    return batch;
}

// Neighbouring offsets often point into one strip, and then share an atomic.
fn mark_heads(loaded: Batch) {
    var batch = loaded;
    var is_bad = batch[BATCH] > element_count();
    var heads = 0u;
    @unroll for (var k = 1u; k < BATCH + 1u; k++) {
        is_bad |= batch[k] < batch[k - 1u];
        heads |= 1u << (batch[k] % ITEMS);
        if k == BATCH || batch[min(k + 1u, BATCH)] / ITEMS != batch[k] / ITEMS {
            let strips = batch[k] / ITEMS - link_elements.first / TILE * THREADS;
            if strips < THREADS {
                atomicOr(&heads_of_strip[strips], heads);
            }
            heads = 0u;
        }
    }
    if is_bad {
        report_bad_offsets();
    }
}

fn fetch_strip(link: u32) {
    atomicStore(&heads_of_strip[thread], 0u);
    let cuts = find_cuts(link);
    link_elements = span_of(cuts.elements, TILE - cuts.elements.x % TILE);
    let tile = link_elements.first / TILE;

    // The offsets are dealt with while the input is on its way.
    let probes = probe_offsets(cuts);
    input::request(tile, link_elements.end);
    link_offsets = span_of(find_offsets(link, cuts, probes), LINK_OFFSETS);
    var first = link_offsets.first + thread * BATCH;
    var batch = load_batch(first);
    let agreed_link = from_first_thread(vec2u(tile, link_elements.end));
    while first < link_offsets.end {
        let arrived = batch;
        first += THREADS * BATCH;
        if first < link_offsets.end {
            batch = load_batch(first);
        }
        mark_heads(arrived);
    }
    input::receive(agreed_link.x, agreed_link.y);
    workgroupBarrier();

    let live = items_before(tile, link_elements.end) & ~items_before(tile, link_elements.first);
    own = Strip(tile, live, atomicLoad(&heads_of_strip[own_strip()]) & live);
}
