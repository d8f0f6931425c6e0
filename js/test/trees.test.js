// The one-call forms of trees. The shared cases check the primitives themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CLOSE, LEAF, OPEN } from "prefixa";
import { AFFINE, assertSame, openGpu, readWords } from "./support.js";

const BRACKETS = `fn classify(byte: u32, index: u32) -> u32 {
  return u32(byte == 0x28) + 2 * u32(byte == 0x29);
}`;
const text = (string) => new TextEncoder().encode(string);

const gpu = await openGpu();

test("a classifier, alone or beside a built-in monoid", async () => {
  assert.deepEqual(await gpu.match(text(")(a)(("), { wgsl: BRACKETS }), {
    parents: Int32Array.of(-1, -1, 1, 1, -1, 4),
    unmatched: { opens: 2, closes: 1 },
  });
  assert.deepEqual((await gpu.match(text(""), { wgsl: BRACKETS })).parents, new Int32Array());
  const found = await gpu.match(text("(a)"), { wgsl: BRACKETS, depths: true, closes: true });
  assert.deepEqual(
    [found.depths, found.closes],
    [Uint32Array.of(0, 1, 0), Int32Array.of(2, -1, -1)],
  );

  const weights = Float32Array.of(1, 0.5, 2, 4, 99, 99);
  const options = { wgsl: BRACKETS, initial: 10, unmatched: Uint32Array.of(7, 7) };
  assertSame(await gpu.scanDown(text("(a(b))"), weights, options), [11, 11.5, 13, 17, 11, 10]);
  assertSame(options.unmatched, [0, 0]);
});

test("clip boxes", async () => {
  const events = Uint8Array.of(OPEN, LEAF, OPEN, CLOSE, CLOSE);
  const boxes = [0, 0, 2 ** 40, 9, -5, 3, 4, 20, -9, 0, -1, 9, ...Array(8).fill(NaN)];
  const inner = [0, 0, 2 ** 40, 9, 0, 3, 4, 9, 0, 0, 0, 0, 0, 0, 2 ** 40, 9];
  const all = [-Infinity, -Infinity, Infinity, Infinity];
  assertSame(await gpu.clip(events, Float32Array.from(boxes)), [...inner, ...all]);

  const plan = await gpu.plan("clip", {
    type: "f32",
    byteEvents: true,
    initial: [-1, -2, 3, 4],
    capacity: 5,
  });
  const [out, unmatched] = [gpu.createBuffer(80), gpu.createBuffer(8)];
  const job = plan.bind({
    events: gpu.createBuffer(events),
    in: gpu.createBuffer(Float32Array.from(boxes)),
    countIn: gpu.createBuffer(Uint32Array.of(2)),
    out,
    unmatched,
  });
  await job.run();
  const counted = [0, 0, 3, 4, 0, 3, 3, 4, ...Array(12).fill(0)];
  assertSame(new Float32Array(await gpu.read(out)), counted);
  assert.deepEqual(await readWords(gpu, unmatched), [1, 0]);
});

test("wrong arguments are named", async () => {
  const events = Uint8Array.of(OPEN, CLOSE);
  await assert.rejects(gpu.match([OPEN]), /events must be a Uint8Array or a Uint32Array/);
  await assert.rejects(gpu.clip(events, new Float64Array(8)), /Float32Array or an Int32Array/);
  await assert.rejects(gpu.clip(events, new Float32Array(12)), /equally long, not of 3 and 2/);
  await assert.rejects(gpu.match(events, { wgsl: "fn other() {}" }), /fn classify.* is missing/);
});

test("a monoid takes the place of op, but a classifier does not", async () => {
  const options = { wgsl: AFFINE.wgsl, op: "argmax" };
  const steps = Uint32Array.of(2, 1, 3, 5);
  const composed = Uint32Array.of(2, 1, 6, 8);
  assert.deepEqual(await gpu.reduce(steps, options), [6, 8]);
  assert.deepEqual(await gpu.scanDown(Uint8Array.of(OPEN, LEAF), steps, options), composed);
  assert.deepEqual(
    await gpu.scanDown(text("(a"), Float32Array.of(5, 7), { wgsl: BRACKETS, op: "argmax" }),
    { values: Float32Array.of(5, 7), indices: Uint32Array.of(0, 1) },
  );
});

test("clip boxes land in the part of an array that the caller gives", async () => {
  const whole = new Float32Array(8);
  const out = whole.subarray(4);
  assert.equal(await gpu.clip(Uint8Array.of(OPEN), Float32Array.of(1, 2, 3, 4), { out }), out);
  assert.deepEqual(whole, Float32Array.of(0, 0, 0, 0, 1, 2, 3, 4));
});
