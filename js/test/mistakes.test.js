// Each kind of mistake in a call, tried on every call that could have it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { attach, open } from "prefixa";
import { dawn } from "../dev/dawn.js";
import { openGpu } from "./support.js";

const gpu = await openGpu();
const u32 = (...words) => Uint32Array.from(words);
const [words, floats, events] = [u32(1, 2, 3, 4), Float32Array.of(1, 2, 3, 4), u32(1, 0, 0, 2)];
const buffer = gpu.createBuffer(1024);
const plan = await gpu.plan("reduce", { capacity: 4 });

/** Whether it throws or rejects. */
const refused = (call, message, what) =>
  assert.rejects(async () => call(), { name: "PrefixaError", code: "argument", message }, what);

/** Each one-call function: its arrays, options that are enough for it, and its other options. */
const [MONOID, RESOURCES] = ["type op wgsl params extra", "wgsl params extra"];
const ORDER = "key descending beginBit endBit";
const SEGMENTS = `${MONOID} key offsets flags keys inStride outStride`;
const ON_ARRAYS = {
  reduce: [[words], {}, `${MONOID} initial total`],
  scan: [[words], {}, `${MONOID} initial total exclusive out`],
  sort: [[words], {}, ORDER],
  sortPairs: [[words, words], {}, ORDER],
  sortIndices: [[words], {}, ORDER],
  select: [[words], { flags: words }, `${RESOURCES} elementBytes indices`],
  partition: [[words], { flags: words }, `${RESOURCES} elementBytes indices`],
  unique: [[words], {}, "type"],
  runLengths: [[words], {}, "type"],
  segmentedReduce: [[words], { rowLength: 2 }, SEGMENTS],
  segmentedScan: [[words], { rowLength: 2 }, `${SEGMENTS} exclusive`],
  reduceByKey: [[words, words], {}, `${MONOID} key`],
  match: [[events], {}, `${RESOURCES} depths closes`],
  scanDown: [[events, words], {}, `${MONOID} initial exclusive out unmatched`],
  foldUp: [[events, words], {}, `${MONOID} out unmatched`],
  clip: [[u32(1), floats], {}, `${RESOURCES} initial out unmatched`],
};

const onDevice = "require requireF16 disable minLimits tuning";
const WITH_OPTIONS = {
  ...Object.fromEntries(
    Object.entries(ON_ARRAYS).map(([name, [arrays, ...rest]]) => [
      name,
      [(options) => gpu[name](...arrays, options), ...rest],
    ]),
  ),
  plan: [(desc) => gpu.plan("scan", desc), { capacity: 1 }, "type op wgsl initial inPlace"],
  planSync: [(desc) => gpu.planSync("sort", desc), { capacity: 1 }, `${ORDER} values`],
  collectives: [(desc) => gpu.collectives(desc), { workgroupSize: 1 }, "type op wgsl prefix"],
  layout: [(monoid) => gpu.layout(monoid), {}, "type op wgsl"],
  read: [(range) => gpu.read(range), { buffer }, "offset size"],
  bind: [
    (buffers) => plan.bind(buffers),
    { in: buffer, out: gpu.createBuffer(4) },
    "extra total firstIndex",
  ],
  open: [open, { gpu: dawn }, `${onDevice} adapter`],
  "open's adapter": [(adapter) => open({ gpu: dawn, adapter }), {}, ""],
  attach: [(options) => attach(gpu.device, options), {}, onDevice],
};

test("every method is tried here", () => {
  const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(gpu));
  const untried = methods.filter((name) => !(name in WITH_OPTIONS));
  assert.deepEqual(untried, ["run", "createBuffer", "retune", "destroy"]);
});

for (const [name, [call, enough, others]] of Object.entries(WITH_OPTIONS)) {
  test(`${name} refuses what is not an object, an unknown name, and a senseless value`, async () => {
    for (const bad of [null, Math.max, "max", 0, true, [], new Map(), Promise.resolve(enough)]) {
      await refused(() => call(bad), /./, `${name}(${String(bad)})`);
    }
    for (const unknown of ["required", "lendInputs", ...(name in ON_ARRAYS ? ["capacity"] : [])]) {
      const inherited = Object.assign(Object.create({ [unknown]: 1 }), enough);
      await refused(() => call(inherited), new RegExp(`not "${unknown}"`), unknown);
    }
    for (const option of [...Object.keys(enough), ...(others.match(/\w+/g) ?? [])]) {
      for (const bad of [null, Math.max, Symbol(), Number.NaN, [{}]]) {
        await refused(() => call({ ...enough, [option]: bad }), /./, `${option}: ${String(bad)}`);
      }
    }
  });
}

test("a plan that is cached does not hide a bad option, and inherited ones count", async () => {
  assert.equal(await gpu.reduce(words), 10);
  await refused(() => gpu.reduce(words, { op: Math.max }), /op must be one of .* not a function/);
  assert.equal(await gpu.reduce(words, Object.create({ initial: 5 })), 15);
});

test("the other arguments are checked too", async () => {
  await refused(() => gpu.plan(undefined, {}), /the primitive must be a string/);
  await refused(() => gpu.createBuffer(4, "VERTEX"), /the usage/);
  const job = plan.bind({ in: buffer, out: gpu.createBuffer(4) });
  for (const bad of [undefined, null, 4, gpu.device]) {
    await refused(() => job.record(bad), /takes a GPUCommandEncoder/);
  }
});

function detached(array) {
  const copy = array.slice();
  structuredClone(copy.buffer, { transfer: [copy.buffer] });
  return copy;
}

