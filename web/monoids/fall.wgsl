// The deepest fall from a peak so far. It lies
// in one half, or starts in a and ends in b.
struct T { low: f32, high: f32, fall: f32 }

fn lift(x: f32, index: u32) -> T {
  return T(x, x, 0.0);
}
fn identity() -> T { return T(1e30, -1e30, 0); }
fn combine(a: T, b: T) -> T {
  let within = max(a.fall, b.fall);
  return T(min(a.low, b.low),
           max(a.high, b.high),
           max(within, a.high - b.low));
}
fn finish(t: T, index: u32) -> f32 {
  return t.fall;
}
