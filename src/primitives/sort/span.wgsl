// The tile that sort::finish is at work on, and the simplest way for it to lie in the arrays.
import workgroup_sort::rows::{ITEMS, position};

struct Span {
    first: u32, // The index of its first key.
    size: u32,
    is_one_list: bool,
}

var<private> span: Span;

// Of this thread's items. Those past the end have the last key's.
var<private> indices: array<u32, ITEMS>;

fn consecutive_index(index: u32) -> u32 { return span.first + index; }

fn find_consecutive_indices() {
    @unroll for (var k = 0u; k < ITEMS; k++) {
        indices[k] = span.first + min(position(k), span.size - 1u);
    }
}
