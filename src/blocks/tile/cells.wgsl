// Memory wants neighbouring threads to touch neighbouring words, while each thread wants a strip of
// its own. So tiles pass through the stage, in workgroup memory, where a strip is a row. This is
// the stage's shape.
//
// It has rows for only WINDOW threads, and the threads take turns. Workgroup memory is what limits
// how many tiles are in flight: NVIDIA's graphics queue has 48 KiB for a multiprocessor.
import kernel::basics::THREADS;
import plan::WINDOW;
import tile::tile::own_strip;

const TURNS = THREADS / WINDOW;

fn own_turn() -> u32 { return own_strip() / WINDOW; }
fn own_row() -> u32 { return own_strip() % WINDOW; }

// A cell is a row and a column. This is where a word of the window lies, for an array with
// `strip_words` words for each thread.
fn stage_cell(word: u32, strip_words: u32) -> vec2u {
    return vec2u(word / strip_words, word % strip_words);
}

fn row_cell(word: u32) -> vec2u { return vec2u(own_row(), word); }

// The cell of `word + ahead`. With a constant `ahead`, this form lets a thread's cells share one
// address register.
fn cell_ahead(word: u32, ahead: u32, strip_words: u32) -> vec2u {
    if ahead % strip_words == 0u {
        return stage_cell(word, strip_words) + vec2u(ahead / strip_words, 0u);
    }
    return stage_cell(word + ahead, strip_words);
}
