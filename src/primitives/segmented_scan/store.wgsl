// The way out of a segmented scan: `output` takes the results, and `store_link` stores them.
import plan::{BY_OFFSETS, OUT_BITS, OUT_HAS_GAPS};
import kernel::basics::{THREADS, element_count, thread};
import tile::stage::{TURNS, cell_load, own_turn, stage_cell};
import segments::strip::own;
@if(BY_OFFSETS) import segments::offsets::link_elements;

fn stride() -> u32 { return args.out_stride; }

// A view of halves takes each element as a word.
const BITS = select(OUT_BITS, 32u * user::Out_WORDS, BY_OFFSETS || OUT_HAS_GAPS);

@if(OUT_HAS_GAPS)
import segments::rows(view = plan::output, stride, WORDS = user::Out_WORDS) as view;
@else import plan::output as view;
import tile::writer(view, BITS) as output;

// Links of offsets may share a tile.
@if(BY_OFFSETS) fn store_link(link: u32) {
    @rolled for (var turn = 0u; turn < TURNS; turn++) {
        if turn == own_turn() {
            output::deposit();
        }
        workgroupBarrier();
        let start = (own.tile * TURNS + turn) * output::TURN_WORDS;
        let first = max(link_elements.first * output::WORDS, start);
        let end = min(link_elements.end * output::WORDS, start + output::TURN_WORDS);
        for (var word = first + thread; word < end; word += THREADS) {
            view::store(word, cell_load(stage_cell(word - start, output::STRIP)));
        }
        workgroupBarrier();
    }
}
@else fn store_link(tile: u32) { output::flush(tile, element_count()); }
