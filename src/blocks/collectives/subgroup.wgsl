// Reduce and scan across a subgroup by shuffles, for any monoid. They need no barrier. Nothing
// promises that a subgroup is full, so they fold whichever lanes are active, in order.
param monoid;

import plan::MAX_LANES;
import monoid::{T, T_WORDS, combine, identity, T_pack, T_unpack};
import collectives::workgroup(monoid)::Scanned;

fn count_lanes(mask: vec4u) -> u32 {
    let counts = countOneBits(mask);
    return counts.x + counts.y + counts.z + counts.w;
}

// The ballot of lanes 0 to count - 1.
fn first_lanes(count: u32) -> vec4u {
    let starts = vec4u(0u, 32u, 64u, 96u);
    let bits = max(vec4u(count), starts) - starts;
    return select((vec4u(1u) << (bits & vec4u(31u))) - 1u, vec4u(~0u), bits >= vec4u(32u));
}

fn subgroup_width() -> u32 { return count_lanes(subgroupBallot(true)); }

// This invocation's place among the active lanes.
fn subgroup_lane() -> u32 { return subgroupExclusiveAdd(1u); }

// The value of the active lane that has `rank` others before it.
fn shuffle(value: T, mask: vec4u, rank: u32) -> T {
    var lane = rank;
    if any(mask != first_lanes(count_lanes(mask))) {
        while count_lanes(mask & first_lanes(lane + 1u)) <= rank {
            lane++;
        }
    }
    var words = T_pack(value);
    @unroll for (var word = 0u; word < T_WORDS; word++) {
        words[word] = subgroupShuffle(words[word], lane);
    }
    return T_unpack(words);
}

// Kogge and Stone (1973).
fn subgroup_scan(value: T) -> Scanned {
    let mask = subgroupBallot(true);
    let width = count_lanes(mask);
    let rank = subgroup_lane();
    var through = value;
    for (var reach = 1u; reach < MAX_LANES; reach *= 2u) {
        let earlier = shuffle(through, mask, rank - min(reach, rank));
        if rank >= reach {
            through = combine(earlier, through);
        }
    }
    var scanned = Scanned(
        shuffle(through, mask, rank - min(1u, rank)), shuffle(through, mask, width - 1u));
    if rank == 0u {
        scanned.before = identity();
    }
    return scanned;
}

fn subgroup_reduce(value: T) -> T { return subgroup_scan(value).total; }
