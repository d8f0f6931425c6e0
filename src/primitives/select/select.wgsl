// Stable select and partition in one pass: a scan of the number of marks tells each tile where its
// elements go.
import plan::{BY_FLAGS, INDICES, OUT_BITS, PARTITIONS, count_out};
import kernel::basics::{NONE, element_count, thread};
import tile::tile::{TILE, strip_start, tile_count};
import marks::masks::live_items;
import marks::ranks::{is_last_tile, rank_tile, Ranks};
import look_back::look_back(monoid = count, tile_count, fetch_strip, fold_strip)::{
    claim_tile, look_back,
};
import monoid::count;
@if(!BY_FLAGS || !INDICES) import tile::reader(view = plan::input, BITS = plan::IN_BITS) as input;
@if(BY_FLAGS) import marks::flags::find_marks;
@else import marks::predicate(input)::find_marks;
import marks::drain(view = plan::output, BITS = OUT_BITS)::{drain as drain_selected};
import marks::drain(view = plan::rejected, BITS = OUT_BITS)::{drain as drain_rejected};
import marks::compact(WORDS, element_at = selected_element, drain = drain_selected) as selected;
import marks::compact(WORDS, element_at = selected_element, drain = drain_rejected) as rejected;

const WORDS = (OUT_BITS + 31u) / 32u;

fn selected_element(tile: u32, item: u32) -> array<u32, WORDS> {
    @if(INDICES) return array<u32, WORDS>(args.first_index + strip_start(tile) + item);
    @else return input::item(item);
}

var<private> own_marks: u32;

fn fetch_strip(tile: u32) { own_marks = find_marks(tile); }
fn fold_strip(tile: u32) -> u32 { return countOneBits(own_marks); }

fn work(group: u32) {
    let tile = claim_tile(group);
    if tile == NONE {
        return;
    }
    let scanned = look_back(tile);
    let ranks = rank_tile(scanned.before, scanned.total);

    @if(BY_FLAGS && !INDICES) input::fetch(tile, element_count()); // A predicate has done so.
    selected::compact(tile, own_marks, scanned.before, ranks);
    if PARTITIONS {
        let end = min(element_count(), (tile + 1u) * TILE);
        rejected::compact(tile, live_items(tile) & ~own_marks, strip_start(tile) - scanned.before,
                          Ranks(tile * TILE - ranks.first, end - ranks.end));
    }
    if thread == 0u && is_last_tile(tile) {
        count_out::store(0u, scanned.total);
    }
}
