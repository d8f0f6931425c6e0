// What a link of a reduce by offsets leaves for the carry. Words are interleaved so that the
// threads there, which take CARRY_LINKS links each, read neighbouring ones.
import plan::{CARRY_LINKS, summaries};
import kernel::basics::{NONE, THREADS, thread};
import segments::links::link_count;
import segments::monoid::{T, T_WORDS, identity, T_pack, T_unpack};

struct Summary {
    total: T,
    segment: u32, // The one that starts in an earlier link and ends in this, or NONE,
    rest: user::T, // and the fold of its part in this link.
}

const SUMMARY_WORDS = 2u * T_WORDS;
const CARRY_BLOCK = THREADS * CARRY_LINKS;

fn summary_word(block: u32, reader: u32, nth_link: u32, word: u32) -> u32 {
    return ((block * CARRY_LINKS + nth_link) * SUMMARY_WORDS + word) * THREADS + reader;
}

fn store_summary(link: u32, summary: Summary) {
    let first =
        summary_word(link / CARRY_BLOCK, link % CARRY_BLOCK / CARRY_LINKS, link % CARRY_LINKS, 0u);
    var total = T_pack(summary.total);
    var rest = T_pack(T(summary.segment, summary.rest));
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        summaries::store(first + word * THREADS, total[word]);
        summaries::store(first + (T_WORDS + word) * THREADS, rest[word]);
    }
}

// Past the last link, scratch may hold anything.
fn load_summary(block: u32, nth_link: u32) -> Summary {
    var total: array<u32, T_WORDS>;
    var rest: array<u32, T_WORDS>;
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        total[word] = summaries::load(summary_word(block, thread, nth_link, word));
        rest[word] = summaries::load(summary_word(block, thread, nth_link, T_WORDS + word));
    }
    var summary = Summary(T_unpack(total), T_unpack(rest).heads, T_unpack(rest).value);
    if block * CARRY_BLOCK + thread * CARRY_LINKS + nth_link >= link_count() {
        summary = Summary(identity(), NONE, user::identity());
    }
    return summary;
}
