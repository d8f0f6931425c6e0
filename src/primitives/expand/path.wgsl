// An expansion as a path: each owner's outputs in turn, and after them one step for the owner
// itself. Equal tiles of steps are equal work, whatever the counts. This is the merge path of the
// owners' ends with the outputs' numbers, as in Merrill and Garland (2016).
import plan::{BY_OFFSETS, TILE, ends};
import kernel::basics::{divide_up, element_count, second_extent};

// The number of outputs of this owner and of those before it. A sum past 32 bits stays at NONE.
fn end_of(owner: u32) -> u32 {
    @if(BY_OFFSETS) return ends::load(owner + 1u) - ends::load(0u);
    @else return ends::load(owner);
}

fn outputs_before(owner: u32) -> u32 {
    @if(BY_OFFSETS) return ends::load(owner) - ends::load(0u);
    @else return select(0u, ends::load(max(owner, 1u) - 1u), owner > 0u);
}

// Of those that there is room for.
fn output_count() -> u32 { return min(outputs_before(element_count()), second_extent()); }

fn step_of(owner: u32, outputs: u32) -> u32 { return min(end_of(owner), outputs) + owner; }
fn tile_count(outputs: u32) -> u32 { return divide_up(element_count() + outputs, TILE); }
