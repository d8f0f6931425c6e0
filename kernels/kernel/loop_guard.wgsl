// Finds out whether the driver has cut loops short. Older releases of lavapipe give an invocation
// 65,535 trips for all its loops together, and after that run each loop once. The planner declares
// `raise_alarm`.
fn run_guarded(group: u32) {
    run(group);

    // No compiler knows this number, so none can unroll the loop.
    let wanted = 4u + recorded_count() % 2u;
    var trips = 0u;
    @rolled for (; trips < wanted; trips++) {}
    if trips < wanted {
        raise_alarm();
    }
}
