// Finds how many owners have their step before each tile of expand::path, and reports the total.
import plan::{BY_OFFSETS, OUT_CLAMPED, TILE, WAYS, count_out, cuts, status};
import kernel::basics::{THREADS, element_count, thread};
import expand::path::{output_count, outputs_before, step_of, tile_count};
import bisect::bisect(Sought = Cut, passes = is_before, WAYS)::first_failing;

struct Cut { step: u32, outputs: u32 }

fn is_before(cut: Cut, owner: u32) -> bool { return step_of(owner, cut.outputs) < cut.step; }

fn find_cut(tile: u32, outputs: u32) -> u32 {
    return first_failing(Cut(tile * TILE, outputs), 0u, element_count());
}

fn report(outputs: u32) {
    let wanted = outputs_before(element_count());
    count_out::store(0u, outputs);
    if wanted > outputs && status::is_bound() {
        status::store(0u, status::load(0u) | OUT_CLAMPED);
    }
    // With counts, their scan has written it.
    @if(BY_OFFSETS) if plan::total::is_bound() {
        plan::total::store(0u, wanted);
        plan::total::store(1u, 0u);
    }
}

fn work(group: u32) {
    let tile = group * THREADS + thread;
    let outputs = output_count();
    if tile <= tile_count(outputs) {
        cuts::store(tile, find_cut(tile, outputs));
    }
    if tile == 0u {
        report(outputs);
    }
}
