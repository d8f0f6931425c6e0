// Sorts each RUN keys stably, in workgroup memory. A thread sorts a strip of ITEMS in registers,
// and then runs are merged in pairs until one is left. Values stay where they are until the end,
// while each key takes along its origin: the slot that it started in.
import plan::{INDICES, ITEMS, KEY_BITS, RUN, VALUE_BITS};
import kernel::basics::{THREADS, element_count, thread};
import order::order::{Key, precedes, select_key};
import merging::units::{IN_QUADS, KEY_UNITS, Unit, unit_of};
import elements::array(view = plan::values_in, BITS = min(VALUE_BITS, 32u)) as values_in;
import merge_sort::passes::pass_count;
import merge_sort::segments::{check_offsets, neighbours, segment_around};
import merging::stage::{SLOT_UNITS, begin_walk, cell_of, key_at, stage, take};
import merging::drain(view = plan::output, BITS = KEY_BITS, IN_QUADS, Source = Index,
                      unit_at = key_unit) as output;
import merging::drain(view = plan::spare, BITS = KEY_BITS, IN_QUADS, Source = Index,
                      unit_at = key_unit) as spare;
import merging::drain(view = plan::values_out, BITS = VALUE_BITS, IN_QUADS = false,
                      Source = Index, unit_at = value_word) as values_out;
import merging::drain(view = plan::spare_values, BITS = VALUE_BITS, IN_QUADS = false,
                      Source = Index, unit_at = value_word) as spare_values;

alias Index = u32;
const HAS_VALUES = VALUE_BITS > 0u;

var<workgroup> origins: array<u32, RUN>;
var<private> strip: array<Key, ITEMS>;
var<private> strip_origins: array<u32, ITEMS>;

fn load_strip(first: u32, size: u32) {
    var units: array<Unit, ITEMS * KEY_UNITS>;
    @unroll for (var k = 0u; k < ITEMS * KEY_UNITS; k++) {
        let unit = first * KEY_UNITS + min(k * THREADS + thread, size * KEY_UNITS - 1u);
        @if(IN_QUADS) units[k] = plan::input[unit];
        @else units[k] = plan::input::load(unit);
    }
    @unroll for (var k = 0u; k < ITEMS * KEY_UNITS; k++) {
        stage[cell_of(k * THREADS + thread)] = units[k];
    }
    workgroupBarrier();
    @unroll for (var k = 0u; k < ITEMS; k++) {
        strip_origins[k] = min(thread * ITEMS + k, size - 1u);
        strip[k] = key_at(strip_origins[k]);
    }
}

// A bit for each of the strip's keys that has the next one in its segment.
fn find_joined(first: u32, size: u32) -> u32 {
    let own = first + thread * ITEMS;
    let end = min(own + ITEMS, first + size);
    var joined = 0u;
    @rolled for (var key = own; key < end;) {
        let last = min(segment_around(key).y, end) - 1u;
        joined |= (1u << (last - own)) - (1u << (key - own));
        key = last + 1u;
    }
    return joined;
}

// Only neighbours change places, and never equal ones, so this is stable.
fn sort_strip(joined: u32) {
    @rolled for (var sweep = 0u; sweep < (ITEMS + 1u) / 2u; sweep++) {
        @unroll for (var pair = 0u; pair < ITEMS - 1u; pair++) {
            // ITEMS is odd, so these are the even places and then the odd ones.
            let k = 2u * pair - select(0u, ITEMS - 2u, 2u * pair >= ITEMS - 1u);
            let low = strip[k];
            let high = strip[k + 1u];
            let swaps = ((joined & (1u << k)) != 0u) & precedes(high, low);
            strip[k] = select_key(low, high, swaps);
            strip[k + 1u] = select_key(high, low, swaps);
            let both = vec2u(strip_origins[k], strip_origins[k + 1u]);
            strip_origins[k] = select(both.x, both.y, swaps);
            strip_origins[k + 1u] = select(both.y, both.x, swaps);
        }
    }
}

fn stage_strip() {
    workgroupBarrier();
    @unroll for (var k = 0u; k < ITEMS; k++) {
        @unroll for (var unit = 0u; unit < KEY_UNITS; unit++) {
            stage[(thread * ITEMS + k) * SLOT_UNITS + unit] = unit_of(strip[k], unit);
        }
        @if(HAS_VALUES) origins[thread * ITEMS + k] = strip_origins[k];
    }
    workgroupBarrier();
}

// Each run has the keys of `team` threads.
fn merge_strip(team: u32, first: u32, size: u32) {
    let member = thread & (2u * team - 1u);
    let slot = min((thread - member) * ITEMS, size);
    begin_walk(neighbours(first, slot, team * ITEMS, size), member * ITEMS);
    @unroll for (var k = 0u; k < ITEMS; k++) {
        let taken = take();
        strip[k] = taken.key;
        @if(HAS_VALUES) strip_origins[k] = origins[taken.slot];
    }
}

fn key_unit(first: Index, result: u32, unit: u32) -> Unit {
    return stage[result * SLOT_UNITS + unit];
}

fn value_word(first: Index, result: u32, word: u32) -> u32 {
    @if(INDICES) return first + origins[result] - segment_around(first + result).x;
    @else return values_in::load((first + origins[result]) * values_out::UNITS + word)[0];
}

fn work(group: u32) {
    let first = group * RUN;
    @if(plan::BY_OFFSETS) check_offsets(first, RUN);
    if first >= element_count() {
        return;
    }
    let size = min(element_count() - first, RUN);
    load_strip(first, size);
    sort_strip(find_joined(first, size));
    stage_strip();
    @rolled for (var team = 1u; team * ITEMS < size; team *= 2u) {
        merge_strip(team, first, size);
        stage_strip();
    }

    if pass_count() % 2u == 0u {
        output::drain(first, first, size);
        @if(HAS_VALUES) values_out::drain(first, first, size);
    } else {
        spare::drain(first, first, size);
        @if(HAS_VALUES) spare_values::drain(first, first, size);
    }
}
