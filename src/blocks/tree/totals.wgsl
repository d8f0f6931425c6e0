// Folding up, the stage holds the threads' totals, as the leaves of tree::forks.
import kernel::basics::THREADS;
import user::{T, T_WORDS, combine, T_pack, T_unpack};
import tile::stage_words::{cell_load, cell_store, flat_cell};
import tree::forks(join_halves)::build_forks;
import tree::spans::own_leaf;

fn total_at(fork: u32) -> T {
    var words: array<u32, T_WORDS>;
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        words[word] = cell_load(flat_cell(2u * word * THREADS + fork));
    }
    return T_unpack(words);
}

fn set_total(fork: u32, value: T) {
    var words = T_pack(value);
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        cell_store(flat_cell(2u * word * THREADS + fork), words[word]);
    }
}

// The walk goes backwards, so a fork's second half comes first in the stream.
fn join_halves(fork: u32) {
    set_total(fork, combine(total_at(2u * fork + 1u), total_at(2u * fork)));
}

// The stage must be free. Ends with a barrier.
fn build_totals(own: T) {
    set_total(own_leaf(), own);
    build_forks();
}
