// One more task, where kernels have kernel/loop_guard. If the alarm in `source` was raised, it
// tells the job and its caller. It also clears what the job keeps, which a run with its loops cut
// may have left half written.
const REPORT = 3u;

fn run_or_report(group: u32) {
    if args.task != REPORT {
        run(group);
    } else if source_load(0u) != 0u {
        clear(group);
        if thread == 0u && destination_is_bound() {
            destination_store(0u, 1u);
        }
        if thread == 0u && status_is_bound() {
            status_store(0u, status_load(0u) | LOOP_LIMIT);
        }
    }
}
