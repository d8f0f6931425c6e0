// The scan that arrives at a head is the fold of the segment that ends there.
// `find_results(before)` leaves in `results` what arrives at each item.
param fold_item, SKIPS_DEAD;

import tile::tile::ITEMS;
import segments::walk(step = note_result, SKIPS_DEAD, HAS_WHOLE_PATH)::{walk as find_results};

const HAS_WHOLE_PATH = plan::GATHERS || plan::BY_OFFSETS;
const RESULT_WORDS = user::T_WORDS;
alias Result = array<u32, RESULT_WORDS>;

var<private> results: array<Result, ITEMS>;

fn note_result(item: u32, is_live: bool, before: user::T) -> user::T {
    results[item] = user::T_pack(before);
    return fold_item(item, is_live, before);
}
