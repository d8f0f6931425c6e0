// The way out of a segmented scan: `output` takes the results, and `store_link` stores them.
import plan::{BY_OFFSETS, OUT_BITS, OUT_HAS_GAPS};
import kernel::basics::element_count;
import tile::stage::{TURNS, cell_load, own_turn, stage_cell};
import segments::strip::own;
@if(BY_OFFSETS) import segments::offsets::link_elements;

fn stride() -> u32 { return args.out_stride; }

// Where elements are stored singly, a narrow one has a word of the stage to itself.
const BITS = select(OUT_BITS, 32u * user::Out_WORDS, BY_OFFSETS || OUT_HAS_GAPS);

@if(OUT_HAS_GAPS)
import segments::rows(view = plan::output, stride, BITS = OUT_BITS) as view;
@else import plan::output as view;
import tile::writer(view, BITS) as output;

@if(BY_OFFSETS) import elements::span(view, BITS = OUT_BITS, word_at)::store_span;

// Where in the stage the elements that are being stored begin.
var<private> first_word: u32;

fn word_at(word: u32) -> u32 { return cell_load(stage_cell(first_word + word, output::STRIP)); }

const TURN_ITEMS = output::TURN_WORDS / output::WORDS;

// Links of offsets may share a tile.
@if(BY_OFFSETS) fn store_link(link: u32) {
    @rolled for (var turn = 0u; turn < TURNS; turn++) {
        if turn == own_turn() {
            output::deposit();
        }
        workgroupBarrier();
        let start = (own.tile * TURNS + turn) * TURN_ITEMS;
        let first = max(link_elements.first, start);
        let end = min(link_elements.end, start + TURN_ITEMS);
        first_word = (first - start) * output::WORDS;
        store_span(first, end - min(first, end));
        workgroupBarrier();
    }
}
@else fn store_link(tile: u32) { output::flush(tile, element_count()); }
