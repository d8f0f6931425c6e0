// What every kernel has. It defines `run`, and the planner declares `args`, `control` and views.
const NONE = 0xffffffffu;

// A grid too long for one dimension is rounded up to a rectangle, and one whose count is on the
// GPU may be sized for more: `run` must ignore the workgroups that it has no use for.
@compute @workgroup_size(THREADS)
fn main(
    @builtin(local_invocation_index) index: u32,
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
) {
    // Tests deal the threads' parts out in another order, which must change no result.
    join(select(index, (index * 7919u + group.x + 1u) % THREADS, SCRAMBLED_THREADS));
    NAME(group.y * groups.x + group.x);
}

fn element_count() -> u32 {
    let recorded = recorded_count();
    if recorded == NONE {
        return control.x;
    }
    return recorded;
}

fn divide_up(value: u32, divisor: u32) -> u32 {
    return value / divisor + u32(value % divisor != 0u);
}

// Split so that nothing overflows before the result does.
fn words_of(elements: u32, bits: u32) -> u32 {
    return elements / 32u * bits + divide_up(elements % 32u * bits, 32u);
}
