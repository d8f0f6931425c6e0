// The one-call forms of merge, search, expand and the sort by `less`. The shared cases check more.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openGpu } from "./support.js";

const gpu = await openGpu();

test("a merge takes the first input first, at lengths that fill no word", async () => {
  const first = { keys: Int8Array.of(-3, 4, 4), values: Uint16Array.of(1, 2, 3) };
  const second = { keys: Int8Array.of(4), values: Uint16Array.of(9) };
  assert.deepEqual(await gpu.mergePairs(second, first), {
    keys: Int8Array.of(-3, 4, 4, 4),
    values: Uint16Array.of(1, 9, 2, 3),
  });
  await assert.rejects(gpu.merge(first.keys, first.values), /of one type, not i8 and u16/);
  await assert.rejects(gpu.mergePairs(first, first.keys), /values must be a typed array/);
});

test("less orders records", async () => {
  const wgsl = "fn less(a: vec2f, b: vec2f) -> bool { return a.y < b.y; }";
  const sorted = await gpu.sort(Float32Array.of(1, 9, 2, -3, 0, 9), { wgsl });
  assert.deepEqual(sorted, Float32Array.of(2, -3, 1, 9, 0, 9));
  await assert.rejects(gpu.sort(new Uint32Array(2), { wgsl }), /f32/);
});

test("bounds, also among no keys", async () => {
  const [edges, values] = [Float32Array.of(1, 2, 2, 5), Float32Array.of(2, NaN, 0)];
  assert.deepEqual(await gpu.search(edges, values, { upper: true }), Uint32Array.of(3, 4, 0));
  assert.deepEqual(
    await gpu.search(new Float32Array(), values, { upper: true }),
    new Uint32Array(3),
  );
});

test("owners and ranks", async () => {
  assert.deepEqual(await gpu.expand(Uint32Array.of(2, 0, 1)), {
    owners: Uint32Array.of(0, 0, 2),
    ranks: Uint32Array.of(0, 1, 0),
  });
  assert.deepEqual((await gpu.expand(new Uint32Array(2))).owners, new Uint32Array());
  await assert.rejects(gpu.expand(Uint32Array.of(2 ** 32 - 1, 5)), /outputs are too many/);
  await assert.rejects(gpu.expand(Float32Array.of(1)), /Uint32Array/);
});
