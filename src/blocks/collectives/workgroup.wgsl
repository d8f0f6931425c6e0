// Reduce and scan across a workgroup, for any monoid, in the order of local_invocation_index. The
// whole workgroup must call them together.
//
// Threads form teams of TEAM. One thread scans each team's values, and then one scans the teams'
// totals. That is two `combine`s for each thread where shuffles would take a dozen, and it assumes
// nothing about subgroups. It also stays fast inside loops, where a driver that cannot prove the
// control flow uniform wraps every subgroup operation in costly checks.
param monoid;

import plan::TEAM;
import kernel::basics::{THREADS, thread};
import monoid::{T, combine, identity};

struct Scanned {
    before: T, // The fold of the earlier invocations' values.
    total: T,  // The fold of all.
}

const TEAMS = (THREADS + TEAM - 1u) / TEAM;

// A team has a cell for each thread and one for itself, which also puts teams in different banks.
var<workgroup> cells: array<array<T, TEAM + 1u>, TEAMS>;
var<workgroup> workgroup_total: T;

// Leaves in each thread's cell the fold of its earlier team-mates, and in a team's its total.
fn scan_teams(value: T) {
    cells[thread / TEAM][thread % TEAM] = value;
    workgroupBarrier();
    if thread < TEAMS {
        var folded = identity();
        @unroll for (var member = 0u; member < TEAM; member++) {
            if THREADS % TEAM == 0u || thread * TEAM + member < THREADS {
                let next = cells[thread][member];
                cells[thread][member] = folded;
                folded = combine(folded, next);
            }
        }
        cells[thread][TEAM] = folded;
    }
    workgroupBarrier();
}

fn workgroup_scan(value: T) -> Scanned {
    scan_teams(value);
    if thread == 0u {
        var folded = identity();
        @unroll for (var team = 0u; team < TEAMS; team++) {
            let next = cells[team][TEAM];
            cells[team][TEAM] = folded;
            folded = combine(folded, next);
        }
        workgroup_total = folded;
    }
    workgroupBarrier();
    // The next call writes only this thread's own cell before its first barrier.
    let team = thread / TEAM;
    return Scanned(combine(cells[team][TEAM], cells[team][thread % TEAM]), workgroup_total);
}

fn workgroup_reduce(value: T) -> T { return workgroup_scan(value).total; }
