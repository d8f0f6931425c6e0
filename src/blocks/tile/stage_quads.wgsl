// The stage as quads, for kernels whose arrays are all wide and whose strips are whole quads. It
// takes a quarter of the accesses and addresses.
//
// The rows' first quads should lie in different banks. If STAGE_IS_PADDED, a spare quad in each row
// sees to that. Otherwise each row shuffles its quads in its own way, which takes more arithmetic,
// and the rows form one long line, since NVIDIA's compiler would pad them itself.
import plan::{ROW_WORDS, STAGE_IS_PADDED};
import tile::cells::{WINDOW, cell_ahead, row_cell, stage_cell};

const ROW_QUADS = ROW_WORDS / 4u;
const LINES = select(1u, WINDOW, STAGE_IS_PADDED);
const LINE_QUADS = select(WINDOW * ROW_QUADS, ROW_QUADS + 1u, STAGE_IS_PADDED);

var<workgroup> stage_quads: array<array<vec4u, LINE_QUADS>, LINES>;

// A line, and a quad of it.
fn locate(cell: vec2u) -> vec2u {
    if STAGE_IS_PADDED {
        return vec2u(cell.x, cell.y / 4u);
    }
    let shuffle = cell.x / max(8u / ROW_QUADS, 1u) % min(ROW_QUADS, 8u);
    return vec2u(0u, cell.x * ROW_QUADS + ((cell.y / 4u) ^ shuffle));
}

fn quad_load(quad: u32, strip_words: u32) -> vec4u {
    let at = locate(stage_cell(4u * quad, strip_words));
    return stage_quads[at.x][at.y];
}

fn quad_store(quad: u32, ahead: u32, strip_words: u32, words: vec4u) {
    let at = locate(cell_ahead(4u * quad, 4u * ahead, strip_words));
    stage_quads[at.x][at.y] = words;
}

fn row_load(quad: u32, strip_words: u32) -> vec4u {
    let at = locate(row_cell(4u * quad));
    return stage_quads[at.x][at.y];
}

fn row_store(quad: u32, strip_words: u32, words: vec4u) {
    let at = locate(row_cell(4u * quad));
    stage_quads[at.x][at.y] = words;
}

fn cell_load(cell: vec2u) -> u32 {
    let at = locate(cell);
    return stage_quads[at.x][at.y][cell.y % 4u];
}

// This may write the whole quad, so it is only for a thread's own row.
fn cell_store(cell: vec2u, word: u32) {
    let at = locate(cell);
    stage_quads[at.x][at.y][cell.y % 4u] = word;
}
