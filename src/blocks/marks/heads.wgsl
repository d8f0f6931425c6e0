// Stores the first key of each run, the run's head. If a tile has few heads, their keys are loaded
// again from the cache, which costs less than packing them from every thread's registers.
//
// Those of a tile with many heads go by `store_packed_keys`, from marks::keys. Either way,
// `note_head(rank, index, index_before)` may do more with each head.
param note_head;

import plan::keys_out;
import kernel::basics::{THREADS, highest_bit, lowest_bit, thread};
import tile::tile::{ITEMS, TILE, strip_start};
import tile::stage_words::{PACKED_WORDS, cell_store, packed_cell};
import marks::keys::{KEY_WORDS, Key, keys, load_key};
import marks::drain(view = keys_out, BITS = plan::KEY_BITS)::drain;
import marks::compact(WORDS = KEY_WORDS, element_at = key_at, drain)::{
    compact as store_packed_keys,
};
import elements::array(view = keys_out, BITS = plan::KEY_BITS)::{store as store_key};
import marks::masks::has_item;
import marks::ranks::{packed_word, Ranks};

const FEW_KEYS = 5u; // For each thread. One more, and a reduce by key would spill registers.
const FEW_HEADS = min(FEW_KEYS * THREADS, PACKED_WORDS);
const BATCH = 8u;

// What lies before a thread's strip: so many heads, the last of them at this index.
struct Earlier { heads: u32, last_head: u32 }

var<private> few_keys: array<Key, FEW_KEYS>;

fn key_at(tile: u32, item: u32) -> Key { return keys::item(item); }

fn has_many_heads(ranks: Ranks) -> bool {
    return FEW_HEADS < TILE && ranks.end - ranks.first > FEW_HEADS;
}

// Packs the heads' indices in the stage, which must be free, and shares them out. The tile has
// `count` heads, and `before` of them lie before this thread's strip.
fn request_keys(tile: u32, heads: u32, before: u32, count: u32) {
    let are_few = count - 1u < FEW_HEADS;
    var next = before;
    @rolled for (var rest = select(0u, heads, are_few); rest != 0u; rest &= rest - 1u) {
        cell_store(packed_cell(next), strip_start(tile) + lowest_bit(rest));
        next++;
    }
    workgroupBarrier();
    @unroll for (var k = 0u; k < FEW_KEYS; k++) {
        let index = packed_word(min(k * THREADS + thread, min(count - 1u, FEW_HEADS - 1u)));
        few_keys[k] = load_key(select(tile * TILE, index, are_few));
    }
}

fn store_few_keys(earlier: Earlier, ranks: Ranks) {
    @unroll for (var k = 0u; k < FEW_KEYS; k++) {
        let place = k * THREADS + thread;
        if place < ranks.end - ranks.first {
            let before = select(packed_word(max(place, 1u) - 1u), earlier.last_head, place == 0u);
            let index = packed_word(place);
            store_key(ranks.first + place, few_keys[k]);
            note_head(ranks.first + place, index, before);
        }
    }
}

// The threads share out all the tile's elements, and the stage tells them about the strip that each
// lies in. That takes three words for each thread. A stage with fewer holds the whole tile, whose
// heads are few.
fn note_many_heads(tile: u32, heads: u32, earlier: Earlier) {
    workgroupBarrier();
    cell_store(packed_cell(thread), heads);
    cell_store(packed_cell(THREADS + thread), earlier.heads);
    cell_store(packed_cell(2u * THREADS + thread), earlier.last_head);
    workgroupBarrier();

    @rolled for (var first = thread; first < TILE; first += BATCH * THREADS) {
        @unroll for (var k = 0u; k < BATCH; k++) {
            let place = first + k * THREADS;
            let owner = min(place / ITEMS, THREADS - 1u);
            let marks = packed_word(owner);
            let below = marks & ((1u << (place % ITEMS)) - 1u);
            let rank = packed_word(THREADS + owner) + countOneBits(below);
            let before = select(tile * TILE + owner * ITEMS + highest_bit(below),
                                packed_word(2u * THREADS + owner), below == 0u);
            if (ITEMS % BATCH == 0u || place < TILE) && has_item(marks, place % ITEMS) {
                note_head(rank, tile * TILE + place, before);
            }
        }
    }
}

// Notes the heads, and stores their keys if they are few. Follows request_keys, and leaves the
// stage free. `note_head` gets the right indices only if the stage is still as that left it.
fn store_keys(tile: u32, heads: u32, earlier: Earlier, ranks: Ranks) {
    if !keys_out::is_bound() {
        return;
    }
    if !has_many_heads(ranks) {
        store_few_keys(earlier, ranks);
    } else {
        note_many_heads(tile, heads, earlier);
    }
    workgroupBarrier();
}
