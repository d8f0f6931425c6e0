// The entries that a crew chooses among, a batch at a time. At the top level they are all of it. At
// a lower one they are those within the chunks that were chosen at the level above.
//
// The members take a batch in rows of up to 32, each with a stretch of its own, so that a row with
// nothing left has no work.
import plan::{CELL, ITEMS, KEY_BITS, ROOM};
import kernel::basics::NONE;
import selection::entries::{Entry, as_pair, bits_of, entry_of, exact_bits, keys};
import elements::array(view = plan::bests, BITS = max(KEY_BITS, 32u)) as bests;
import top_k::cells::{Cell, best_of_any, best_of_loaded, better, find_plain, load_cell};
import top_k::crew::{crew_bits, member, share_of};
import top_k::levels::{chunk_bits, is_stored, level_start, place_count, top_level, within};
import top_k::lines::{Line, element_index};

struct Source { line: Line, level: u32, size: u32 }

// The places of the chosen chunks.
var<workgroup> chosen: array<u32, ROOM>;

// Past the source's end it has padding.
var<private> batch: array<Entry, ITEMS>;

fn fan_bits(level: u32) -> u32 { return chunk_bits(level + 1u) - chunk_bits(level); }
fn row_size() -> u32 { return 1u << min(crew_bits(), 5u); }

// Which entry of a batch is this member's first. Its others follow a row's size apart.
fn own_first() -> u32 {
    let lane = member() & (row_size() - 1u);
    return (member() - lane) * ITEMS + lane;
}

// NONE for what is not there.
fn find_places(source: Source, first: u32) -> array<u32, ITEMS> {
    var places: array<u32, ITEMS>;
    if source.level == top_level() {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            places[k] = first + k * row_size();
        }
    } else {
        let fan = fan_bits(source.level);
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let nth = first + k * row_size();
            let chunk = chosen[share_of(ROOM) + (min(nth, source.size - 1u) >> fan)];
            places[k] = select(NONE, within(chunk, fan, nth), nth < source.size);
        }
    }
    return places;
}

// Works out a batch of a level 1 that is not stored, as if all cells were plain. It then goes back
// to the chunks at the line's ends.
fn find_bests(line: Line, first: u32) -> array<vec2u, ITEMS> {
    let plain = find_plain(line);
    let cells = (1u << chunk_bits(1u)) / CELL;
    var found: array<vec2u, ITEMS>;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        found[k] = vec2u(NONE);
    }
    @rolled for (var cell = 0u; cell < select(cells, 0u, plain.end == 0u); cell++) {
        var loaded: array<Cell, ITEMS>;
        @unroll for (var k = 0u; k < ITEMS; k++) {
            loaded[k] = load_cell(plain, (first + k * row_size()) * cells + cell);
        }
        @unroll for (var k = 0u; k < ITEMS; k++) {
            found[k] = better(found[k], best_of_loaded(loaded[k]));
        }
    }

    let end = first + ITEMS * row_size();
    if first >= plain.first && (end - row_size() + 1u) * cells <= plain.end {
        return found;
    }
    @rolled for (var chunk = first; chunk < min(end, place_count(line, 1u)); chunk += row_size()) {
        if chunk < plain.first || (chunk + 1u) * cells > plain.end {
            var best = vec2u(NONE);
            @rolled for (var cell = chunk * cells; cell < (chunk + 1u) * cells; cell++) {
                best = better(best, best_of_any(line, cell));
            }
            @unroll for (var k = 0u; k < ITEMS; k++) {
                found[k] = select(found[k], best, chunk == first + k * row_size());
            }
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
    if source.level > 0u && !is_stored() {
        var found = find_bests(line, first);
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let place = first + k * row_size();
            set_entry(k, exact_bits(found[k]), place, place <= last);
        }
        return;
    }
    var places = find_places(source, first);
    if source.level == 0u {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let nth = places[k] - line.skew;
            let key = keys::load(element_index(line, min(nth, line.length - 1u)));
            set_entry(k, bits_of(key), places[k], nth < line.length);
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let bits = as_pair(bests::load(level_start(line, source.level) + min(places[k], last)));
            set_entry(k, bits, places[k], places[k] <= last);
        }
    }
}
