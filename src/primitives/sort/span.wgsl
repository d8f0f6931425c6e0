// The tile that sort::finish is at work on.
struct Span {
    first: u32, // The index of its first key.
    is_one_list: bool,
}

var<private> span: Span;

// The `index_at` of keys that lie side by side.
fn consecutive_index(index: u32) -> u32 { return span.first + index; }
