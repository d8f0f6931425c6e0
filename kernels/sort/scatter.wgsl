// Stores this thread's sorted keys or values, with `store_key` or `store_value`. A whole tile has
// no branch between its stores, so that their reads of workgroup memory overlap.
fn NAME_store_all(place: Place, size: u32) {
    if size == TILE {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            store_NAME(k, place);
        }
    } else {
        @unroll for (var k = 0u; k < ITEMS; k++) {
            if position(k) < size {
                store_NAME(k, place);
            }
        }
    }
}
