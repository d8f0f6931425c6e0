// Reduce and scan on typed arrays: how JavaScript's values go in and come out. The shared cases
// check the arithmetic.
import assert from "node:assert/strict";
import { test } from "node:test";
import { attach } from "prefixa";
import { AFFINE, assertSame, disguise, openGpu, plainDevice, QUICK } from "./support.js";

const gpu = await openGpu();

const ones = (count) => new Uint32Array(count).fill(1);
const countFrom = (first, length) => Uint32Array.from({ length }, (_, i) => first + i);

for (const [Type, op, input, expected] of [
  [Uint32Array, "xor", [2 ** 31, 1, 3], [2 ** 31, 2 ** 31 + 1, 2 ** 31 + 2]],
  [Int32Array, "min", [3, -4, 5], [3, -4, -4]],
  [Float32Array, "add", [0.5, -2, 4], [0.5, -1.5, 2.5]],
  [BigUint64Array, "or", [1n << 63n, 1n], [1n << 63n, (1n << 63n) + 1n]],
  [BigInt64Array, "mul", [-3n, 1n << 40n], [-3n, -3n << 40n]],
  [Float64Array, "add", [650000.01, 650000.02], [650000.01, 650000.01 + 650000.02]],
]) {
  test(`${op} of a ${Type.name}`, async () => {
    assert.equal(await gpu.reduce(Type.from(input), { op }), expected.at(-1));
    assert.deepEqual(await gpu.scan(Type.from(input), { op }), Type.from(expected));
  });
}

test("a sum of JavaScript's own numbers has an initial value and a total", async () => {
  const total = new Float64Array(1);
  assert.equal(await gpu.reduce(Float64Array.of(0.2), { initial: 0.1, total }), 0.1 + 0.2);
  assert.equal(total[0], 0.1 + 0.2);
});

test("an odd number of halves, given as bits", async () => {
  const [one, two, three, four] = [0x3c00, 0x4000, 0x4200, 0x4400];
  const input = Uint16Array.of(one, two, one);
  assert.equal(await gpu.reduce(input, { type: "f16" }), 4);
  assert.deepEqual(await gpu.scan(input, { type: "f16" }), Uint16Array.of(one, three, four));
});

test("argmin and argmax give the first of a tie", async () => {
  const input = Float32Array.of(3, -1, 7, -1, 7);
  assert.deepEqual(await gpu.reduce(input, { op: "argmax" }), { value: 7, index: 2 });
  assert.deepEqual(await gpu.scan(BigInt64Array.from(input, BigInt), { op: "argmin" }), {
    values: BigInt64Array.of(3n, -1n, -1n, -1n, -1n),
    indices: Uint32Array.of(0, 1, 1, 1, 1),
  });
});

test("calls in flight together, from no elements up", async () => {
  const check = async (count) => {
    const input = ones(count + 1).subarray(1);
    const total = new Uint32Array(1);
    const [scanned, reduced] = await Promise.all([
      gpu.scan(input, { exclusive: true, initial: count, total }),
      gpu.reduce(input, { initial: count }),
    ]);
    assertSame(scanned, countFrom(count, count), `${count} elements`);
    assert.deepEqual([total[0], reduced], [2 * count, 2 * count]);
  };
  await Promise.all([0, 1, 2, 3, 255, 256, 257, 1000, 1001, 4097, 100_003].map(check));
});

test("out may be the input, and only the elements are written", async () => {
  const array = Uint32Array.of(1, 2, 3, 4);
  assert.equal(await gpu.scan(array.subarray(0, 3), { out: array }), array);
  assert.deepEqual(array, Uint32Array.of(1, 3, 6, 4));
});

test("a monoid of several scalars", async () => {
  const [steps, options] = [Uint32Array.of(2, 1, 3, 4), { wgsl: AFFINE.wgsl, initial: [3, 5] }];
  assert.deepEqual(await gpu.scan(steps, options), Uint32Array.of(6, 11, 18, 37));
  assert.deepEqual(await gpu.reduce(steps, options), [18, 37]);
});

