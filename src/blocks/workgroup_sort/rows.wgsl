// How a workgroup holds a tile that it sorts. The threads form rows of ROW lanes, and each row has
// ROW * SORT_ITEMS consecutive items, a lane's worth at a time.
import plan::{ROW, SORT_ITEMS as ITEMS, SORT_STAGE_WORDS};
import kernel::basics::{THREADS, thread};

const TILE = THREADS * ITEMS;
const ROWS = THREADS / ROW;

// In turn: a counter for each row and digit, the tags, and whatever is carried along.
var<workgroup> stage: array<atomic<u32>, SORT_STAGE_WORDS>;

// Where in the tile this thread's item k lies.
fn position(k: u32) -> u32 { return thread / ROW * ROW * ITEMS + k * ROW + thread % ROW; }

// Rows past the end of a short tile have nothing to do but to keep the barriers.
fn row_is_used(size: u32) -> bool { return thread / ROW * ROW * ITEMS < size; }

// Such a row can do without a test for each item. Small tiles would rather compile quickly.
fn row_is_full(size: u32) -> bool {
    return ITEMS > 4u && (thread / ROW + 1u) * ROW * ITEMS <= size;
}

// The `segment_at` of a kernel that sorts only single lists.
fn whole_tile(index: u32) -> vec2u { return vec2u(0u, TILE); }
