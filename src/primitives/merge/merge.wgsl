// Merges two arrays, each of which is one run.
import kernel::basics::{element_count, second_extent};
import merging::runs::Runs;
import merging::tiles(runs_at, left = plan::first, right = plan::second,
                      left_values = plan::first_values, right_values = plan::second_values)
    ::merge_tiles;

fn runs_at(result: u32) -> Runs { return Runs(0u, element_count(), 0u, second_extent(), vec2u()); }

fn work(group: u32) { merge_tiles(group, element_count() + second_extent()); }
