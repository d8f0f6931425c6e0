// The stage as one array of words, for Vulkan and for kernels that mostly borrow it.
import plan::ROW_WORDS;
import tile::cells::WINDOW;

const ROW = ROW_WORDS | 1u; // An odd length puts the rows' first words in different banks.

var<workgroup> stage_words: array<u32, WINDOW * ROW>;

fn cell_load(cell: vec2u) -> u32 { return stage_words[cell.x * ROW + cell.y]; }
fn cell_store(cell: vec2u, word: u32) { stage_words[cell.x * ROW + cell.y] = word; }

// For kernels that borrow the stage as plain memory.
fn flat_cell(index: u32) -> vec2u { return vec2u(0u, index); }

// For kernels that pack words in the stage. Shuffling each block keeps threads whose places are a
// strip apart in different banks.
const PACKED_WORDS = WINDOW * ROW;

fn packed_cell(word: u32) -> vec2u {
    let block = min(WINDOW, 32u);
    return flat_cell(word ^ (word / block % block));
}
