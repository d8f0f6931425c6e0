// The small tasks between a sort's large dispatches. They are one kernel because each kernel costs
// a compilation.
import plan::{BY_LINES, ESTIMATES, MAX_GROUPS, STATE_TOTALS, state};
import kernel::basics::{THREADS, divide_up, element_count, thread};
import collectives::agree::from_first_thread;
import sort::digits::DIGITS;
import sort::orders::order_line;
import sort::recount::is_needless;
import sort::state::{ESTIMATE, LINE_COUNT, unit};
@if(ESTIMATES) import sort::bounds::find_bounds;
@if(ESTIMATES) import sort::sample::sample_keys;

const OPEN = 0u;
const ORDER = 1u;

fn units() -> u32 { return divide_up(element_count(), args.unit_keys); }

// Four units to each.
fn sharing_groups() -> u32 { return clamp(divide_up(units(), 4u), 1u, MAX_GROUPS); }

// Clears the state, or only its head for lines. One more workgroup takes the sample meanwhile.
fn open(group: u32) {
    let samplers = u32(ESTIMATES && args.places >= plan::SAMPLED_PLACES);
    let groups = select(sharing_groups(), 1u, BY_LINES);
    if group < samplers {
        @if(ESTIMATES) sample_keys();
    } else if group - samplers < groups {
        let end = unit(select(units(), 0u, BY_LINES));
        let first = (group - samplers) * THREADS + thread;
        @rolled for (var word = first; word < end; word += groups * THREADS) {
            if samplers == 0u || word < ESTIMATE || word >= STATE_TOTALS {
                atomicStore(&state[word], 0u);
            }
        }
    }
}

fn order(group: u32) {
    if is_needless() {
        return;
    }
    var lines = 1u;
    @if(BY_LINES) lines = min(from_first_thread(vec2u(atomicLoad(&state[LINE_COUNT]))).x, units());
    let groups = sharing_groups();
    @rolled for (var line = group; line < lines && group < groups; line += groups) {
        order_line(line);
    }
}

fn work(group: u32) {
    if args.task == OPEN {
        open(group);
    } else if args.task == ORDER {
        order(group);
    } else if group < DIGITS {
        @if(ESTIMATES) find_bounds(group);
    }
}
