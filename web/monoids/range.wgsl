// The lowest and the highest value so far.
struct T { low: f32, high: f32 }

fn lift(x: f32, index: u32) -> T {
  return T(x, x);
}
fn identity() -> T { return T(1e30, -1e30); }
fn combine(a: T, b: T) -> T {
  return T(min(a.low, b.low),
           max(a.high, b.high));
}
