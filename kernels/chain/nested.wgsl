// Lets a running sum of floats never fall, stand still at a zero, and have each exclusive result
// equal to the inclusive one before it.
//
// What lies before an element comes in layers: the earlier items of its run, the earlier runs of its
// team, the earlier teams of its tile, and the earlier siblings on each level of the chain. Each
// layer is summed from the left, and the layers are added to the element from the inside out. The
// total of any part then has the bits of its last result, so the step from one part to the next is
// one rounded addition, like any other step.
//
// The primitive supplies `sum_of(layer) -> user_T`, and `has_head(layer) -> bool`.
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
fn scan_node(node: Node, term: T) -> Scanned {
    if node.level == 0u {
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
    return Scanned(identity(), level_totals[LEVELS - node.level]);
}

// A run takes its layers a batch at a time, which bounds the registers that it needs.
const BATCH_ITEMS = min(ITEMS, 8u);
const BATCHES = (ITEMS + BATCH_ITEMS - 1u) / BATCH_ITEMS;

var<private> sums: array<user_T, BATCH_ITEMS>;

fn add_layer(layer: user_T) {
    @unroll for (var k = 0u; k < BATCH_ITEMS; k++) {
        sums[k] = user_combine(layer, sums[k]);
    }
}

// Turns `sums` within this thread's run into results. The loop stays rolled, so that no compiler
// adds the layers to each other first.
fn add_layers(tile: u32) {
    let levels = select(highest_bit(tile) / RADIX_BITS + 1u, 0u, tile == 0u);
    var layer = in_team;
    var next = earlier_teams;
    @rolled for (var depth = 0u; depth < levels + 2u; depth++) {
        add_layer(sum_of(layer));
        if has_head(layer) {
            break;
        }
        layer = next;
        next = level_totals[LEVELS - min(depth + 1u, LEVELS)];
    }
}
