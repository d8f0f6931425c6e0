// The one-call forms of select and segments. The shared cases check the primitives themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openGpu } from "./support.js";

const gpu = await openGpu();
const u32 = (...words) => Uint32Array.from(words);

test("partition by a predicate with parameters", async () => {
  const wgsl = `
    var<uniform> limit: u32;
    fn keep(x: u32, index: u32) -> bool { return x < limit || index == 3u; }`;
  const sides = (words) => gpu.partition(words, { wgsl, params: u32(5) });
  assert.deepEqual(await sides(u32(7, 1, 8, 9)), { kept: u32(1, 9), rejected: u32(7, 8) });
  assert.deepEqual(await sides(u32()), { kept: u32(), rejected: u32() });
});

test("select by flags gives elements or indices", async () => {
  const halves = Int16Array.of(-1, 2, -3, 4, -5);
  const flags = Uint8Array.of(1, 0, 9, 0, 128);
  assert.deepEqual(await gpu.select(halves, { flags }), Int16Array.of(-1, -3, -5));
  const wide = { flags: u32(0, 256), elementBytes: 8, indices: true };
  assert.deepEqual(await gpu.select(u32(1, 2, 3, 4), wide), u32(1));
});

test("unique and run lengths", async () => {
  const floats = Float32Array.of(-0, 0, Number.NaN, Number.NaN, 1, -0);
  const values = Float32Array.of(-0, Number.NaN, 1, -0);
  assert.deepEqual(await gpu.unique(floats), values);
  assert.deepEqual(await gpu.runLengths(floats), { values, lengths: u32(2, 2, 1, 1) });
});

test("offsets, flags, keys and rows", async () => {
  const values = u32(1, 2, 3, 4, 5);
  assert.deepEqual(await gpu.segmentedReduce(values, { offsets: u32(0, 2, 2, 5) }), u32(3, 0, 12));
  const flags = Uint8Array.of(0, 0, 1, 0, 0);
  assert.deepEqual(await gpu.segmentedScan(values, { flags }), u32(1, 3, 3, 7, 12));
  const keys = BigInt64Array.of(7n, 7n, -2n, -2n, 7n);
  assert.deepEqual(await gpu.reduceByKey(keys, values), {
    keys: BigInt64Array.of(7n, -2n, 7n),
    values: u32(3, 7, 5),
  });
  assert.deepEqual(await gpu.segmentedReduce(values, { keys }), u32(3, 7, 5));
  assert.deepEqual(await gpu.segmentedReduce(values, { rowLength: 2, inStride: 3, op: "argmax" }), {
    values: u32(2, 5),
    indices: u32(1, 3),
  });
});

test("bad arguments are refused", async () => {
  const values = u32(1, 2, 3);
  const calls = [
    [/either wgsl or flags/, () => gpu.select(values, {})],
    [/2 flags for 3 elements/, () => gpu.select(values, { flags: u32(1, 0) })],
    [/Uint8Array or a Uint32Array/, () => gpu.select(values, { flags: [1, 0, 1] })],
    [/one of offsets, flags/, () => gpu.segmentedScan(values, { keys: values, rowLength: 1 })],
    [/equally long/, () => gpu.reduceByKey(u32(1), values)],
    [/must not decrease/, () => gpu.segmentedReduce(values, { offsets: u32(0, 2, 1) })],
    [/only 3 elements/, () => gpu.segmentedScan(values, { offsets: u32(0, 4) })],
    [/'offsets' has 0 bytes/, () => gpu.segmentedScan(values, { offsets: u32() })],
    [/Uint32Array/, () => gpu.segmentedScan(values, { offsets: Float32Array.of(0) })],
  ];
  for (const [message, call] of calls) await assert.rejects(call, { code: "argument", message });
});
