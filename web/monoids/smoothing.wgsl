// Each output keeps most of the one before it:
// y = KEEP * y + (1 - KEEP) * x. That looks
// serial, but such steps can be composed.
const KEEP = 0.9; // Try 0.5, or 0.98.

struct T { scale: f32, shift: f32 }

fn lift(x: f32, index: u32) -> T {
  return T(KEEP, (1.0 - KEEP) * x);
}
fn identity() -> T { return T(1.0, 0.0); }
fn combine(a: T, b: T) -> T {
  return T(a.scale * b.scale,
           a.shift * b.scale + b.shift);
}
fn finish(t: T, index: u32) -> f32 {
  return t.shift;
}
