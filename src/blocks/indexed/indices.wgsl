// The indices of a gather or a scatter. An element has UNITS units, which are numbered through the
// whole array.
import plan::{OUT_OF_RANGE, UNITS, indices, status};
import kernel::basics::{element_count, second_extent};

fn unit_count() -> u32 { return element_count() * UNITS; }

// It has no branch, so that many can be in flight. Units past the count get the last index.
fn index_of(unit: u32) -> u32 { return indices::load(min(unit / UNITS, element_count() - 1u)); }

fn is_in_table(index: u32) -> bool { return index < second_extent(); }

// The table's unit that goes with this one.
fn table_unit(index: u32, unit: u32) -> u32 { return index * UNITS + unit % UNITS; }

// All who race here store the same word.
fn report_bad_index() {
    if status::is_bound() {
        status::store(0u, status::load(0u) | OUT_OF_RANGE);
    }
}
