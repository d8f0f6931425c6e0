// The way out of a reduce by offsets, flags or keys.
import elements::array(view = plan::output, BITS = plan::OUT_BITS) as output;

fn store_result(segment: u32, folded: user::T) {
    output::store(segment, user::Out_pack(user::finish(folded, segment)));
}
