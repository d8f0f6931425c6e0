// The levels above a line. Level 0 is the line itself. Each place of a higher level stands for a
// chunk of the line, and has the bits of the best key in it. Level 1 is worked out from the keys
// whenever it is needed, and those above it are stored in `bests`.
import plan::{FIRST_STORED, LEVEL_BITS};
import kernel::basics::highest_bit;
import top_k::lines::Line;

// `args.chunk_bits` has a field for each level, whose chunks have 2 to that power elements. If that
// of level 1 is 0, the level is left out.
fn chunk_bits(level: u32) -> u32 {
    return (args.chunk_bits >> (LEVEL_BITS * level)) % (1u << LEVEL_BITS);
}

fn top_level() -> u32 { return highest_bit(args.chunk_bits | 1u) / LEVEL_BITS; }
fn level_below(level: u32) -> u32 { return select(level - 1u, 0u, chunk_bits(level - 1u) == 0u); }

// The number of places up to the line's last.
fn place_count(line: Line, level: u32) -> u32 {
    return (line.skew + line.length + (1u << chunk_bits(level)) - 1u) >> chunk_bits(level);
}

// Where in `bests` a stored level starts. Each has half the room of the one below.
fn level_start(line: Line, level: u32) -> u32 {
    return (line.index + 1u) * args.line_bests - (args.line_bests >> (level - FIRST_STORED));
}

// The place one level down that the low `fan_bits` of `nth` pick out of a chunk.
fn within(chunk: u32, fan_bits: u32, nth: u32) -> u32 {
    return (chunk << fan_bits) | (nth & ((1u << fan_bits) - 1u));
}
