// One pass of the radix sort. A workgroup sorts a tile by one digit, learns from earlier tiles
// where each digit's keys go, and stores those of one digit side by side.
import plan::{
    BY_LINES, DISCARDS_KEYS, ESTIMATES, HAS_VALUES, KEY_BITS, KEYS_ARE_TAGS, MAX_TILES, VALUE_BITS,
    state,
};
import kernel::basics::{NONE, THREADS, divide_up, element_count, thread};
import collectives::agree::{from_first_thread, prepare_to_agree};
import workgroup_sort::rows::{ITEMS, TILE, position};
import sort::arrays::{key_source, value_destination, value_source};
import sort::digits::{DIGITS, HIGH_PLACE, Place, digit_at};
import sort::estimate::{MAY_CURVE, fetch_estimate, place_at, stored_cell};
import sort::lines::{Line, index_in, line_of, listed_tiles, safe_index_in};
import sort::look_back::{look_back, publish_counts, turn};
import sort::rank::{
    OWNED, clear_counters, count_digits, digit_offsets, owned_digit, owns_digits, sort_tags,
    sorted_bits, tags,
};
import sort::state::{
    BEGINS, COPIES, ENDS, FOOLED, IF_FOOLED, ODD_TURN, PLACE_MASK, SORTS, pass_orders, pass_ticket,
};
import sort::items(BITS = KEY_BITS) as keys;
import sort::items(BITS = VALUE_BITS) as values;
import sort::scatter(store = store_value)::{store_all as store_values};
@if(KEY_BITS < 32u) import sort::store_narrow_keys(destination)::{stage_keys, store_keys};
@else import sort::store_keys(destination)::{stage_keys, store_keys};

// Of a curved estimate, for this thread's digits.
var<private> own_cells: array<u32, OWNED>;

// With no source, the values are the keys' indices.
fn load_values(line: Line, first: u32, size: u32) {
    if plan::value_source::is_bound() {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let nth = first + min(position(k), size - 1u);
            values::items[k] = value_source::get(index_in(line, nth));
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            let nth = first + position(k);
            values::items[k] = vec2u(select(nth, index_in(line, nth), plan::INDEXES_ARRAY));
        }
    }
}

// For a place where all keys have one digit: the tags of a tile that is sorted already.
fn keep_order(first: u32) {
    @unroll for (var k = 0u; k < ITEMS; k++) {
        tags[k] = select(position(k), keys::items[k].x, KEYS_ARE_TAGS);
    }
    @rolled for (var digit = thread; digit < DIGITS; digit += THREADS) {
        atomicStore(&digit_offsets[digit], first);
    }
}

fn destination(k: u32, line: Line, place: Place) -> u32 {
    let digit = select(tags[k] >> 16u, digit_at(vec2u(tags[k]), place), KEYS_ARE_TAGS);
    return safe_index_in(line, atomicLoad(&digit_offsets[digit]) + position(k));
}

fn store_value(k: u32, line: Line, place: Place) {
    value_destination::set(destination(k, line, place), values::sorted(k));
}

// Tiles go out in order to workgroups that are running, so only those can be late.
fn claim_tile(wanted: bool) -> u32 {
    var tile = NONE;
    if thread == 0u && wanted {
        tile = atomicAdd(&state[pass_ticket(args.pass_index)], 1u);
    }
    return tile;
}

fn read_orders() -> u32 {
    let orders = atomicLoad(&state[pass_orders(args.pass_index)]);
    let is_spared = ESTIMATES && atomicLoad(&state[FOOLED]) == 0u;
    return select(orders, 0u, is_spared && (orders & IF_FOOLED) != 0u);
}

fn request_keys(line: Line, tile: u32) {
    let first = (tile - line.first_tile) * TILE;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        keys::items[k] =
            key_source::request(index_in(line, min(first + position(k), line.length - 1u)));
    }
}

struct Job { orders: u32, tiles: u32 }

// The line of the tile whose keys have been requested.
var<private> next_line: Line;

// Gives the next tile, whose keys are by then on their way.
fn sort_tile(tile: u32, job: Job, wants_more: bool) -> u32 {
    let line = next_line;
    let first = (tile - line.first_tile) * TILE;
    let size = min(line.length - first, TILE);
    let place = place_at(job.orders & PLACE_MASK);
    let sorts = (job.orders & SORTS) != 0u;
    let keeps_keys = !DISCARDS_KEYS || (job.orders & ENDS) == 0u;

    // Sort the tile, publishing its counts as soon as they are known.
    @unroll for (var k = 0u; k < ITEMS; k++) {
        keys::items[k] = key_source::pick(keys::items[k], index_in(line, thread));
    }
    var claim: u32;
    if sorts {
        count_digits(place, size);
        publish_counts(tile);
        claim = claim_tile(wants_more);
        sort_tags(place, size, (job.orders & BEGINS) != 0u);
    } else {
        claim = claim_tile(wants_more);
        keep_order(first);
    }
    if keeps_keys {
        stage_keys();
    }

    // The values load during the look-back, and the next keys during the stores. Any sooner, and
    // they would hold up the look-back's own loads.
    let next = from_first_thread(vec2u(claim)).x;
    next_line = line_of(min(next, job.tiles - 1u));
    if HAS_VALUES {
        load_values(line, first, size);
    }
    if sorts {
        look_back(line, tile, job.orders & PLACE_MASK, place);
    }
    if next < job.tiles {
        request_keys(next_line, next);
    }
    workgroupBarrier();

    if keeps_keys {
        store_keys(line, place, size);
    }
    if HAS_VALUES {
        workgroupBarrier();
        values::deposit();
        workgroupBarrier();
        store_values(line, place, size);
    }
    return next;
}

// A large tile takes all of a multiprocessor's workgroup memory, so no other workgroup is there to
// hide this one's waits. It stays for tile after tile instead, and loads each ahead of time.
fn work(group: u32) {
    prepare_to_agree();
    fetch_estimate();
    var tiles = divide_up(element_count(), TILE);
    @if(BY_LINES) tiles = from_first_thread(vec2u(listed_tiles())).x;
    let orders = read_orders();
    var wants_tile = tiles != 0u;
    // A pass after those by bucket is mostly idle, and finds that out sooner if it claims no tile.
    @if(ESTIMATES) if args.follows_buckets != 0u {
        wants_tile &= orders != 0u;
    }
    let start = from_first_thread(vec2u(claim_tile(wants_tile), orders));
    var tile = start.x;
    let job = Job(start.y, tiles);
    if (job.orders & (SORTS | COPIES)) == 0u || tile >= tiles {
        return;
    }
    turn = job.orders & ODD_TURN;
    sorted_bits = select(~0u, 0xffff0000u, ESTIMATES && (job.orders & PLACE_MASK) == HIGH_PLACE);
    next_line = line_of(tile);
    request_keys(next_line, tile);
    @if(MAY_CURVE) @unroll for (var k = 0u; k < OWNED; k++) {
        own_cells[k] = stored_cell(owned_digit(k) % DIGITS);
    }
    @rolled for (var taken = 1u; tile < tiles; taken++) {
        clear_counters();
        @if(MAY_CURVE) @unroll for (var k = 0u; k < OWNED; k++) {
            if owns_digits() {
                atomicStore(&digit_offsets[owned_digit(k)], own_cells[k]);
            }
        }
        workgroupBarrier();
        tile = sort_tile(tile, job, taken < MAX_TILES);
        workgroupBarrier();
    }
}
