// Stable select and partition in one pass: a scan of the number of marks tells each tile where its
// elements go.
alias T = u32;
const T_WORDS = 1u;

fn identity() -> T { return 0u; }
fn combine(left: T, right: T) -> T { return left + right; }
fn T_pack(value: T) -> array<u32, T_WORDS> { return array<u32, T_WORDS>(value); }
fn T_unpack(words: array<u32, T_WORDS>) -> T { return words[0]; }

var<private> own_marks: u32;

fn fold_run(tile: u32) -> T {
    own_marks = find_marks(tile);
    return countOneBits(own_marks);
}

fn run(group: u32) {
    let tile = claim_tile(group);
    if tile == NONE {
        return;
    }
    let scanned = look_back(tile);
    let ranks = rank_tile(scanned.before, scanned.total);

    fetch_elements(tile);
    output_compact(tile, own_marks, scanned.before, ranks);
    if PARTITIONS {
        let end = min(element_count(), (tile + 1u) * TILE);
        rejected_compact(tile, live_items(tile) & ~own_marks, run_start(tile) - scanned.before,
                         Ranks(tile * TILE - ranks.first, end - ranks.end));
    }
    if thread == 0u && is_last_tile(tile) {
        count_out_store(0u, scanned.total);
    }
}
