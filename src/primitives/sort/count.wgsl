// The count of a short sort. If that is on the GPU, its kernels may read it for themselves, which
// spares the job a dispatch.
import plan::{COUNT_CLAMPED, count_in, status};
import kernel::basics::{element_count, thread};

fn settle_count(group: u32) -> u32 {
    var asked = element_count();
    if count_in::is_bound() {
        asked = count_in::load(0u);
    }
    if group == 0u && thread == 0u && status::is_bound() {
        status::store(0u, select(0u, COUNT_CLAMPED, asked > element_count()));
    }
    return min(asked, element_count());
}
