// Writes a line's results, to those outputs that the job has.
import plan::{KEY_BITS, counts, indices, output};
import selection::entries::keys;
import elements::array(view = output, BITS = KEY_BITS) as values;
import top_k::lines::Line;

// `key` is the line's element `nth`.
fn write_result(line: Line, rank: u32, key: keys::Element, nth: u32) {
    if output::is_bound() {
        values::store(line.first_result + rank * args.inner, key);
    }
    if indices::is_bound() {
        indices::store(line.first_result + rank * args.inner, nth);
    }
}

// The first `args.least_lines` lines have a count even if they are empty.
fn write_count(line: Line, results: u32) {
    if counts::is_bound() && (line.length > 0u || line.index < args.least_lines) {
        counts::store(line.index, results);
    }
}
