// Sorts runs of RUN keys by plain counting: a key's place is the number of those in its run that
// precede it. Several threads share each key, and several workgroups each run. That is far more
// work than sort::finish does, but a short array leaves most of a GPU idle, and this compiles at
// once.
import plan::{KEY_BITS, PARTS, RUN};
import kernel::basics::{THREADS, divide_up, element_count, thread};
import sortable::sortable::{ALL_BITS, is_below};
import sort::arrays::{key_source, move_item, value_at};
import sort::count::settle_count;
import sort::digits::bits_of;

const GROUP_KEYS = THREADS / PARTS;
const BURST = 8u;

// Keys past the end are the greatest, and so precede none.
var<workgroup> low_words: array<u32, RUN>;
var<workgroup> high_words: array<u32, RUN>;
var<workgroup> places: array<atomic<u32>, GROUP_KEYS>;

fn stage_run(first: u32, count: u32) {
    @unroll for (var k = 0u; k < RUN / THREADS; k++) {
        let index = first + k * THREADS + thread;
        let bits = bits_of(key_source::get(min(index, max(count, 1u) - 1u)));
        low_words[index - first] = select(ALL_BITS.x, bits.x, index < count);
        @if(KEY_BITS == 64u) high_words[index - first] = select(ALL_BITS.y, bits.y, index < count);
    }
}

fn staged(nth: u32) -> vec2u {
    @if(KEY_BITS == 64u) return vec2u(low_words[nth], high_words[nth]);
    @else return vec2u(low_words[nth], 0u);
}

// Among this thread's share of the run.
fn count_before(own: u32, size: u32) -> u32 {
    let bits = staged(own);
    var before = 0u;
    @rolled for (var first = thread / GROUP_KEYS * BURST; first < size; first += PARTS * BURST) {
        @unroll for (var k = 0u; k < BURST; k++) {
            let other = staged(first + k);
            before += u32(is_below(other, bits) | (all(other == bits) & (first + k < own)));
        }
    }
    return before;
}

fn work(group: u32) {
    let count = settle_count(group);
    if group >= divide_up(element_count(), GROUP_KEYS) {
        return;
    }
    let index = group * GROUP_KEYS + thread % GROUP_KEYS;
    let first = index / RUN * RUN;
    let moves = thread < GROUP_KEYS && index < count;
    var key: vec2u;
    var value: vec2u;
    if moves {
        key = key_source::get(index);
        value = value_at(index);
        atomicStore(&places[thread], first);
    }
    stage_run(first, count);
    workgroupBarrier();
    if index < count {
        let before = count_before(index - first, min(count - first, RUN));
        atomicAdd(&places[thread % GROUP_KEYS], before);
    }
    workgroupBarrier();
    if moves {
        move_item(atomicLoad(&places[thread]), key, value);
    }
}
