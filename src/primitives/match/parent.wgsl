// The monoid of match. It is only ever given a real index on the right, so its identity, the parent
// of a root, need work only on the left.
alias T = u32;

fn identity() -> T { return 0xffffffffu; }
fn combine(outer: T, inner: T) -> T { return inner; }
