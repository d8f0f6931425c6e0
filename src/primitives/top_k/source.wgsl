// The entries that a crew chooses among, a batch at a time. At the top level they are all of it. At
// a lower one they are those within the chunks that were chosen at the level above.
//
// The members take a batch in rows of up to 32, each with a stretch of its own, so that a row with
// nothing left has no work.
import plan::{CELL, ITEMS, KEY_BITS, ROOM};
import kernel::basics::{NONE, highest_bit, lowest_bit};
import selection::entries::{Entry, as_pair, bits_of, entry_of, exact_bits, keys};
import elements::array(view = plan::bests, BITS = max(KEY_BITS, 32u)) as bests;
import top_k::cells::{Cell, best_of_any, best_of_loaded, better, find_plain, load_cell};
import top_k::crew::{crew_bits, crew_size, member, share_of};
import top_k::levels::{chunk_bits, level_start, place_count, within};
import top_k::lines::{Line, element_index};

struct Source {
    line: Line,
    level: u32,
    size: u32,
    fan_bits: u32, // A chosen chunk has 2 to this power entries. At the top level it is 0.
}

// The places of the chosen chunks.
var<workgroup> chosen: array<u32, ROOM>;

// Past the source's end it has padding.
var<private> batch: array<Entry, ITEMS>;

fn row_size() -> u32 { return 1u << min(crew_bits(), 5u); }

// Which entry of a batch is this member's first. Its others follow a row's size apart.
fn own_first() -> u32 {
    let lane = member() & (row_size() - 1u);
    return (member() - lane) * ITEMS + lane;
}

// How many members have an entry.
fn busy_members(source: Source) -> u32 {
    let stretch = row_size() * ITEMS;
    let rows = (source.size / ITEMS) >> min(crew_bits(), 5u);
    return min(rows * row_size() + min(source.size - rows * stretch, row_size()), crew_size());
}

// NONE past the source's end.
fn place_below(source: Source, nth: u32) -> u32 {
    let chunk = chosen[share_of(ROOM) + (min(nth, source.size - 1u) >> source.fan_bits)];
    return select(NONE, within(chunk, source.fan_bits, nth), nth < source.size);
}

fn find_places(source: Source, first: u32) -> array<u32, ITEMS> {
    var places: array<u32, ITEMS>;
    if source.fan_bits == 0u {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            places[k] = first + k * row_size();
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            places[k] = place_below(source, first + k * row_size());
        }
    }
    return places;
}

// Works out entries of level 1 as if all cells were plain, and then goes back to any chunk at an
// end of the line.
fn find_bests(line: Line, chunks: array<u32, ITEMS>) -> array<vec2u, ITEMS> {
    let plain = find_plain(line);
    let cells = (1u << chunk_bits(1u)) / CELL;
    let plain_end = plain.end >> (chunk_bits(1u) - highest_bit(CELL));
    var found: array<vec2u, ITEMS>;
    var ragged = 0u;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let is_plain = (chunks[k] >= plain.first) & (chunks[k] < plain_end);
        ragged |= select(0u, 1u << k, !is_plain & (chunks[k] < place_count(line, 1u)));
        found[k] = vec2u(NONE);
    }
    @rolled for (var cell = 0u; cell < select(cells, 0u, plain.end == 0u); cell++) {
        var loaded: array<Cell, ITEMS>;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            loaded[k] = load_cell(plain, chunks[k] * cells + cell);
        }
        @unroll for (var k = 0u; k < ITEMS; k++) {
            found[k] = better(found[k], best_of_loaded(loaded[k]));
        }
    }
    @rolled for (; ragged != 0u; ragged &= ragged - 1u) {
        var chunk = 0u;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            chunk = select(chunk, chunks[k], k == lowest_bit(ragged));
        }
        var best = vec2u(NONE);
        @rolled for (var cell = 0u; cell < cells; cell++) {
            best = better(best, best_of_any(line, chunk * cells + cell));
        }
        @unroll for (var k = 0u; k < ITEMS; k++) {
            found[k] = select(found[k], best, k == lowest_bit(ragged));
        }
    }
    return found;
}

fn set_entry(k: u32, bits: vec2u, place: u32, exists: bool) {
    batch[k] = entry_of(select(vec2u(NONE), bits, exists), select(NONE, place, exists));
}

// `first` is this member's first entry, and is below the source's size.
fn load_batch(source: Source, first: u32) {
    let line = source.line;
    let last = place_count(line, source.level) - 1u;
    var places = find_places(source, first);
    if source.level == 0u {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let nth = places[k] - line.skew;
            let key = keys::load(element_index(line, min(nth, line.length - 1u)));
            set_entry(k, bits_of(key), places[k], nth < line.length);
        }
    } else if source.level == 1u {
        var found = find_bests(line, places);
        @unroll for (var k = 0u; k < ITEMS; k++) {
            set_entry(k, exact_bits(found[k]), places[k], places[k] <= last);
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let bits = as_pair(bests::load(level_start(line, source.level) + min(places[k], last)));
            set_entry(k, bits, places[k], places[k] <= last);
        }
    }
}
