// Counting every place takes longer than reading the keys does. So a long array with an estimate
// may have only the estimate's places counted. Should that fail, before the passes by bucket or
// after them, the key's own places are counted then, and the passes get new orders.
import plan::{ESTIMATES, state};
import collectives::agree::from_first_thread;
import sort::estimate::{CURVED, STRAIGHT, estimate};
import sort::state::{FOOLED, REFUTED};

// The values of `args.counting`.
const ALL_PLACES = 0u;
const ESTIMATE_FIRST = 1u;
const IF_REFUTED = 2u;
const IF_FOOLED = 3u;

fn is_recount() -> bool { return ESTIMATES && args.counting >= IF_REFUTED; }

fn omits_key_places() -> bool {
    let kind = estimate().kind;
    return ESTIMATES && args.counting == ESTIMATE_FIRST && (kind == STRAIGHT || kind == CURVED);
}

// The whole workgroup must call this together.
fn is_needless() -> bool {
    if !is_recount() {
        return false;
    }
    let cause = select(REFUTED, FOOLED, args.counting == IF_FOOLED);
    return from_first_thread(vec2u(atomicLoad(&state[cause]))).x == 0u;
}
