// Axes, narrow elements and map on typed arrays: how JavaScript's values go in and come out. The
// shared cases check the arithmetic.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openGpu, readWords } from "./support.js";

const gpu = await openGpu();
const u32 = (...words) => Uint32Array.from(words);
const refused = (call, message) => assert.rejects(call, { code: "argument", message });

test("shape and axis pick the lines, however few", async () => {
  const cube = Uint32Array.from({ length: 12 }, (_, i) => i + 1);
  const shape = [2, 3, 2];
  assert.deepEqual(await gpu.reduce(cube, { shape, axis: 1 }), u32(9, 12, 27, 30));
  assert.deepEqual(await gpu.reduce(cube, { length: 3, inner: 2 }), u32(9, 12, 27, 30));
  assert.deepEqual(await gpu.reduce(cube, { shape, axis: -3 }), u32(8, 10, 12, 14, 16, 18));
  assert.deepEqual(await gpu.reduce(cube, { shape: [12], axis: 0 }), u32(78));
  assert.deepEqual(await gpu.reduce(u32(), { shape: [2, 0], axis: 1, initial: 7 }), u32(7, 7));
  assert.deepEqual(await gpu.reduce(u32(), { shape: [2, 0], axis: 0 }), u32());
  const padded = { shape: [2, 5], axis: 1, inOuterStride: 6 };
  assert.deepEqual(await gpu.reduce(cube, padded), u32(15, 45));

  const plan = await gpu.plan("reduce", { shape, axis: 1 });
  const out = gpu.createBuffer(16);
  await plan.bind({ in: gpu.createBuffer(cube), out }).run();
  assert.deepEqual([plan.capacity, await readWords(gpu, out)], [12, [9, 12, 27, 30]]);

  await refused(gpu.reduce(cube, { shape: [2, 3], axis: 0 }), /has 6 elements, or 24 bytes, but/);
  await refused(gpu.reduce(cube, { shape: [4, 4], axis: 0 }), /has 16 elements/);
  await refused(gpu.reduce(cube, { shape, axis: 3 }), /from -3 to 2 for that shape, not 3/);
  await refused(gpu.reduce(cube, { shape }), /not undefined/);
  await refused(gpu.reduce(cube, { axis: 0 }), /needs a shape/);
  await refused(gpu.reduce(cube, { shape, axis: 0, inner: 6 }), /not both/);
  await refused(gpu.reduce(cube, { shape: [-12], axis: 0 }), /a size in shape/);
});

test("each line has its own initial value and total", async () => {
  const [steps, total] = [u32(1, 2, 3, 4), new Uint32Array(2)];
  const options = { shape: [2, 2], axis: 1, exclusive: true, reverse: true, total };
  assert.deepEqual(
    await gpu.scan(steps, { ...options, initial: u32(10, 20) }),
    u32(12, 10, 24, 20),
  );
  assert.deepEqual(total, u32(13, 27));
  await gpu.scan(steps, { ...options, initial: total });
  assert.deepEqual(total, u32(16, 34));
  await gpu.scan(steps, { ...options, initial: 100 });
  assert.deepEqual(total, u32(103, 107));
  await refused(gpu.scan(steps, { ...options, total: u32(0) }), /total/);
});

test("indices come with their values, or bare", async () => {
  const scores = Int8Array.of(1, 7, 7, 9, -2, 4);
  const rows = { shape: [2, 3], axis: 1, op: "argmax" };
  assert.deepEqual(await gpu.reduce(scores, rows), {
    values: Int32Array.of(7, 9),
    indices: u32(1, 0),
  });
  const bare = { op: "argmax", bareIndices: true, lastOfTie: true };
  assert.deepEqual(await gpu.reduce(scores, { ...rows, ...bare }), u32(2, 0));
  assert.equal(await gpu.reduce(scores.subarray(0, 3), bare), 2);
});

test("narrow results come in their own kind of array, at any length and offset", async () => {
  const bytes = Uint8Array.of(9, 200, 100, 50).subarray(1);
  assert.deepEqual(await gpu.reduce(bytes, { outType: "u16" }), 350);
  const pixels = Uint8ClampedArray.from(bytes);
  assert.deepEqual(await gpu.scan(pixels), Uint8ClampedArray.of(200, 44, 94));
  const room = Uint8Array.of(1, 1, 1, 1, 1);
  await gpu.scan(bytes, { out: room.subarray(1) });
  assert.deepEqual(room, Uint8Array.of(1, 200, 44, 94, 1));
  const rows = { shape: [4, 1], axis: 1, initial: new Uint8Array(4) };
  await refused(gpu.scan(new Uint8Array(4), rows), /initial holds u8, but u32/);

  const wgsl = "fn keep(x: i32, index: u32) -> bool { return x < 0; }";
  const signed = Int8Array.of(-1, 2, -3);
  assert.deepEqual(await gpu.select(signed, { wgsl, type: "i8" }), Int8Array.of(-1, -3));
  await refused(gpu.select(signed, { wgsl, type: "i16" }), /holds i8, but i16/);

  const [one, two] = [0x3f80, 0x4000];
  assert.equal(await gpu.reduce(Uint16Array.of(one, two, two), { type: "bf16" }), 5);
});

test("a map converts, or calls the caller's functions", async () => {
  const levels = Float32Array.of(-3.5, 99.9, 300);
  assert.deepEqual(await gpu.map(levels, { outType: "u8" }), Uint8Array.of(0, 99, 255));
  const halves = await gpu.map(Int16Array.of(1, -2, 3), { outType: "f16" });
  assert.ok(halves instanceof (globalThis.Float16Array ?? Uint16Array));
  assert.deepEqual(new Uint16Array(halves.buffer), Uint16Array.of(0x3c00, 0xc000, 0x4200));

  const pairs = "fn lift(x: i32, index: u32) -> vec2i { return vec2i(x, i32(index)); }";
  const narrow = Int8Array.of(-5, 6);
  assert.deepEqual(
    await gpu.map(narrow, { wgsl: pairs, inType: "i8" }),
    Int32Array.of(-5, 0, 6, 1),
  );
  await refused(gpu.map(narrow, { wgsl: pairs }), /holds i8, but i32/);
  await refused(gpu.map(narrow, {}), /give wgsl, or outType/);

  const wgsl = `var<uniform> step: u32; var<storage, read_write> ramp: array<u32>;
    fn lift(index: u32) -> u32 { return step * index; }
    fn finish(x: u32, index: u32) { ramp[index] = x; }`;
  const ramp = u32(9, 9, 9, 9);
  assert.equal(await gpu.map(3, { wgsl, params: u32(5), extra: [ramp] }), undefined);
  assert.deepEqual(ramp, u32(0, 5, 10, 9));
});
