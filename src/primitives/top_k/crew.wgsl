// A crew is the threads that share one line: a power of two of them, from LEAST_CREW up to the
// whole workgroup. All the crews of a workgroup keep its barriers together.
import plan::LEAST_CREW;
import kernel::basics::{THREADS, highest_bit, thread};
import collectives::workgroup(monoid = self)::workgroup_scan;

const MOST_CREWS = THREADS / LEAST_CREW;

fn crew_bits() -> u32 { return select(args.crew_bits, highest_bit(THREADS), MOST_CREWS == 1u); }
fn crew_size() -> u32 { return 1u << crew_bits(); }
fn crew() -> u32 { return select(thread >> crew_bits(), 0u, MOST_CREWS == 1u); }
fn member() -> u32 { return thread & (crew_size() - 1u); }

// Where the crew's share starts, in an array of this length for the workgroup.
fn share_of(length: u32) -> u32 { return (crew() << crew_bits()) * (length / THREADS); }

// Sums that start afresh at a value with this bit.
const FRESH = 0x80000000u;
alias T = u32;
fn identity() -> T { return 0u; }
fn combine(left: T, right: T) -> T { return select(left + right, right, right >= FRESH); }

// The sum of the earlier members' values. Has barriers.
fn sum_before(value: u32) -> u32 {
    let before = workgroup_scan(select(value, value | FRESH, member() == 0u)).before;
    return select(before & ~FRESH, 0u, member() == 0u);
}
