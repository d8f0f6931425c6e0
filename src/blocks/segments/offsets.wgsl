// Fetches a link of segments that are given as offsets (see segments::links), and turns its offsets
// into heads. Every offset is checked here, and no value of one can lead outside a buffer.
import plan::{BAD_OFFSETS, BATCH, ITEMS, cuts, offsets, status};
import kernel::basics::{THREADS, element_count, thread};
import collectives::agree::from_first_thread;
import tile::tile::own_strip;
import marks::masks::items_before;
import segments::input::input;
import segments::links::{LINK_OFFSETS, TILE, link_count, segment_count};
import segments::strip::Strip;

struct Span { first: u32, end: u32 }

var<private> link_elements: Span;
var<private> link_offsets: Span;
var<workgroup> heads_of_strip: array<atomic<u32>, THREADS>;

fn report_bad_offsets() {
    if status::is_bound() {
        status::store(0u, status::load(0u) | BAD_OFFSETS);
    }
}

fn cut_before(link: u32) -> vec2u {
    let stored = min(link, link_count() - 1u);
    let cut = vec2u(cuts::load(2u * stored), cuts::load(2u * stored + 1u));
    let last = vec2u(element_count(), segment_count() + 1u);
    return select(select(min(cut, last), last, link == link_count()), vec2u(), link == 0u);
}

fn find_link(link: u32) {
    let first = cut_before(link);
    let next = cut_before(link + 1u);
    let end = clamp(next, first, first + vec2u(TILE - first.x % TILE, LINK_OFFSETS));
    if any(end != next) {
        report_bad_offsets();
    }
    link_elements = Span(first.x, end.x);
    link_offsets = Span(first.y, end.y);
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

fn fetch_strip(link: u32) -> Strip {
    find_link(link);
    let tile = link_elements.first / TILE;
    atomicStore(&heads_of_strip[thread], 0u);

    // The offsets are dealt with while the input is on its way.
    var first = link_offsets.first + thread * BATCH;
    var batch = load_batch(first);
    input::request(tile, link_elements.end);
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
    return Strip(tile, live, atomicLoad(&heads_of_strip[own_strip()]) & live);
}
