// Which keys a pass's tile holds. A line is what is sorted as one: the whole array, or else a row
// or segment too long for one workgroup. Those are listed in the state as they are found, and each
// begins a tile of its own.
import plan::{BY_LINES, state};
import kernel::basics::{THREADS, divide_up, element_count, thread};
import collectives::agree::from_first_thread;
import sort::digits::{COUNTED_PLACES, DIGITS};
import sort::state::{LINE_COUNT, TILE_COUNT, digit_total, tile_entry};

struct Line {
    start: u32, // In the arrays, where its keys lie `args.inner` apart.
    length: u32,
    first_tile: u32,
    number: u32,
}

fn line_of(tile: u32) -> Line {
    if !BY_LINES {
        return Line(0u, element_count(), 0u, 0u);
    }
    let entry = tile_entry(tile);
    return Line(
        atomicLoad(&state[entry]), atomicLoad(&state[entry + 1u]), atomicLoad(&state[entry + 2u]),
        atomicLoad(&state[entry + 3u]));
}

fn index_in(line: Line, nth: u32) -> u32 {
    @if(BY_LINES) return line.start + nth * args.inner;
    @else return nth;
}

// The same for a store. Bad offsets make lines overlap, and their digits' totals then mislead.
fn safe_index_in(line: Line, nth: u32) -> u32 {
    return index_in(line, select(nth, min(nth, line.length - 1u), BY_LINES));
}

// Only bad offsets can list more than the state has units for, and then nothing is sorted.
fn has_room(lines: u32, tiles: u32) -> bool {
    let units = divide_up(element_count(), args.unit_keys);
    return lines <= units && tiles <= 2u * units;
}

fn listed_tiles() -> u32 {
    let tiles = atomicLoad(&state[TILE_COUNT]);
    return select(0u, tiles, has_room(atomicLoad(&state[LINE_COUNT]), tiles));
}

// The whole workgroup must call this together.
fn list_line(start: u32, length: u32) {
    let tiles = divide_up(length, args.pass_tile);
    var claimed: vec2u;
    if thread == 0u {
        claimed = vec2u(atomicAdd(&state[LINE_COUNT], 1u), atomicAdd(&state[TILE_COUNT], tiles));
    }
    claimed = from_first_thread(claimed);
    if !has_room(claimed.x + 1u, claimed.y + tiles) {
        // Neither count may wrap around to look right again.
        atomicMax(&state[LINE_COUNT], 1u << 31u);
        return;
    }
    @rolled for (var total = thread; total < COUNTED_PLACES * DIGITS; total += THREADS) {
        atomicStore(&state[digit_total(claimed.x, 0u, total)], 0u);
    }
    var words = vec4u(start, length, claimed.y, claimed.x);
    @rolled for (var word = thread; word < 4u * tiles; word += THREADS) {
        atomicStore(&state[tile_entry(claimed.y + word / 4u) + word % 4u], words[word % 4u]);
    }
}
