// Some drivers report one subgroup width and run another. This writes 0 if a ballot, a sum and a
// shuffle agree on a width that the device reported, and otherwise the width that it saw.
import plan::{MAX_WIDTH, MIN_WIDTH};
import kernel::basics::{THREADS, thread};

@group(0) @binding(1) var<storage, read_write> verdict: u32;

var<workgroup> wrong_width: atomic<u32>;

@compute @workgroup_size(THREADS)
fn main(
    @builtin(local_invocation_index) thread: u32,
    @builtin(subgroup_invocation_id) lane: u32,
    @builtin(subgroup_size) size: u32,
) {
    if thread == 0u {
        atomicStore(&wrong_width, 0u);
    }
    workgroupBarrier();
    let width = subgroupAdd(1u);
    let voters = dot(countOneBits(subgroupBallot(true)), vec4u(1u));
    let opposite = subgroupShuffle(lane, size - 1u - lane);
    if width != size || voters != size || size < MIN_WIDTH || size > MAX_WIDTH ||
        opposite != size - 1u - lane {
        atomicMax(&wrong_width, max(width, 1u));
    }
    workgroupBarrier();
    if thread == 0u {
        verdict = atomicLoad(&wrong_width);
    }
}
