import assert from "node:assert/strict";
import { test } from "node:test";
import { attach } from "prefixa";
import { AFFINE, disguise, openGpu } from "./support.js";

const gpu = await openGpu();
const u32 = (...numbers) => Uint32Array.from(numbers);
const f64 = (...numbers) => Float64Array.from(numbers);

test("group gives the stable order and every group's offset, with strays last", async () => {
  assert.deepEqual(await gpu.group(Int32Array.of(2, -1, 0, 2, 4, 0), { groups: 4 }), {
    indices: u32(2, 5, 0, 3, 1, 4),
    offsets: u32(0, 2, 2, 4, 4),
  });
  const wgsl = "fn key(point: vec2f, index: u32) -> u32 { return u32(point.y); }";
  assert.deepEqual(await gpu.group(Float32Array.of(9, 1.5, 9, 0.5, 9, 1), { groups: 2, wgsl }), {
    indices: u32(1, 0, 2),
    offsets: u32(0, 1, 3),
  });
  await assert.rejects(gpu.group(u32(1), {}), /groups is 0/);
  await assert.rejects(gpu.group(Float32Array.of(1), { groups: 2 }), /are integers/);
  await assert.rejects(gpu.group(u32(1, 2), { groups: 2, wgsl }), /f32/);
});

test("groupOffsets reads a range of the bits of sorted keys", async () => {
  const keys = BigUint64Array.of(7n, (2n << 32n) | 9n, (2n << 32n) | 1n);
  assert.deepEqual(await gpu.groupOffsets(keys, { groups: 3, beginBit: 32 }), u32(0, 1, 1, 3));
});

test("groupReduce with groups is dense, and keeps its operands' order", async () => {
  const steps = u32(2, 1, 5, 5, 3, 4);
  const folded = await gpu.groupReduce(Uint8Array.of(2, 0, 2), steps, { groups: 3, ...AFFINE });
  assert.deepEqual(folded, u32(5, 5, 1, 0, 6, 7));
  const stray = gpu.groupReduce(Uint8Array.of(2, 3, 2), steps, { groups: 3, ...AFFINE });
  await assert.rejects(stray, /out of range/);
});

test("a group-by on a Float64Array sends each array once, and fetches only results", async () => {
  const { device } = gpu;
  const moved = { sent: 0, fetched: 0 };
  const writeBuffer = (buffer, at, data, offset, size) => {
    moved.sent += size ?? data.byteLength;
    device.queue.writeBuffer(buffer, at, data, offset, size);
  };
  const createCommandEncoder = () => {
    const encoder = device.createCommandEncoder();
    const copyBufferToBuffer = (...copy) => {
      moved.fetched += copy.at(-1);
      encoder.copyBufferToBuffer(...copy);
    };
    return disguise(encoder, { copyBufferToBuffer });
  };
  const queue = disguise(device.queue, { writeBuffer });
  const watched = await attach(disguise(device, { queue, createCommandEncoder }));

  const keys = Uint32Array.from({ length: 2000 }, (_, i) => (7 * i) % 4);
  const values = Float64Array.from(keys, (key) => 2 ** 40 + key);
  Object.assign(moved, { sent: 0, fetched: 0 });
  assert.deepEqual(
    await watched.groupReduce(keys, values, { groups: 8 }),
    f64(0, 1, 2, 3, 4, 5, 6, 7).map((key) => (key < 4 ? 500 * (2 ** 40 + key) : 0)),
  );
  // The job's own arguments go up too.
  const more = moved.sent - keys.byteLength - values.byteLength;
  assert.ok(more >= 0 && more < keys.byteLength, `${moved.sent} bytes were sent`);
  assert.ok(moved.fetched >= 64 && moved.fetched < 100, `${moved.fetched} bytes came back`);
});

test("groupReduce without groups gives each distinct key's result", async () => {
  assert.deepEqual(await gpu.groupReduce(u32(9e8, 3, 9e8), u32(5, 6, 4), { op: "argmin" }), {
    keys: u32(3, 9e8),
    values: { values: u32(6, 4), indices: u32(1, 2) },
  });
});

test("distinct gives counts, first indices and the inverse", async () => {
  assert.deepEqual(await gpu.distinct(u32(7, 2, 7, 7, 1), { firsts: true, inverse: true }), {
    values: u32(1, 2, 7),
    lengths: u32(1, 1, 3),
    firsts: u32(4, 1, 0),
    inverse: u32(2, 1, 2, 2, 0),
  });
});
