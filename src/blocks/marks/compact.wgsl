// Packs a tile's marked elements in the stage, in order, so that neighbouring threads can store
// neighbours. It takes as many rounds as their number needs. `before` is the rank of this thread's
// first. The stage must be free, and is left so.
//
// `element_at(tile, item)` gives an element as WORDS words, and `drain(first, count)` stores a
// round's.
param WORDS, element_at, drain;

import tile::tile::ITEMS;
import tile::stage_words::{PACKED_WORDS, cell_store, packed_cell};
import marks::masks::has_item;
import marks::ranks::Ranks;

fn compact(tile: u32, marks: u32, before: u32, ranks: Ranks) {
    // One place is set aside for the elements that are not wanted, which saves a branch for each.
    let room = PACKED_WORDS / WORDS - 1u;
    // A mask that changes also keeps compilers from holding each of its bits in a register.
    var unpacked = marks;
    @rolled for (var first = ranks.first; first < ranks.end; first += room) {
        if unpacked != 0u && before < first + room {
            var next = before - first;
            @unroll for (var item = 0u; item < ITEMS; item++) {
                let place = select(room, min(next, room), has_item(unpacked, item));
                var element = element_at(tile, item);
                @unroll for (var word = 0u; word < WORDS; word++) {
                    cell_store(packed_cell(place * WORDS + word), element[word]);
                }
                next += u32(has_item(unpacked, item));
            }
            unpacked = select(0u, unpacked, next > room);
        }
        workgroupBarrier();
        drain(first, min(ranks.end - first, room));
        workgroupBarrier();
    }
}
