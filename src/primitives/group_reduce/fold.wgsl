// Folds one piece into its table. Tile after tile is sorted by slot in workgroup memory, each run
// is folded as a segment, and the thread that owns its slot adds that to a fold in its registers.
import plan::{IN_BITS, MOST_SLOTS, OUT_OF_RANGE, status};
import kernel::basics::{NONE, THREADS, thread};
import bisect::bisect(Sought = Piece, passes = ends_by, WAYS = 8u)::first_failing;
import collectives::agree::{from_first_thread, least_of, prepare_to_agree};
import segments::monoid;
import collectives::workgroup(monoid)::workgroup_scan;
import elements::array(view = plan::input, BITS = IN_BITS) as input;
import elements::array(view = plan::tables, BITS = 32u * user::T_WORDS) as tables;
import workgroup_sort::rows::{ITEMS, TILE, position, stage};
import workgroup_sort::tags::{ORIGIN_MASK, repair_tags};
import workgroup_sort::numbers(largest = slot_count)::{
    number_of, set_number, sort_numbers_unproven,
};
import group_reduce::pieces::{
    bucket_count, bucket_start, cell_of, chunk_length, first_piece, groups, slot_count,
};

alias Piece = u32;

const OWNED = (MOST_SLOTS + THREADS - 1u) / THREADS; // Slots for each thread.

var<private> keys: array<u32, ITEMS>;
var<private> elements: array<input::Element, ITEMS>;
var<private> folds: array<user::T, OWNED>;

// This thread's strip of the sorted tile, and the tag after it.
var<private> strip: array<u32, ITEMS + 1u>;

fn ends_by(piece: Piece, bucket: u32) -> bool { return first_piece(bucket + 1u) <= piece; }

// Its first element and its end, or NONE past the last piece.
fn find_piece(piece: u32) -> vec2u {
    let bucket = first_failing(piece, 0u, bucket_count());
    if bucket == bucket_count() {
        return vec2u(NONE);
    }
    let chunk_start = (piece - bucket) * chunk_length();
    let end = chunk_start + min(chunk_length(), bucket_start(bucket + 1u) - chunk_start);
    return vec2u(max(chunk_start, bucket_start(bucket)), end);
}

fn request_keys(first: u32, end: u32) {
    @unroll for (var k = 0u; k < ITEMS; k++) {
        keys[k] = plan::keys::load(min(first + position(k), end - 1u));
    }
}

// Says whether its tags descend anywhere. Past the size, they have a slot that no element has.
fn read_strip(size: u32) -> bool {
    var descend = false;
    @unroll for (var k = 0u; k < ITEMS + 1u; k++) {
        let place = thread * ITEMS + k;
        let tag = atomicLoad(&stage[place - u32(k == ITEMS && thread == THREADS - 1u)]);
        strip[k] = select(~ORIGIN_MASK, tag, place < size);
        descend |= strip[max(k, 1u) - 1u] > strip[k];
    }
    return descend;
}

// Strays get a slot past the last, whose fold nobody keeps. Says whether there was one.
fn sort_tile(first: u32, end: u32) -> bool {
    let size = min(end - first, TILE);
    var greatest = 0u;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let slot = keys[k] & ((1u << args.slot_bits) - 1u);
        set_number(k, select(slot_count(), slot, keys[k] < groups()), size);
        greatest = max(greatest, keys[k]);
        elements[k] = input::load(min(first + position(k), end - 1u));
    }
    request_keys(first + size, end);
    sort_numbers_unproven(size);
    loop {
        if least_of(select(NONE, 0u, read_strip(size))) == NONE {
            break;
        }
        repair_tags(size);
    }
    return greatest >= groups();
}

// Brings the elements into the order of the strips.
fn carry_elements() {
    @unroll for (var k = 0u; k < ITEMS; k++) {
        @unroll for (var word = 0u; word < input::WORDS; word++) {
            atomicStore(&stage[word * TILE + position(k)], elements[k][word]);
        }
    }
    workgroupBarrier();
    @unroll for (var k = 0u; k < ITEMS; k++) {
        @unroll for (var word = 0u; word < input::WORDS; word++) {
            elements[k][word] = atomicLoad(&stage[word * TILE + (strip[k] & ORIGIN_MASK)]);
        }
    }
    workgroupBarrier();
}

fn stage_fold(slot: u32, folded: user::T) {
    var words = user::T_pack(folded);
    if slot < slot_count() {
        @unroll for (var word = 0u; word < user::T_WORDS; word++) {
            atomicStore(&stage[word * MOST_SLOTS + slot], words[word]);
        }
    }
}

// A slot past the last repeats that, so that the monoid sees no stale words.
fn staged_fold(slot: u32) -> user::T {
    var words: array<u32, user::T_WORDS>;
    @unroll for (var word = 0u; word < user::T_WORDS; word++) {
        words[word] = atomicLoad(&stage[word * MOST_SLOTS + min(slot, slot_count() - 1u)]);
    }
    return user::T_unpack(words);
}

// Leaves in the stage the tile's fold for each slot.
fn fold_runs() {
    @unroll for (var k = 0u; k < OWNED; k++) {
        stage_fold(k * THREADS + thread, user::identity());
    }
    workgroupBarrier();
    var open = monoid::identity();
    @unroll for (var k = 0u; k < ITEMS; k++) {
        open.value = user::combine(open.value, user::lift(user::In_unpack(elements[k]), 0u));
        if (strip[k] ^ strip[k + 1u]) > ORIGIN_MASK {
            stage_fold(number_of(strip[k]), open.value);
            open = monoid::T(1u, user::identity());
        }
    }
    // The strip's first run may have begun in earlier ones.
    let before = workgroup_scan(open).before.value;
    if open.heads != 0u && number_of(strip[0]) < slot_count() {
        let slot = number_of(strip[0]);
        stage_fold(slot, user::combine(before, staged_fold(slot)));
    }
    workgroupBarrier();
}

fn work(piece: u32) {
    prepare_to_agree();
    let span = from_first_thread(find_piece(piece));
    if span.x == NONE {
        return;
    }
    @unroll for (var k = 0u; k < OWNED; k++) {
        folds[k] = user::identity();
    }
    if span.x < span.y {
        request_keys(span.x, span.y);
    }
    var has_strays = false;
    @rolled for (var first = span.x; first < span.y; first += TILE) {
        has_strays |= sort_tile(first, span.y);
        carry_elements();
        fold_runs();
        @unroll for (var k = 0u; k < OWNED; k++) {
            if k * THREADS < slot_count() {
                folds[k] = user::combine(folds[k], staged_fold(k * THREADS + thread));
            }
        }
        workgroupBarrier();
    }

    @unroll for (var k = 0u; k < OWNED; k++) {
        if k * THREADS + thread < slot_count() {
            tables::store(cell_of(piece, k * THREADS + thread), user::T_pack(folds[k]));
        }
    }
    if has_strays && status::is_bound() {
        status::store(0u, status::load(0u) | OUT_OF_RANGE);
    }
}
