// Brings each thread the values of the entries that the survey found. It calls
// `receive(step, value, is_meant)`, which must ignore a value that is not meant for the step.
param receive;

import plan::{BACKWARDS, FOLDS, THREAD_BITS};
import kernel::basics::THREADS;
import user::{T, T_WORDS, combine, T_pack, T_unpack};
import tile::tile::ITEMS;
import tile::stage_words::{cell_load, cell_store, flat_cell};
import tree::nodes::{locate, Source, stack_value};
import tree::strips::{has, values};
import tree::survey::{OUTSIDE, carried, earlier_node, firsts, own_slot, sources, Survey};

// A step for each item, and one for the link, for which folding up has no use.
const ENTRIES = ITEMS + u32(!BACKWARDS);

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

fn locate_outside(tile: u32, height: u32) -> Source {
    var place = 0u;
    @unroll for (var bit = 0u; bit < THREAD_BITS; bit++) {
        let probe = place + (THREADS >> (bit + 1u));
        place = select(place, probe, firsts[probe] <= height);
    }
    var source = locate(earlier_node(tile, place), height - firsts[place]);
    if FOLDS {
        source.context = combine(carried[place], source.context);
    }
    return source;
}

fn is_outer(found: Survey, step: u32) -> bool {
    return select(has(found.outer, step % 32u), found.link.place == OUTSIDE, step == ITEMS);
}

// From earlier tiles, with one search for each tile that holds any. `root` goes before each value,
// and `beyond` stands in where the stack has run out.
fn receive_from_outside(tile: u32, found: Survey, root: T, beyond: T) {
    let wanted = countOneBits(found.outer) + u32(!BACKWARDS && is_outer(found, ITEMS));
    var done = 0u;
    @rolled for (; done < wanted && found.first_rank + done < found.held;) {
        let source = locate_outside(tile, found.held - 1u - found.first_rank - done);
        let context = combine(root, source.context);
        var under = 0u - done; // Wraps to 0 at the first entry that is still to come.
        @unroll for (var step = 0u; step < ENTRIES; step++) {
            let value = stack_value(source.tile, source.height - min(under, source.height));
            receive(step, combine(context, value), is_outer(found, step) && under <= source.height);
            under += u32(is_outer(found, step));
        }
        done += source.height + 1u;
    }
    if done < wanted {
        var seen = 0u;
        @unroll for (var step = 0u; step < ENTRIES; step++) {
            seen += u32(is_outer(found, step));
            receive(step, beyond, is_outer(found, step) && seen > done);
        }
    }
}
