// Words whose halves different workgroups may store to at once.
fn NAME_is_bound() -> bool { return args.NAME_start != NONE; }
fn NAME_load(word: u32) -> u32 { return atomicLoad(&NAME[args.NAME_start + word]); }
fn NAME_store_word(word: u32, value: u32) { atomicStore(&NAME[args.NAME_start + word], value); }

fn NAME_store(index: u32, value: u32) {
    let shift = index % 2u * 16u;
    atomicAnd(&NAME[args.NAME_start + index / 2u], ~(0xffffu << shift));
    atomicOr(&NAME[args.NAME_start + index / 2u], value << shift);
}
