// Folds each group's cells in the tables of its bucket's pieces, in order. SLICES threads share a
// group, and each takes a stretch of the pieces.
import plan::{OUT_BITS, SLICES};
import kernel::basics::{THREADS, divide_up, thread};
import elements::array(view = plan::output, BITS = OUT_BITS) as output;
import elements::array(view = plan::tables, BITS = 32u * user::T_WORDS) as tables;
import group_reduce::pieces::{cell_of, first_piece, groups};

const WIDTH = THREADS / SLICES;
const BATCH = 8u;

var<workgroup> slices: array<user::T, THREADS>;

fn fold_pieces(slot: u32, first: u32, end: u32) -> user::T {
    var folded = user::identity();
    @rolled for (var batch = first; batch < end; batch += BATCH) {
        var cells: array<tables::Element, BATCH>;
        @unroll for (var k = 0u; k < BATCH; k++) {
            cells[k] = tables::load(cell_of(min(batch + k, end - 1u), slot));
        }
        // Batches are folded apart, which keeps the chain of roundings short.
        var own = user::T_unpack(cells[0]);
        @unroll for (var k = 1u; k < BATCH; k++) {
            if batch + k < end {
                own = user::combine(own, user::T_unpack(cells[k]));
            }
        }
        folded = user::combine(folded, own);
    }
    return folded;
}

fn work(group: u32) {
    let wanted = group * WIDTH + thread % WIDTH;
    let number = min(wanted, groups() - 1u);
    let bucket = number >> args.slot_bits;
    let end = first_piece(bucket + 1u);
    let stretch = divide_up(end - first_piece(bucket), SLICES);
    let first = first_piece(bucket) + thread / WIDTH * stretch;
    var folded = fold_pieces(number - (bucket << args.slot_bits), first, min(first + stretch, end));
    @if(SLICES > 1u) {
        slices[thread] = folded;
        workgroupBarrier();
        @unroll for (var slice = 1u; slice < SLICES; slice++) {
            folded = user::combine(folded, slices[slice * WIDTH + thread % WIDTH]);
        }
    }
    if thread < WIDTH && wanted < groups() {
        output::store(number, user::Out_pack(user::finish(folded, number)));
    }
}
