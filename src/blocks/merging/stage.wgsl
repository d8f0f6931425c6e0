// A tile's keys in workgroup memory, a slot for each, and a thread's walk through the merge of two
// runs that lie there. The caller's `less` sees only the slots that are filled.
import plan::{ITEMS, SLOT_WORDS};
import kernel::basics::THREADS;
import order::order::{KEY_WORDS, Key, precedes, rank_of, select_key};
import merging::runs::Runs;
import merging::split(left_at = rank_at, right_at = rank_at, WAYS = 2u, GRAIN = 1u)::split;

const TILE = THREADS * ITEMS;

var<workgroup> stage: array<u32, TILE * SLOT_WORDS>;

// Where the tile's keys have this word, if they are counted without gaps.
fn cell_of(word: u32) -> u32 { return word + word / KEY_WORDS * (SLOT_WORDS - KEY_WORDS); }

fn rank_at(slot: u32) -> Key {
    var key: Key;
    @unroll for (var word = 0u; word < KEY_WORDS; word++) {
        key[word] = stage[slot * SLOT_WORDS + word];
    }
    return rank_of(key);
}

// How far a walk has come in one run.
struct Cursor { slot: u32, end: u32, rank: Key }

var<private> left: Cursor;
var<private> right: Cursor;
var<private> last_slot: u32;

// Passes over `skipped` results, and gives how many of them were the left run's. The right run ends
// after at least one filled slot.
fn begin_walk(runs: Runs, skipped: u32) -> u32 {
    let results = min(skipped, runs.left_length + runs.right_length);
    let lefts = split(runs, results);
    let slots = vec2u(runs.left + lefts, runs.right + results - lefts);
    last_slot = runs.right + runs.right_length - 1u;
    left = Cursor(slots.x, runs.left + runs.left_length, rank_at(min(slots.x, last_slot)));
    right = Cursor(slots.y, last_slot + 1u, rank_at(min(slots.y, last_slot)));
    return lefts;
}

struct Taken { is_left: bool, slot: u32, rank: Key }

// The next result, with no branch. Past the last it gives some filled slot.
fn take() -> Taken {
    let is_left = (right.slot >= right.end) |
                  ((left.slot < left.end) & !precedes(right.rank, left.rank));
    let slot = select(right.slot, left.slot, is_left);
    let taken = Taken(is_left, min(slot, last_slot), select_key(right.rank, left.rank, is_left));
    let next = rank_at(min(slot + 1u, last_slot));
    left.slot = select(left.slot, slot + 1u, is_left);
    right.slot = select(slot + 1u, right.slot, is_left);
    left.rank = select_key(left.rank, next, is_left);
    right.rank = select_key(next, right.rank, is_left);
    return taken;
}
