// Adds the layers of look_back::nested to a strip's sums. If IS_SEGMENTED, `monoid` is
// segments::monoid, and the layers end with the first in which a segment starts.
param monoid, IS_SEGMENTED;

import plan::{LEVELS, PINS_SUMS, RADIX_BITS};
import kernel::basics::highest_bit;
import tile::tile::ITEMS;
import look_back::nested(monoid)::{earlier_teams, in_team, level_totals};

// A strip takes its layers a batch at a time, which bounds the registers that it needs. Loops cost
// more on WebGPU, which is where sums are pinned.
const BATCH_ITEMS = min(ITEMS, select(8u, 16u, PINS_SUMS));
const BATCHES = (ITEMS + BATCH_ITEMS - 1u) / BATCH_ITEMS;

var<private> sums: array<user::T, BATCH_ITEMS>;

fn add_layer(layer: user::T) {
    @unroll for (var k = 0u; k < BATCH_ITEMS; k++) {
        sums[k] = user::combine(layer, sums[k]);
    }
}

// Turns `sums` within this thread's strip into results. The loop stays rolled, so that no compiler
// adds the layers to each other first.
fn add_layers(tile: u32) {
    let levels = select(highest_bit(tile) / RADIX_BITS + 1u, 0u, tile == 0u);
    var layer = in_team;
    var next = earlier_teams;
    @rolled for (var depth = 0u; depth < levels + 2u; depth++) {
        @if(IS_SEGMENTED) {
            add_layer(layer.value);
            if layer.heads != 0u {
                break;
            }
        }
        @else add_layer(layer);
        layer = next;
        next = level_totals[LEVELS - min(depth + 1u, LEVELS)];
    }
}