test("params and each extra reach their own variable", async () => {
  const wgsl = `
    var<uniform> bias: u32;
    var<storage> table: array<f32>;
    var<storage> masks: array<u32>;
    alias T = u32;
    fn identity() -> T { return 0u; }
    fn combine(left: T, right: T) -> T { return left + right; }
    fn lift(x: u32, index: u32) -> T { return u32(table[x]) + bias; }
    fn finish(x: T, index: u32) -> vec2u { return vec2u(x | masks[0], index); }`;
  const extra = [Float32Array.of(2, 3), Uint32Array.of(0x100)];
  const scanned = await gpu.scan(Uint32Array.of(1, 0), { wgsl, params: Uint32Array.of(7), extra });
  assert.deepEqual(scanned, Uint32Array.of(0x10a, 0, 0x113, 1));
});

test("arrays longer than a binding go in pieces, even onto their own input", async () => {
  const device = await plainDevice();
  const limits = disguise(device.limits, { maxStorageBufferBindingSize: 1 << 16 });
  const small = await attach(disguise(device, { limits }), QUICK);
  const shifted = ones(50_002);
  await small.scan(shifted.subarray(0, -1), { initial: 9, out: shifted.subarray(1) });
  assertSame(shifted.subarray(1), countFrom(10, 50_001));
});

test("a scan that fails in a later piece leaves its input whole", async () => {
  const device = await plainDevice();
  const limits = disguise(device.limits, { maxStorageBufferBindingSize: 1 << 16 });
  let readbacks = 0;
  function createBuffer(descriptor) {
    if (descriptor.label.endsWith("readback") && ++readbacks === 3) throw new RangeError("full");
    return device.createBuffer(descriptor);
  }
  const failing = await attach(disguise(device, { limits, createBuffer }), QUICK);
  const input = ones(50_001);
  await assert.rejects(failing.scan(input, { out: input }), /full/);
  assertSame(input, ones(50_001));
});

test("an array may lie in shared memory", async () => {
  const shared = new Uint32Array(new SharedArrayBuffer(12)).fill(2);
  assert.deepEqual(await (await openGpu()).scan(shared), Uint32Array.of(2, 4, 6));
});

test("narrow types, and results of another type", async () => {
  const bytes = Uint8Array.of(200, 100, 1);
  assert.deepEqual(await gpu.scan(bytes), Uint8Array.of(200, 44, 45));
  assert.deepEqual(await gpu.scan(bytes, { outType: "u32" }), Uint32Array.of(200, 300, 301));
  assert.equal(await gpu.reduce(Int8Array.of(5, -7), { op: "min" }), -7);
  assert.equal(await gpu.reduce(Uint16Array.of(0x3f80, 0x4000), { type: "bf16" }), 3);
});

test("a count stands for an unread input, and a table that finish writes comes back", async () => {
  const wgsl = `
    var<storage, read_write> sums: array<u32>;
    alias T = u32;
    fn identity() -> T { return 0u; }
    fn combine(left: T, right: T) -> T { return left + right; }
    fn lift(index: u32) -> T { return index; }
    fn finish(x: T, index: u32) { sums[index] += x; }`;
  const sums = ones(5);
  assert.equal(await gpu.scan(4, { wgsl, extra: [sums] }), undefined);
  assert.deepEqual(sums, Uint32Array.of(1, 2, 4, 7, 1));
  await assert.rejects(gpu.scan(4), { code: "argument" });
});

test("many offsets are checked in parts, and a fault is named by its index", async () => {
  const offsets = countFrom(0, 70_001);
  offsets[65_537] = 0;
  await assert.rejects(gpu.segmentedReduce(ones(70_000), { offsets }), /offset 65537 is 0/);
});

test("constants in WGSL are folded with JavaScript's functions", async () => {
  const wgsl = `alias T = f32;
    const C = pow(2.0, 5.0) + exp2(3.0) + log2(16.0) + cos(0.0) + exp(1.0) + atan2(1.0, 0.0);
    fn identity() -> T { return 0.0; }
    fn combine(left: T, right: T) -> T { return left + right; }
    fn finish(x: T, index: u32) -> T { return x + C; }`;
  const expected = Math.fround(45 + Math.E + Math.PI / 2);
  assert.equal(await gpu.reduce(new Float32Array(1), { wgsl }), expected);
});
