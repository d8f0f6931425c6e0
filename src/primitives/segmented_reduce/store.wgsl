// The way out of every segmented reduce. Results lie `args.out_stride` elements apart.
fn store_result(segment: u32, folded: user::T) {
    var words = user::Out_pack(user::finish(folded, segment));
    @unroll for (var word = 0u; word < user::Out_WORDS; word++) {
        plan::output::store(segment * args.out_stride * user::Out_WORDS + word, words[word]);
    }
}
