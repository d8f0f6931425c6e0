// The entry point of every kernel. `work(group)` is what one workgroup does.
//
// A grid too long for one dimension is rounded up to a rectangle, and one whose count is on the GPU
// may be sized for more: `work` must ignore the workgroups that it has no use for.
param work;

import plan::{GUARDS_LOOPS, SCRAMBLED_THREADS};
import kernel::basics::{THREADS, join, read_count, recorded_count};

// Older releases of lavapipe give an invocation 65,535 trips for all its loops together, and after
// that run each loop once. One more loop shows whether that has happened.
fn guard_loops() {
    // No compiler knows this number, so none can unroll the loop.
    let wanted = 4u + recorded_count() % 2u;
    var trips = 0u;
    @rolled for (; trips < wanted; trips++) {}
    if trips < wanted {
        plan::raise_alarm();
    }
}

@compute @workgroup_size(THREADS)
fn main(
    @builtin(local_invocation_index) index: u32,
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
) {
    // Tests deal the threads' parts out in another order, which must change no result.
    join(select(index, (index * 7919u + group.x + 1u) % THREADS, SCRAMBLED_THREADS));
    @if(plan::READS_COUNT) read_count(group.y * groups.x + group.x);
    work(group.y * groups.x + group.x);
    @if(GUARDS_LOOPS) guard_loops();
}
