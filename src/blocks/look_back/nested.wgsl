// Lets a running sum of floats never fall, stand still at a zero, and have each exclusive result
// equal to the inclusive one before it.
//
// What lies before an element comes in layers: the earlier items of its strip, the earlier strips
// of its team, the earlier teams of its tile, and the earlier siblings on each level of the tree.
// Each layer is summed from the left, and the layers are added to the element from the inside out.
// The total of any part then has the bits of its last result, so the step from one part to the next
// is one rounded addition, like any other step.
param monoid;

import plan::{LEVELS, RADIX_BITS, TEAM};
import kernel::basics::thread;
import monoid::{T, combine, identity, T_pack, T_unpack};
import monoid::pinned::pinned_word;
import collectives::workgroup(monoid)::{cells, Scanned, workgroup_scan};

const RADIX = 1u << RADIX_BITS;

var<private> in_team: T;
var<private> earlier_teams: T;
var<workgroup> level_totals: array<T, LEVELS>; // The highest first.

fn operand_at(first: u32, digit: u32) -> T {
    if RADIX % TEAM == 0u {
        return cells[first / TEAM + digit / TEAM][digit % TEAM];
    }
    return cells[(first + digit) / TEAM][(first + digit) % TEAM];
}

// The look-back's last call on level 0 is for its own tile, and its last above that is for the
// prefix. So it leaves the right layers behind.
fn scan_level(level: u32, term: T) -> Scanned {
    if level == 0u {
        let scanned = workgroup_scan(term);
        in_team = cells[thread / TEAM][thread % TEAM];
        earlier_teams = cells[thread / TEAM][TEAM];
        return scanned;
    }
    cells[thread / TEAM][thread % TEAM] = term;
    workgroupBarrier();
    if thread < LEVELS {
        var folded = identity();
        @unroll for (var digit = 0u; digit < RADIX; digit++) {
            var words = T_pack(combine(folded, operand_at(thread * RADIX, digit)));
            words[0] = pinned_word(words[0]);
            folded = T_unpack(words);
        }
        level_totals[thread] = folded;
    }
    workgroupBarrier();
    return Scanned(identity(), level_totals[LEVELS - level]);
}
