// What a user's compiler should infer. This is checked, not run.
import {
  attach,
  type Job,
  type Plan,
  type Prefixa,
  type SortBuffers,
  type SortDesc,
  type TypedArray,
} from "prefixa";

export async function use(device: GPUDevice, buffer: GPUBuffer) {
  const gpu = await attach(device);
  const floats: Float32Array = await gpu.scan(new Float32Array(1), { exclusive: true });
  const sum: bigint = await gpu.reduce(new BigInt64Array(1));
  const best: { value: number; index: number } = await gpu.reduce(floats, { op: "argmax" });
  const job: Job = gpu.planSync("scan", { capacity: 1 }).bind({ in: buffer, out: { buffer } });
  gpu.planSync("scan", { shape: [2, 3], axis: 0 });
  // @ts-expect-error Without a shape, a plan needs a capacity.
  gpu.planSync("scan", { length: 3 });
  // @ts-expect-error Only a scan can be exclusive.
  gpu.planSync("reduce", { capacity: 1, exclusive: true });
  return [sum, best, job];
}

export async function misspell(gpu: Prefixa, words: Uint32Array, wgsl: string) {
  const kept = { op: "max", revers: true } as const;
  // @ts-expect-error
  await gpu.scan(words, { op: "max", exlusive: true });
  // @ts-expect-error
  await gpu.scan(words, kept);
  // @ts-expect-error
  await gpu.reduce(words, { op: "max", exclusive: true });
  // @ts-expect-error
  await gpu.map(words, { wgsl, outtype: "u8" });
  // @ts-expect-error
  await gpu.sort(words, { descending: true, endbit: 8 });
  // @ts-expect-error
  await gpu.histogram(words, { bins: 2, rnage: [0, 1] });
  // @ts-expect-error
  await gpu.select(words, { wgsl, indexes: true });
  // @ts-expect-error
  await gpu.partition(words, { wgsl, indexes: true });
  // @ts-expect-error
  await gpu.runLengths(words, { firsts: true, invers: true });
  // @ts-expect-error
  await gpu.distinct(words, { firsts: true, invers: true });
  // @ts-expect-error
  await gpu.groupReduce(words, words, { op: "max", group: 3 });
  // @ts-expect-error
  await gpu.segmentedReduce(words, { rowLength: 2, exclusive: true });
  // @ts-expect-error
  await gpu.segmentedScan(words, { rowLength: 2, exlusive: true });
  // @ts-expect-error
  await gpu.reduceByKey(words, words, { op: "max", offsets: words });
  // @ts-expect-error
  await gpu.match(words, { depths: true, close: true });
  // @ts-expect-error
  await gpu.scanDown(words, words, { op: "max", exlusive: true });
  // @ts-expect-error
  await gpu.foldUp(words, words, { op: "max", initial: 0 });
  // @ts-expect-error
  await gpu.plan("scan", { capacity: 1, inplace: true });
}

export async function bind(gpu: Prefixa, b: GPUBuffer, discardKeys: boolean, desc: SortDesc) {
  const keys = await gpu.plan("sort", { capacity: 1 });
  keys.bind({ in: b, out: b });
  // @ts-expect-error A sort needs `out`,
  keys.bind({ in: b });
  // unless it discards its keys, or may.
  const indices = gpu.planSync("sort", { capacity: 1, values: "indices", discardKeys: true });
  indices.bind({ in: b, valuesOut: b });
  gpu
    .planSync("sort", { capacity: 1, values: "indices", discardKeys })
    .bind({ in: b, valuesOut: b });
  const general: Plan<SortBuffers> = gpu.planSync("sort", desc);
  // @ts-expect-error
  indices.bind({ in: b });
  // @ts-expect-error
  gpu.planSync("sort", { capacity: 1, valueBytes: 12 }).bind({ in: b, out: b, valuesOut: b });

  gpu.planSync("segmented_scan", { capacity: 4, by: "rows", rowLength: 2 }).bind({ in: b, out: b });
  // @ts-expect-error Rows need their length.
  gpu.planSync("segmented_scan", { capacity: 4, by: "rows" });
  // @ts-expect-error Segments go by offsets, unless it says otherwise.
  gpu.planSync("segmented_scan", { capacity: 4 }).bind({ in: b, out: b });
  const select = gpu.planSync("select", { capacity: 1, wgsl: "" });
  select.bind({ in: b, out: b, countOut: b, dispatchOut: b, dispatchSize: 64 });
  return [general, keys satisfies Plan<SortBuffers>];
}

export async function readResults(gpu: Prefixa, floats: Float32Array, wgsl: string) {
  const own = await gpu.scan(floats, { wgsl });
  const halves: ArrayLike<number> = own.map((x) => x / 2).filter((x) => x > 0);
  const sum: number = own.reduce((all, x) => all + x, 0);
  const lines = await gpu.reduce(floats, { wgsl, length: 2 });
  const mapped = await gpu.map(floats, { wgsl });
  const wide: BigUint64Array = await gpu.scan(new Uint32Array(1), { outType: "u64" });
  const { values } = await gpu.scan(floats, { op: "argmax" });
  const general: TypedArray = own;
  return [
    halves,
    sum,
    [...lines],
    mapped.slice(1),
    wide,
    values.map(Math.abs),
    general,
    own as Float32Array,
  ];
}
