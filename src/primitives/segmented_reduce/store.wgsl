// The way out of every segmented reduce. Results lie `args.out_stride` elements apart.
import elements::array(view = plan::output, BITS = plan::OUT_BITS) as output;

fn store_result(segment: u32, folded: user::T) {
    output::store(segment * args.out_stride, user::Out_pack(user::finish(folded, segment)));
}
