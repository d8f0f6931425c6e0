// What pfx_collectives gives to the caller's own kernels.
import kernel::basics::join;
import collectives::workgroup(monoid = user)::{Scanned, workgroup_reduce, workgroup_scan};
@if(plan::HAS_SUBGROUPS) import collectives::subgroup(monoid = user) as lanes;
@else import collectives::no_subgroup(monoid = user) as lanes;
import lanes::{subgroup_lane, subgroup_reduce, subgroup_scan, subgroup_width};

alias T = user::T;

fn identity() -> T { return user::identity(); }
fn combine(left: T, right: T) -> T { return user::combine(left, right); }
