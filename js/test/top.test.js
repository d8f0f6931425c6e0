// The one-call forms of top-k and the k-th element. The shared cases check the primitives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openGpu } from "./support.js";

const gpu = await openGpu({ disable: ["subgroups"] });
const keys = Float32Array.of(3, Number.NaN, 7, 3, Number.NaN, Number.NaN);

test("the best come first, and no more than there are", async () => {
  assert.deepEqual(await gpu.topK(keys, 3, { skipNans: true }), {
    values: Float32Array.of(7, 3, 3),
    indices: Uint32Array.of(2, 0, 3),
    counts: Uint32Array.of(3),
  });
  assert.deepEqual((await gpu.topK(keys, 100)).indices, Uint32Array.of(1, 4, 5, 2, 0, 3));
  assert.deepEqual((await gpu.topK(keys, 0)).values, new Float32Array());
});

test("each row has its own results and its own count", async () => {
  assert.deepEqual(await gpu.topK(keys, 2, { length: 3, skipNans: true }), {
    values: Float32Array.of(7, 3, 3, Number.NaN),
    indices: Uint32Array.of(2, 0, 0, 1),
    counts: Uint32Array.of(2, 1),
  });
  await assert.rejects(gpu.topK(keys, 4, { length: 3 }), /length of only 3/);
});

test("a k that needs a sort", async () => {
  const rising = Float32Array.from({ length: 200_000 }, (_, i) => i);
  assert.deepEqual((await gpu.topK(rising, 3000)).values, rising.slice(-3000).reverse());
});

test("the k-th element, a median, and neither", async () => {
  assert.deepEqual(await gpu.kth(keys, 2), { value: 7, index: 2 });
  assert.deepEqual(await gpu.kth(keys, 1, { parts: 2, skipNans: true }), { value: 3, index: 3 });
  assert.equal(await gpu.kth(keys, 6), undefined);
  await assert.rejects(gpu.kth(keys, 3, { parts: 2 }), /more than 1/);
});
