// The stage as an array of rows, for WebGPU. It clamps every index that is not a constant, so in
// one flat array each word of a row would need an address, and a register, of its own.
import plan::ROW_WORDS;
import tile::cells::{WINDOW, stage_cell};

const ROW = ROW_WORDS | 1u; // An odd length puts the rows' first words in different banks.

var<workgroup> stage_rows: array<array<u32, ROW>, WINDOW>;

fn cell_load(cell: vec2u) -> u32 { return stage_rows[cell.x][cell.y]; }
fn cell_store(cell: vec2u, word: u32) { stage_rows[cell.x][cell.y] = word; }

// For kernels that pack words in the stage. Threads whose places are a strip apart meet different
// banks, thanks to the spare column.
const PACKED_WORDS = WINDOW * ROW_WORDS;

fn packed_cell(word: u32) -> vec2u { return stage_cell(word, ROW_WORDS); }

// For kernels that borrow the stage as plain memory.
fn flat_cell(index: u32) -> vec2u { return vec2u(index / ROW, index % ROW); }
