// A run's results in a sum of floats. See chain/nested.wgsl. Only the items before the run's first
// head take the layers.
fn sum_of(layer: T) -> user_T { return layer.value; }
fn has_head(layer: T) -> bool { return layer.heads != 0u; }

fn scan_run(link: u32, unused: user_T) {
    let open = ~own.heads & (own.heads - 1u);
    var running = user_identity();
    @unroll for (var batch = 0u; batch < BATCHES; batch++) {
        var in_run: array<user_T, BATCH_ITEMS>;
        @unroll for (var k = 0u; k < BATCH_ITEMS; k++) {
            let item = min(batch * BATCH_ITEMS + k, ITEMS - 1u);
            let through = fold_item(item, !fold_item_SKIPS_DEAD || has_item(own.live, item), running);
            in_run[k] = select(through, entering(item, running), EXCLUSIVE);
            running = through;
        }
        sums = in_run;
        if has_item(open, batch * BATCH_ITEMS) {
            add_layers(link);
        }
        @unroll for (var k = 0u; k < BATCH_ITEMS; k++) {
            let item = batch * BATCH_ITEMS + k;
            if item < ITEMS {
                let result = select(in_run[k], sums[k], has_item(open, item));
                output_put(item, user_Out_pack(user_finish(result, 0u)));
            }
        }
    }
}
