// The levels above a long line. Level 0 is the line itself. Each place of a higher level stands for
// a chunk of the line, and holds the bits of the best key in it.
import kernel::basics::highest_bit;
import top_k::lines::Line;

// `args.chunk_bits` has a byte for each level. Its chunks have 2 to that power elements.
fn top_level() -> u32 { return highest_bit(args.chunk_bits | 1u) / 8u; }
fn chunk_bits(level: u32) -> u32 { return (args.chunk_bits >> (8u * level)) & 0xffu; }

// The number of places up to the line's last.
fn place_count(line: Line, level: u32) -> u32 {
    return (line.skew + line.length + (1u << chunk_bits(level)) - 1u) >> chunk_bits(level);
}

// A line of middling length has only level 1, which its crew works out as it goes.
fn is_stored() -> bool { return args.line_bests != 0u; }

// Where in `bests` a level above 0 starts. Each has half the room of the one below.
fn level_start(line: Line, level: u32) -> u32 {
    return (line.index + 1u) * args.line_bests - (args.line_bests >> (level - 1u));
}

// The place one level down that the low `fan_bits` of `nth` pick out of a chunk.
fn within(chunk: u32, fan_bits: u32, nth: u32) -> u32 {
    return (chunk << fan_bits) | (nth & ((1u << fan_bits) - 1u));
}
