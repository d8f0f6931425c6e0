// The results as slots: each row has one for each bin, and then one for what is outside.
import plan::{HAS_ROWS, counts, outside};

fn row_slots() -> u32 { return args.bins + 1u; }

fn row_of(slot: u32) -> u32 {
    @if(HAS_ROWS) return slot / row_slots();
    @else return 0u;
}

fn add_to_result(slot: u32, amount: u32) {
    let row = row_of(slot);
    if slot - row * row_slots() < args.bins {
        counts::add(slot - row, amount);
    } else if outside::is_bound() {
        outside::add(row, amount);
    }
}

fn store_result(slot: u32, amount: u32) {
    let row = row_of(slot);
    if slot - row * row_slots() < args.bins {
        counts::store_word(slot - row, amount);
    } else if outside::is_bound() {
        outside::store_word(row, amount);
    }
}
