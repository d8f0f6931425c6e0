// Each thread gathers GROUPS groups of 16 bytes, and stores them whole. All its indices are in
// flight together, and then all its units. Where an index is past the table, or an earlier pass has
// served it, the old contents are stored again.
import plan::{GROUPS, UNIT_BITS};
import kernel::basics::{THREADS, divide_up, thread};
import indexed::indices::{index_of, is_in_table, report_bad_index, table_unit, unit_count};
import indexed::passes::{find_window, is_idle, is_in};
import indexed::units(view = plan::input) as table;
import elements::groups(view = plan::output, BITS = UNIT_BITS) as output;

const GROUP = output::GROUP;
const TILE = THREADS * GROUPS * GROUP;

// `kept` has a bit for each unit that must stay as it is.
fn merge(gathered: vec4u, old: vec4u, kept: u32) -> vec4u {
    var mask = vec4u();
    @unroll for (var item = 0u; item < GROUP; item++) {
        let filled = output::with_item(mask, item, output::item(vec4u(~0u), item));
        mask = select(mask, filled, extractBits(kept, item, 1u) != 0u);
    }
    return (gathered & ~mask) | (old & mask);
}

fn store(at: u32, gathered: vec4u, kept: u32) {
    var merged = gathered;
    if at < output::whole_groups(unit_count()) {
        if kept != 0u {
            merged = merge(gathered, output::load(at), kept);
        }
        output::store(at, merged);
    } else {
        merged = merge(gathered, output::load_ragged(at, unit_count()), kept);
        output::store_ragged(at, merged, unit_count());
    }
}

fn work(group: u32) {
    if group >= divide_up(unit_count(), TILE) {
        return;
    }
    let window = find_window();
    if is_idle(window) {
        return;
    }
    let first = group * THREADS * GROUPS + thread;
    var indices: array<u32, GROUPS * GROUP>;
    @unroll for (var k = 0u; k < GROUPS * GROUP; k++) {
        indices[k] = index_of((first + k / GROUP * THREADS) * GROUP + k % GROUP);
    }
    var gathered: array<vec4u, GROUPS>;
    var kept: array<u32, GROUPS>;
    var has_bad = false;
    @unroll for (var k = 0u; k < GROUPS * GROUP; k++) {
        let index = indices[k];
        let unit = table_unit(select(0u, index, is_in(window, index)),
                              (first + k / GROUP * THREADS) * GROUP + k % GROUP);
        gathered[k / GROUP] = output::with_item(gathered[k / GROUP], k % GROUP, table::load(unit));
        // The first pass need not keep what a later one will replace.
        let is_kept = select(!is_in(window, index), !is_in_table(index), args.turn == 0u);
        kept[k / GROUP] |= u32(is_kept) << (k % GROUP);
        has_bad |= !is_in_table(index);
    }
    @unroll for (var k = 0u; k < GROUPS; k++) {
        store(first + k * THREADS, gathered[k], kept[k]);
    }
    if has_bad {
        report_bad_index();
    }
}
