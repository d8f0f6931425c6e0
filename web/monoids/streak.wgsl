// How long the input has stayed above zero.
struct T { length: u32, unbroken: bool }

fn lift(x: f32, index: u32) -> T {
  return T(u32(x > 0.0), x > 0.0);
}
fn identity() -> T { return T(0, true); }
fn combine(a: T, b: T) -> T {
  if !b.unbroken { return b; }
  return T(a.length + b.length, a.unbroken);
}
fn finish(t: T, index: u32) -> u32 {
  return t.length;
}
