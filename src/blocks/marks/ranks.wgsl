// A marked element's rank is the number of marked ones before it.
import collectives::agree::from_first_thread;
import tile::tile::tile_count;
import tile::stage_words::{cell_load, packed_cell};

// Those of a tile.
struct Ranks { first: u32, end: u32 }

// From the numbers of marks before this thread's strip and before the tile's end. Has barriers.
fn rank_tile(before: u32, total: u32) -> Ranks {
    let ranks = from_first_thread(vec2u(before, total));
    return Ranks(ranks.x, ranks.y);
}

fn is_last_tile(tile: u32) -> bool { return tile + 1u == tile_count(); }

fn packed_word(word: u32) -> u32 { return cell_load(packed_cell(word)); }
