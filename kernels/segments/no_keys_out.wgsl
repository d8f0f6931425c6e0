// In place of keys_out.wgsl, where no keys are written.
fn prepare_keys(tile: u32, heads: u32) {}
fn pass_on_keys(tile: u32, before: u32, ranks: Ranks) {}