test("a detached array, or anything but an array, is refused in every place", async () => {
  for (const [name, [arrays, options]] of Object.entries(ON_ARRAYS)) {
    for (const [i, array] of arrays.entries()) {
      const call = (bad) => () => gpu[name](...arrays.with(i, bad), options);
      await refused(call(detached(array)), /detached/, name);
      for (const bad of [null, undefined, [...array], array.buffer])
        await refused(call(bad), /./, name);
    }
  }
  const gone = detached(words);
  for (const option of ["out", "total", "initial"]) {
    await refused(() => gpu.scan(words, { [option]: gone }), /detached/, option);
  }
  for (const option of ["offsets", "flags", "keys"]) {
    await refused(() => gpu.segmentedScan(words, { [option]: gone }), /detached/, option);
  }
  await refused(() => gpu.createBuffer(gone), /detached/);
});

test("an array that is transferred during the call is refused", async () => {
  const input = words.slice();
  const sum = gpu.reduce(input);
  structuredClone(input.buffer, { transfer: [input.buffer] });
  await refused(() => sum, /the input is detached/);
});

const RESOURCES_OF_F32 = "var<uniform> bias: f32; var<storage> table: array<vec2f>;";
const monoidOf = (type) => `${RESOURCES_OF_F32} alias T = ${type};
  fn identity() -> T { return T(); } fn combine(a: T, b: T) -> T { return a + b; }`;
const keepOf = (type) => `${RESOURCES_OF_F32} fn keep(x: ${type}, i: u32) -> bool { return true; }`;
const classifyOf = (type) =>
  `${RESOURCES_OF_F32} fn classify(x: ${type}, i: u32) -> u32 { return 0; }`;
const resources = { params: floats, extra: [floats] };

/** Each port of each call, as a function of the array that goes there. The ports hold f32. */
function portsOfFloats() {
  const fold = { wgsl: monoidOf("f32"), ...resources };
  const calls = {
    reduce: [(input, options) => gpu.reduce(input, options), fold, "initial total"],
    scan: [(input, options) => gpu.scan(input, options), fold, "initial total out"],
    select: [(input, options) => gpu.select(input, options), { ...resources, wgsl: keepOf("f32") }],
    partition: [
      (input, options) => gpu.partition(input, options),
      { ...resources, wgsl: keepOf("f32") },
    ],
    segmentedReduce: [
      (input, options) => gpu.segmentedReduce(input, options),
      { ...fold, rowLength: 2 },
    ],
    segmentedScan: [
      (input, options) => gpu.segmentedScan(input, options),
      { ...fold, rowLength: 2 },
    ],
    reduceByKey: [(input, options) => gpu.reduceByKey(words, input, options), fold],
    match: [
      (input, options) => gpu.match(input, options),
      { ...resources, wgsl: classifyOf("f32") },
    ],
    scanDown: [(input, options) => gpu.scanDown(events, input, options), fold, "initial out"],
    foldUp: [(input, options) => gpu.foldUp(events, input, options), fold, "out"],
    clip: [
      (input, options) => gpu.clip(u32(1), input, options),
      { ...resources, wgsl: classifyOf("u32") },
      "initial out",
    ],
  };
  return Object.entries(calls).flatMap(([name, [call, options, more = ""]]) => [
    ...(name === "clip" ? [] : [[`${name}'s input`, (array) => call(array, options)]]),
    [`${name}'s extra`, (array) => call(floats, { ...options, extra: [array] })],
    ...`params ${more}`
      .match(/\w+/g)
      .map((port) => [`${name}'s ${port}`, (array) => call(floats, { ...options, [port]: array })]),
  ]);
}

test("a typed array of another kind is refused in every port", async () => {
  const kinds = [Float64Array, Uint32Array, Int32Array, Uint16Array, BigUint64Array, Int8Array];
  for (const [port, call] of portsOfFloats()) {
    for (const Kind of kinds.filter((Kind) => Kind !== Int8Array || port !== "match's input")) {
      await refused(() => call(new Kind(new ArrayBuffer(16))), /but f32 is expected/, port);
    }
  }
  for (const Kind of [Uint16Array, Int32Array, BigUint64Array, Float32Array]) {
    const wrong = new Kind(4);
    await refused(() => gpu.scan(wrong, { wgsl: monoidOf("u32"), ...resources }), /but u32/);
    await refused(() => gpu.scan(wrong, { type: "u32" }), /but u32/);
    await refused(() => gpu.scan(words, { out: wrong }), /but u32/);
    await refused(() => gpu.foldUp(events, words, { unmatched: wrong }), /but u32/);
    await refused(() => gpu.planSync("scan", { capacity: 1, initial: wrong }), /but u32/);
  }
  const mixed = `struct In { weight: f32, id: u32 } ${keepOf("In")}`;
  await refused(() => gpu.select(new Float64Array(2), { wgsl: mixed, ...resources }), /f32 is/);
  await refused(
    () => gpu.select(new Float64Array(3), { flags: u32(1, 1), elementBytes: 12 }),
    /in two/,
  );
});

test("bytes suit any port, and a 64-bit integer suits a pair of words", async () => {
  const bytesOf = ({ buffer }) => new Uint8Array(buffer);
  const options = {
    wgsl: monoidOf("vec2u"),
    params: new DataView(floats.buffer),
    extra: [bytesOf(floats)],
  };
  assert.deepEqual(await gpu.reduce(bytesOf(words), options), [4, 6]);
  assert.deepEqual(await gpu.reduce(new BigUint64Array(words.buffer), options), [4, 6]);
});
