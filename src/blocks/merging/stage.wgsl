// A tile's keys in workgroup memory, a slot for each, and a thread's walk through the merge of two
// runs that lie there. The caller's `less` sees only the slots that are filled.
import plan::{ITEMS, SLOT_UNITS, UNIT_WORDS};
import kernel::basics::THREADS;
import order::order::{Key, precedes, rank_of, select_key};
import merging::runs::{Runs, are_compared};
import merging::split(left_at = rank_at, right_at = rank_at, WAYS = 2u, GRAIN = 1u)::split;
import merging::units::{KEY_UNITS, Unit, word_of};

const TILE = THREADS * ITEMS;

var<workgroup> stage: array<Unit, TILE * SLOT_UNITS>;

// Where the tile's keys have this unit, if they are counted without gaps.
fn cell_of(unit: u32) -> u32 { return unit + unit / KEY_UNITS * (SLOT_UNITS - KEY_UNITS); }

fn key_at(slot: u32) -> Key {
    var key: Key;
    @unroll for (var nth = 0u; nth < KEY_UNITS; nth++) {
        let unit = stage[slot * SLOT_UNITS + nth];
        @unroll for (var word = 0u; word < UNIT_WORDS; word++) {
            key[nth * UNIT_WORDS + word] = word_of(unit, word);
        }
    }
    return key;
}

fn rank_at(slot: u32) -> Key { return rank_of(key_at(slot)); }

// How far a walk has come in one run.
struct Cursor { slot: u32, end: u32, key: Key, rank: Key }

var<private> walked: Runs;
var<private> left: Cursor;
var<private> right: Cursor;
var<private> last_slot: u32;

fn cursor_at(slot: u32, end: u32) -> Cursor {
    let key = key_at(min(slot, last_slot));
    return Cursor(slot, end, key, rank_of(key));
}

// The end stays that of `if_false`.
fn select_cursor(if_false: Cursor, if_true: Cursor, condition: bool) -> Cursor {
    return Cursor(select(if_false.slot, if_true.slot, condition), if_false.end,
                  select_key(if_false.key, if_true.key, condition),
                  select_key(if_false.rank, if_true.rank, condition));
}

// Passes over `skipped` results, and gives how many of them were the left run's. The right run ends
// after at least one filled slot.
fn begin_walk(runs: Runs, skipped: u32) -> u32 {
    let results = min(skipped, runs.left_length + runs.right_length);
    let lefts = split(runs, results);
    walked = runs;
    last_slot = runs.right + runs.right_length - 1u;
    left = cursor_at(runs.left + lefts, runs.left + runs.left_length);
    right = cursor_at(runs.right + results - lefts, last_slot + 1u);
    return lefts;
}

struct Taken { is_left: bool, slot: u32, key: Key }

// The next result, with no branch. Past the last it gives some filled slot.
fn take() -> Taken {
    let overtakes = are_compared(walked, left.slot, right.slot) & precedes(right.rank, left.rank);
    let is_left = (right.slot >= right.end) | ((left.slot < left.end) & !overtakes);
    let taken = select_cursor(right, left, is_left);
    let next = cursor_at(taken.slot + 1u, 0u);
    left = select_cursor(left, next, is_left);
    right = select_cursor(right, next, !is_left);
    return Taken(is_left, min(taken.slot, last_slot), taken.key);
}
