// One pass of the radix sort. A workgroup sorts a tile by one digit, learns from earlier tiles
// where each digit's keys go, and stores those of one digit side by side.
import plan::{
    DISCARDS_KEYS, HAS_VALUES, KEY_BITS, KEYS_ARE_TAGS, MAX_TILES, VALUE_BITS, state,
};
import kernel::basics::{NONE, THREADS, divide_up, element_count, thread};
import collectives::agree::{from_first_thread, prepare_to_agree};
import sort::arrays::{key_source, value_destination, value_source};
import sortable::sortable::{sortable};
import sort::digits::{DIGITS, digit_at, Place, place_at};
import sort::look_back::{digit_offsets, look_back, publish_counts, turn};
import workgroup_sort::rows::{ITEMS, TILE, position};
import sort::rank::{clear_counters, count_digits, sort_tags, tags};
import sort::state::{
    COPIES, ENDS, IF_UNSETTLED, ODD_TURN, PLACE_MASK, SORTS, UNSETTLED, pass_orders, pass_ticket,
};
import sort::items(BITS = KEY_BITS) as keys;
import sort::items(BITS = VALUE_BITS) as values;
import sort::scatter(store = store_value)::{store_all as store_values};
@if(KEY_BITS < 32u) import sort::store_narrow_keys(destination)::{stage_keys, store_keys};
@else import sort::store_keys(destination)::{stage_keys, store_keys};

// With no source, the values are the keys' indices.
fn load_values(first: u32, size: u32) {
    if plan::value_source::is_bound() {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            values::items[k] = value_source::get(first + min(position(k), size - 1u));
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            values::items[k] = vec2u(first + position(k));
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

fn destination(k: u32, place: Place) -> u32 {
    let digit = select(tags[k] >> 16u, digit_at(sortable(vec2u(tags[k])), place), KEYS_ARE_TAGS);
    return atomicLoad(&digit_offsets[digit]) + position(k);
}

fn store_value(k: u32, place: Place) {
    value_destination::set(destination(k, place), values::sorted(k));
}

fn tile_count() -> u32 { return divide_up(element_count(), TILE); }
fn tile_size(tile: u32) -> u32 { return min(element_count() - tile * TILE, TILE); }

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
    let is_settled = KEY_BITS == 64u && atomicLoad(&state[UNSETTLED]) == 0u;
    return select(orders, 0u, is_settled && (orders & IF_UNSETTLED) != 0u);
}

fn request_keys(tile: u32) {
    let last = element_count() - 1u;
    @unroll for (var k = 0u; k < ITEMS; k++) {
        keys::items[k] = key_source::request(min(tile * TILE + position(k), last));
    }
}

// Its keys have been requested. Gives the next tile, whose keys are by then on their way.
fn sort_tile(tile: u32, orders: u32, wants_more: bool) -> u32 {
    let size = tile_size(tile);
    let place = place_at(orders & PLACE_MASK);
    let sorts = (orders & SORTS) != 0u;
    let keeps_keys = !DISCARDS_KEYS || (orders & ENDS) == 0u;

    // Sort the tile, publishing its counts as soon as they are known.
    @unroll for (var k = 0u; k < ITEMS; k++) {
        keys::items[k] = key_source::pick(keys::items[k], thread);
    }
    var claim: u32;
    if sorts {
        count_digits(place, size);
        publish_counts(tile);
        claim = claim_tile(wants_more);
        sort_tags(place, size);
    } else {
        claim = claim_tile(wants_more);
        keep_order(tile * TILE);
    }
    if keeps_keys {
        stage_keys();
    }

    // The values load during the look-back, and the next keys during the stores. Any sooner, and
    // they would hold up the look-back's own loads.
    let next = from_first_thread(vec2u(claim)).x;
    if HAS_VALUES {
        load_values(tile * TILE, size);
    }
    if sorts {
        look_back(tile, orders & PLACE_MASK);
    }
    if next < tile_count() {
        request_keys(next);
    }
    workgroupBarrier();

    if keeps_keys {
        store_keys(place, size);
    }
    if HAS_VALUES {
        workgroupBarrier();
        values::deposit();
        workgroupBarrier();
        store_values(place, size);
    }
    return next;
}

// A large tile takes all of a multiprocessor's workgroup memory, so no other workgroup is there to
// hide this one's waits. It stays for tile after tile instead, and loads each ahead of time.
fn work(group: u32) {
    prepare_to_agree();
    let start = from_first_thread(vec2u(claim_tile(true), read_orders()));
    var tile = start.x;
    let orders = start.y;
    if (orders & (SORTS | COPIES)) == 0u || tile >= tile_count() {
        return;
    }
    turn = orders & ODD_TURN;
    request_keys(tile);
    @rolled for (var taken = 1u; tile < tile_count(); taken++) {
        clear_counters();
        workgroupBarrier();
        tile = sort_tile(tile, orders, taken < MAX_TILES);
        workgroupBarrier();
    }
}
