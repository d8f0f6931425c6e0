// Counts what histogram::partition has sorted. A window has pieces in proportion to its elements,
// and they take its stretches in turn. A workgroup counts one piece, and adds that to the results.
//
// Threads form teams, each as wide as the window's mean stretch is long. A team reads BATCH
// stretches at once.
import plan::{BATCH, COUNTERS, LEAST_PIECE, sorted, starts};
import kernel::basics::{THREADS, divide_up, highest_bit, thread};
import bisect::bisect(Sought = Piece, passes = ends_by, WAYS = 8u)::first_failing;
import histogram::counters::{clear_counters, counters};
import histogram::results::add_to_result;
import histogram::stretches::{TILE, start_cell, tile_count, window_count};

alias Piece = u32;

const PER_QUAD = 8u;

// Each window has at least one.
fn first_piece(window: u32) -> u32 {
    let length = max(divide_up(tile_count() * TILE, args.pieces), LEAST_PIECE);
    return starts::load(window) / length + window;
}

fn ends_by(piece: Piece, window: u32) -> bool { return first_piece(window + 1u) <= piece; }

// Its start and its length. Past the last tile it is empty.
fn find_stretch(wanted: u32, window: u32) -> vec2u {
    let tile = min(wanted, tile_count() - 1u);
    let start = starts::load(start_cell(tile, window));
    let end = starts::load(start_cell(tile, window + 1u));
    return vec2u(tile * TILE + start, select(0u, end - start, tile == wanted));
}

fn last_quad(stretch: vec2u) -> u32 { return (max(stretch.x + stretch.y, 1u) - 1u) / PER_QUAD; }

fn count_quad(given: vec4u, first: u32, stretch: vec2u) {
    @unroll for (var item = 0u; item < PER_QUAD; item++) {
        if first + item - stretch.x < stretch.y {
            atomicAdd(&counters[extractBits(given[item / 2u], item % 2u * 16u, 16u)], 1u);
        }
    }
}

fn count_batch(window: u32, first_tile: u32, stride: u32, team: u32) {
    var stretches: array<vec2u, BATCH>;
    var reach = 0u; // In elements, from the start of a stretch's first quad.
    @unroll for (var k = 0u; k < BATCH; k++) {
        stretches[k] = find_stretch(first_tile + k * stride, window);
        reach = max(reach, stretches[k].x % PER_QUAD + stretches[k].y);
    }
    @rolled for (var nth = thread & (team - 1u); nth * PER_QUAD < reach; nth += team) {
        var quads: array<vec4u, BATCH>;
        @unroll for (var k = 0u; k < BATCH; k++) {
            quads[k] = sorted[min(stretches[k].x / PER_QUAD + nth, last_quad(stretches[k]))];
        }
        @unroll for (var k = 0u; k < BATCH; k++) {
            count_quad(quads[k], (stretches[k].x / PER_QUAD + nth) * PER_QUAD, stretches[k]);
        }
    }
}

fn count_piece(piece: u32, window: u32) {
    let mean = (starts::load(window + 1u) - starts::load(window)) / tile_count();
    let team_bits = min(highest_bit(2u * (mean / PER_QUAD) + 1u), highest_bit(THREADS / 4u));
    let pieces = first_piece(window + 1u) - first_piece(window);
    let stride = pieces * (THREADS >> team_bits);
    let first = piece - first_piece(window) + pieces * (thread >> team_bits);
    @rolled for (var tile = first; tile < tile_count(); tile += BATCH * stride) {
        count_batch(window, tile, stride, 1u << team_bits);
    }
}

fn work(piece: u32) {
    let window = first_failing(piece, 0u, window_count());
    let has_elements = starts::load(min(window + 1u, window_count())) > starts::load(window);
    clear_counters(select(0u, COUNTERS, has_elements));
    if has_elements {
        count_piece(piece, window);
    }
    workgroupBarrier();
    @rolled for (var slot = thread; slot < select(0u, COUNTERS, has_elements); slot += THREADS) {
        let total = atomicLoad(&counters[slot]);
        if total != 0u {
            add_to_result(window * COUNTERS + slot, total);
        }
    }
}
