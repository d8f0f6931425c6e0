// Finds the best keys of a line's cells. A cell is CELL consecutive places: 16 bytes, or four keys.
// A plain cell lies wholly within the line, with its keys side by side, and is read as quads.
import plan::{CELL, KEY_BITS, input};
import kernel::basics::{NONE, element_count};
import sortable::sortable::is_below;
import selection::entries::{IS_LONG, keys, rough_bits};
import elements::groups(view = input, BITS = KEY_BITS) as groups;
import top_k::lines::{Line, element_index};

const CELL_GROUPS = CELL / groups::GROUP;
alias Cell = array<vec4u, CELL_GROUPS>;

struct Plain {
    first: u32, // The line's plain cells,
    end: u32,
    first_group: u32, // the group of its cell 0,
    last_group: u32,  // and the last that is worth loading.
}

fn find_plain(line: Line) -> Plain {
    let end = min(groups::whole_groups(element_count()) / CELL_GROUPS,
                  (line.start + line.length) / CELL);
    let origin = line.start / CELL;
    let has_any = args.inner == 1u && end > origin;
    return Plain(u32(line.skew != 0u), select(0u, end - origin, has_any), origin * CELL_GROUPS,
                 end * CELL_GROUPS - 1u);
}

// If `plain.end` is not 0, any cell may be loaded, but only a plain one has meaning.
fn load_cell(plain: Plain, cell: u32) -> Cell {
    var loaded: Cell;
    @unroll for (var k = 0u; k < CELL_GROUPS; k++) {
        loaded[k] = groups::load(min(plain.first_group + cell * CELL_GROUPS + k, plain.last_group));
    }
    return loaded;
}

// These three are in rough bits: see selection::entries.
fn better(left: vec2u, right: vec2u) -> vec2u {
    @if(IS_LONG) return select(right, left, is_below(left, right));
    @else return min(left, right);
}

fn best_of_loaded(loaded: Cell) -> vec2u {
    var best = vec2u(NONE);
    @unroll for (var nth = 0u; nth < CELL; nth++) {
        let key = groups::item(loaded[nth / groups::GROUP], nth % groups::GROUP);
        best = better(best, rough_bits(key));
    }
    return best;
}

// For any cell that has a key of the line. Its other places repeat the nearest key.
fn best_of_any(line: Line, cell: u32) -> vec2u {
    var best = vec2u(NONE);
    @unroll for (var nth = 0u; nth < CELL; nth++) {
        let place = clamp(cell * CELL + nth, line.skew, line.skew + line.length - 1u);
        best = better(best, rough_bits(keys::load(element_index(line, place - line.skew))));
    }
    return best;
}
