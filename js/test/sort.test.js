// The sort's one-call forms. The shared cases check the sort itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openGpu } from "./support.js";

// With subgroups, SwiftShader takes many seconds to compile a sort.
const gpu = await openGpu({ disable: ["subgroups"] });

test("keys alone, from none to several tiles", async () => {
  assert.deepEqual(await gpu.sort(new Uint32Array()), new Uint32Array());
  const rising = Uint32Array.from({ length: 10_000 }, (_, i) => i + 1);
  assert.deepEqual(await gpu.sort(rising.toReversed()), rising);
});

test("pairs come back in arrays of their own kinds", async () => {
  const keys = Float64Array.of(0.5, -2, 0.5);
  assert.deepEqual(await gpu.sortPairs(keys, BigInt64Array.of(1n, 2n, 3n), { descending: true }), {
    keys: Float64Array.of(0.5, 0.5, -2),
    values: BigInt64Array.of(1n, 3n, 2n),
  });
  await assert.rejects(gpu.sortPairs(keys, new Uint8Array(3)), /32- or 64-bit/);
});

test("the indices, by a range of bits", async () => {
  const indices = await gpu.sortIndices(Uint16Array.of(0x120, 0x21f, 0x010), {
    beginBit: 4,
    endBit: 8,
  });
  assert.deepEqual(indices, Uint32Array.of(1, 2, 0));
});

test("each segment alone", async () => {
  const keys = Uint32Array.of(7, 1, 7, 2, 4);
  const offsets = Uint32Array.of(0, 2, 2, 5);
  assert.deepEqual(await gpu.sortIndices(keys, { offsets }), Uint32Array.of(1, 0, 1, 2, 0));
  await assert.rejects(gpu.sort(keys, { offsets: [0, 5] }), /Uint32Array/);
});
