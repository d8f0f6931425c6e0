// Reads long lines once, and writes their stored levels: see top_k::levels. A workgroup takes a
// tile of one line, and starts from the best key of each cell.
import plan::{CELL, CELLS, FIRST_STORED, KEY_BITS};
import kernel::basics::{NONE, THREADS, highest_bit, thread};
import selection::entries::{IS_LONG, as_pair, exact_bits};
import elements::array(view = plan::bests, BITS = max(KEY_BITS, 32u)) as bests;
import top_k::cells::{Cell, best_of_any, best_of_loaded, better, find_plain, load_cell};
import top_k::levels::{chunk_bits, level_start, place_count, top_level};
import top_k::lines::{Line, find_line, quotient};

const TILE_CELLS = THREADS * CELLS;

var<workgroup> cells: array<bests::Element, TILE_CELLS>;

fn as_words(bits: vec2u) -> bests::Element {
    @if(IS_LONG) return bests::Element(bits.x, bits.y);
    @else return bests::Element(bits.x);
}

fn read_cells(line: Line, first_cell: u32) {
    let plain = find_plain(line);
    if plain.end > 0u {
        var loaded: array<Cell, CELLS>;
        @unroll for (var k = 0u; k < CELLS; k++) {
            loaded[k] = load_cell(plain, first_cell + k * THREADS + thread);
        }
        @unroll for (var k = 0u; k < CELLS; k++) {
            cells[k * THREADS + thread] = as_words(best_of_loaded(loaded[k]));
        }
    }
    if first_cell >= plain.first && first_cell + TILE_CELLS <= plain.end {
        return;
    }
    @rolled for (var own = thread; own < TILE_CELLS; own += THREADS) {
        let cell = first_cell + own;
        if cell * CELL >= line.skew + line.length {
            cells[own] = as_words(vec2u(NONE));
        } else if cell < plain.first || cell >= plain.end {
            cells[own] = as_words(best_of_any(line, cell));
        }
    }
}

// Threads start at different members, so that they meet in few banks. `fan` is at least 4.
fn best_of_cells(fan: u32) -> vec2u {
    var best = vec2u(NONE);
    @rolled for (var first = 0u; first < fan; first += 4u) {
        @unroll for (var k = 0u; k < 4u; k++) {
            best = better(best, as_pair(cells[thread * fan + ((thread + first + k) & (fan - 1u))]));
        }
    }
    return best;
}

fn work(group: u32) {
    // Neighbouring workgroups take neighbouring columns, which share cache lines.
    let strip = quotient(group, args.inner);
    let block = quotient(strip, args.line_tiles);
    let tile = strip - block * args.line_tiles;
    let line = find_line(block * args.inner + group - strip * args.inner);
    if tile * TILE_CELLS * CELL >= line.skew + line.length {
        return;
    }
    read_cells(line, tile * TILE_CELLS);

    var bits_below = highest_bit(CELL);
    @rolled for (var level = FIRST_STORED; level <= top_level(); level++) {
        let chunks = (TILE_CELLS * CELL) >> chunk_bits(level);
        var best = vec2u(NONE);
        workgroupBarrier();
        if thread < chunks {
            best = best_of_cells(1u << (chunk_bits(level) - bits_below));
        }
        let place = tile * chunks + thread;
        if thread < chunks && place < place_count(line, level) {
            bests::store(level_start(line, level) + place, as_words(exact_bits(best)));
        }
        workgroupBarrier();
        cells[thread] = as_words(best);
        bits_below = chunk_bits(level);
    }
}
