// A run's results in a sum of floats. See chain/nested.wgsl. The initial value is the last layer.
fn sum_of(layer: T) -> user_T { return layer; }
fn has_head(layer: T) -> bool { return false; }

fn scan_run(tile: u32, unused: T) {
    let initial = after_initial(identity());
    if reports_total(tile) {
        sums[0] = fold_items(identity(), tile, element_count() - run_start(tile));
        add_layers(tile);
        report_total(combine(initial, sums[0]));
    }
    var running = identity();
    @unroll for (var batch = 0u; batch < BATCHES; batch++) {
        @unroll for (var k = 0u; k < BATCH_ITEMS; k++) {
            let through = combine(running, lifted_item(tile, min(batch * BATCH_ITEMS + k, ITEMS - 1u)));
            sums[k] = select(through, running, EXCLUSIVE);
            running = through;
        }
        add_layers(tile);
        if initial_is_bound() {
            add_layer(initial);
        }
        @unroll for (var k = 0u; k < BATCH_ITEMS; k++) {
            if batch * BATCH_ITEMS + k < ITEMS {
                output_put(batch * BATCH_ITEMS + k, user_Out_pack(user_finish(sums[k], 0u)));
            }
        }
    }
}
