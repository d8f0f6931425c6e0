// Writes the outputs of one tile of expand::path. The tile's owners mark their steps in a mask, and
// an output's owner is then the number of marks before its own step.
//
// Offsets that decrease are reported, and no value of one can lead outside a buffer.
import plan::{BATCH, BY_OFFSETS, FINISHES, OUT_BITS, RANKS, SHORT, TILE, cuts};
import kernel::basics::{THREADS, element_count, second_extent, thread};
import collectives::agree::from_first_thread;
import collectives::workgroup(monoid = count)::workgroup_scan;
import monoid::count;
import elements::array(view = plan::output, BITS = OUT_BITS) as output;
@if(SHORT > 0u) import expand::cut::{find_cut, report};
import expand::path::{ends, output_count, outputs_before, step_of, tile_count};

// A word of the mask for each thread, and then the same with the number of owners before it.
var<workgroup> marks: array<atomic<u32>, THREADS>;
var<workgroup> words: array<vec2u, THREADS>;

var<workgroup> own_cuts: array<u32, 2>;

fn report_bad_offsets() {
    if plan::status::is_bound() {
        plan::status::store(0u, plan::status::load(0u) | plan::BAD_OFFSETS);
    }
}

// Marks the owners from `owners.x` to before `owners.y`.
fn mark_owners(tile: u32, owners: vec2u, outputs: u32) {
    let end = clamp(owners.y, owners.x, owners.x + TILE);
    var is_bad = end != owners.y;
    @rolled for (var first = owners.x + thread; first < end; first += BATCH * THREADS) {
        var steps: array<u32, BATCH>;
        @unroll for (var k = 0u; k < BATCH; k++) {
            let owner = min(first + k * THREADS, end - 1u);
            steps[k] = step_of(owner, outputs) - tile * TILE;
            @if(BY_OFFSETS) is_bad |= ends::load(owner + 1u) < ends::load(owner);
        }
        @unroll for (var k = 0u; k < BATCH; k++) {
            if (first + k * THREADS < end) & (steps[k] < TILE) {
                atomicOr(&marks[steps[k] / 32u], 1u << (steps[k] % 32u));
            }
        }
    }
    @if(BY_OFFSETS) if is_bad {
        report_bad_offsets();
    }
}

fn write_output(owner: u32, rank: u32, index: u32) {
    @if(FINISHES) output::store(index, user::Out_pack(user::finish(owner, rank, index)));
    @else output::store(index, array(owner));
    @if(RANKS) plan::ranks::store(index, rank);
}

// THREADS is a multiple of 32, so a thread has the same bit in each of its words.
fn write_outputs(tile: u32, outputs: u32) {
    let count = element_count();
    let bit = 1u << (thread % 32u);
    @rolled for (var turn = 0u; turn < 32u; turn += BATCH) {
        var found: array<vec3u, BATCH>;
        var is_output: array<bool, BATCH>;
        @unroll for (var k = 0u; k < BATCH; k++) {
            let word = words[(turn + k) * (THREADS / 32u) + thread / 32u];
            let owner = word.y + countOneBits(word.x & (bit - 1u));
            let index = tile * TILE + (turn + k) * THREADS + thread - owner;
            is_output[k] = ((word.x & bit) == 0u) & (owner < count) & (index < outputs);
            found[k] = vec3u(owner, index - outputs_before(min(owner, count)), index);
        }
        @unroll for (var k = 0u; k < BATCH; k++) {
            if is_output[k] {
                write_output(found[k].x, found[k].y, found[k].z);
            }
        }
    }
}

// A short path has no dispatch for its cuts.
fn cut_before(tile: u32) -> u32 {
    @if(SHORT > 0u) if max(element_count(), second_extent()) < SHORT {
        if tile == 0u {
            report(output_count());
        }
        return find_cut(tile, output_count());
    }
    return cuts::load(tile);
}

fn work(group: u32) {
    let tile = min(group, (element_count() + second_extent()) / TILE);
    if thread < 2u {
        own_cuts[thread] = cut_before(tile + thread);
    }
    atomicStore(&marks[thread], 0u);
    let outputs = from_first_thread(vec2u(output_count())).x;
    if group >= tile_count(outputs) {
        return;
    }
    let owners = vec2u(own_cuts[0], own_cuts[1]);
    mark_owners(tile, owners, outputs);
    workgroupBarrier();
    let marked = atomicLoad(&marks[thread]);
    words[thread] = vec2u(marked, owners.x + workgroup_scan(countOneBits(marked)).before);
    workgroupBarrier();
    write_outputs(tile, outputs);
}
