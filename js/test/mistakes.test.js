// Each kind of mistake in a call, tried on every call that could have it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { attach, open } from "prefixa";
import { dawn } from "../dev/dawn.js";
import { idleDevice, openGpu } from "./support.js";

const gpu = await openGpu();
const u32 = (...words) => Uint32Array.from(words);
const [words, floats, events] = [u32(1, 2, 3, 4), Float32Array.of(1, 2, 3, 4), u32(1, 0, 0, 2)];
const buffer = gpu.createBuffer(1024);
const plan = await gpu.plan("reduce", { capacity: 4 });

/** Whether it throws or rejects. */
const refused = (call, message, what) =>
  assert.rejects(async () => call(), { name: "PrefixaError", code: "argument", message }, what);

const NOT_ON_ARRAYS = {
  plan: [(desc) => gpu.plan("scan", desc), { capacity: 1 }],
  planSync: [(desc) => gpu.planSync("sort", desc), { capacity: 1 }],
  collectives: [(desc) => gpu.collectives(desc), { workgroupSize: 1 }],
  layout: [(monoid) => gpu.layout(monoid), {}],
  read: [(range) => gpu.read(range), { buffer }],
  bind: [(buffers) => plan.bind(buffers), { in: buffer, out: gpu.createBuffer(4) }],
  open: [open, { gpu: dawn }],
  "open's adapter": [(adapter) => open({ gpu: dawn, adapter }), {}],
  attach: [(options) => attach(gpu.device, options), {}],
};
const WITHOUT_OPTIONS = ["run", "createBuffer", "retune", "destroy"];

/** Every other method works on arrays, and takes one of these lists, and then perhaps options. */
const pairs = { keys: words, values: words };
const ARGUMENTS = [
  [words],
  [words, 2],
  [words, words],
  [u32(1), floats],
  [pairs, pairs],
  [words, words, words],
  [words, words, 5],
];
const ENOUGH = [{}, { flags: words }, { outType: "f32" }, { bins: 5 }, { groups: 5 }];

const idle = await attach(await idleDevice());
const outcome = (call) =>
  (async () => call())().then(
    () => undefined,
    (error) => error,
  );

/** Finds a call that succeeds. `enough` is undefined for a method that takes no options. */
async function findCall(name) {
  const count = idle[name].length;
  for (const [given, enough] of [
    ...ARGUMENTS.flatMap((given) => ENOUGH.map((enough) => [given, enough])),
    ...ARGUMENTS.map((given) => [given]),
  ]) {
    if (given.length + (enough ? 1 : 0) !== count) continue;
    if (!(await outcome(() => idle[name](...given, enough)))) return { name, given, enough };
  }
  assert.fail(`${name} takes none of the arguments that are listed here`);
}

const ON_ARRAYS = await Promise.all(
  Object.getOwnPropertyNames(Object.getPrototypeOf(gpu))
    .filter((name) => !(name in NOT_ON_ARRAYS) && !WITHOUT_OPTIONS.includes(name))
    .map(findCall),
);
const WITH_OPTIONS = [
  ...ON_ARRAYS.filter(({ enough }) => enough).map(({ name, given, enough }) => [
    name,
    [(options) => gpu[name](...given, options), enough],
  ]),
  ...Object.entries(NOT_ON_ARRAYS),
];

for (const [name, [call, enough]] of WITH_OPTIONS) {
  test(`${name} refuses what is not an object, an unknown name, and a senseless value`, async () => {
    for (const bad of [null, Math.max, "max", 0, true, [], new Map(), Promise.resolve(enough)]) {
      await refused(() => call(bad), /./, `${name}(${String(bad)})`);
    }
    for (const unknown of [
      "required",
      "lendInputs",
      ...(name in NOT_ON_ARRAYS ? [] : ["capacity"]),
    ]) {
      const inherited = Object.assign(Object.create({ [unknown]: 1 }), enough);
      await refused(() => call(inherited), new RegExp(`not "${unknown}"`), unknown);
    }
    if (name === "open's adapter") return; // WebGPU judges its values.
    // The refusal of an unknown name lists those that are known.
    const { message } = await outcome(() => call({ ...enough, unknown: 1 }));
    for (const option of message.match(/one of (.*), not/)[1].split(", ")) {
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
  for (const { name, given, enough } of ON_ARRAYS) {
    for (const [i, array] of [...given.entries()].filter(([, one]) => ArrayBuffer.isView(one))) {
      const call = (bad) => () => gpu[name](...given.with(i, bad), enough);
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
    map: [
      (input, options) => gpu.map(input, options),
      { ...resources, wgsl: `${RESOURCES_OF_F32} fn lift(x: f32, i: u32) -> f32 { return x; }` },
      "out",
    ],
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
