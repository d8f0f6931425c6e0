// Brings the entries that the survey found into the `values` of the steps that pop them.
import plan::BACKWARDS;
import user::{T, T_WORDS, combine, T_pack, T_unpack};
import tile::tile::ITEMS;
import tile::stage_words::{cell_load, cell_store, flat_cell};
import tree::strips::{choose, values};
import tree::survey::{own_slot, sources};

// A step for each item, and one for the link, for which folding up has no use.
const ENTRIES = ITEMS + u32(!BACKWARDS);

// Folding up, an entry ends the fold that its open has begun. Otherwise it goes to a close, which
// has no payload of its own.
fn receive(step: u32, entry: T, is_meant: bool) {
    @if(BACKWARDS) values[step] = choose(values[step], combine(values[step], entry), is_meant);
    @else values[step] = choose(values[step], entry, is_meant);
}

// From other strips, whose survivors have their values within their strips. They cross a word at a
// time, so that the stage needs only a word for each event. It must be free, and is left so.
fn receive_from_strips() {
    var words: array<array<u32, T_WORDS>, ENTRIES>;
    @unroll for (var step = 0u; step < ENTRIES; step++) {
        words[step] = T_pack(values[step]);
    }
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        @unroll for (var step = 0u; step < ENTRIES; step++) {
            cell_store(flat_cell(own_slot(step)), words[step][word]);
        }
        workgroupBarrier();
        @unroll for (var step = 0u; step < ENTRIES; step++) {
            words[step][word] = cell_load(flat_cell(sources[step]));
        }
        workgroupBarrier();
    }
    @unroll for (var step = 0u; step < ENTRIES; step++) {
        receive(step, T_unpack(words[step]), !BACKWARDS || sources[step] != own_slot(step));
    }
}
