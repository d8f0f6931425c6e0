// Segments given as offsets may crowd into one tile, since any number of them can be empty. So the
// work is cut both every TILE elements and every LINK_OFFSETS offsets, and each workgroup
// takes a link, which lies between two cuts: part of one tile, and the offsets that point into it.
// This is the merge path of Merrill and Garland (2016), with cuts that keep tiles aligned.
import kernel::basics::{divide_up, element_count, second_extent};
import plan::{LINK_OFFSETS, TILE};

fn segment_count() -> u32 { return second_extent(); }

fn element_tiles() -> u32 { return max(divide_up(element_count(), TILE), 1u); }
fn link_count() -> u32 { return element_tiles() + segment_count() / LINK_OFFSETS; }
