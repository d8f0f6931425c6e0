// The subgroup collectives on a device that has no subgroups: a team stands in for one. They use
// barriers, so the whole workgroup must call them together.
param monoid;

import plan::TEAM;
import kernel::basics::{THREADS, thread};
import monoid::T;
import collectives::workgroup(monoid)::{cells, scan_teams, Scanned};

fn subgroup_width() -> u32 { return min(TEAM, THREADS - thread / TEAM * TEAM); }
fn subgroup_lane() -> u32 { return thread % TEAM; }

fn subgroup_scan(value: T) -> Scanned {
    scan_teams(value);
    return Scanned(cells[thread / TEAM][thread % TEAM], cells[thread / TEAM][TEAM]);
}

fn subgroup_reduce(value: T) -> T { return subgroup_scan(value).total; }
