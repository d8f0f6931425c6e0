// Opening devices, and what is said when something is wrong.
import assert from "node:assert/strict";
import { test } from "node:test";
import { attach, open } from "prefixa";
import { dawn } from "../dev/dawn.js";
import { disguise, openGpu, plainDevice } from "./support.js";

const gpu = await openGpu();
const words = Uint32Array.of(1, 2, 3);
const error = (code, message) => ({ name: "PrefixaError", code, message });

test("open takes all that the adapter offers", () => {
  assert.deepEqual(gpu.report.granted.features.toSorted(), gpu.report.offered.features.toSorted());
  assert.equal(gpu.device.limits.maxBufferSize, gpu.report.offered.limits.bufferBytes);
  assert.equal(gpu.report.subgroupsNote, "");
});

test("open leaves out what it is told to", async () => {
  const { report, device } = await openGpu({ disable: ["subgroups"], minLimits: true });
  assert.ok(!device.features.has("subgroups") && !report.granted.features.includes("subgroups"));
  assert.equal(report.granted.limits.workgroupThreads, 128);
  assert.match(report.subgroupsNote, /disabled/);
});

test("no WebGPU, no adapter and no f16", async () => {
  await assert.rejects(open(), error("no-device", /WebGPU is not available/));
  const offering = (adapter) => ({ requestAdapter: async () => adapter });
  await assert.rejects(open({ gpu: offering(null) }), error("no-device", /no adapter/));
  const bare = disguise(await dawn.requestAdapter(), { features: new Set() });
  await assert.rejects(
    open({ gpu: offering(bare), requireF16: true }),
    error("unsupported", /f16/),
  );
});

test("subgroups are turned off where they are not as wide as reported", async () => {
  const width = gpu.report.granted.limits.subgroupMax === 128 ? 4 : 128;
  const adapterInfo = disguise(gpu.report.info, { subgroupMinSize: width, subgroupMaxSize: width });
  const liar = disguise(gpu.device, { adapterInfo });
  const wary = await attach(liar);
  assert.ok(!wary.report.granted.features.includes("subgroups"));
  assert.match(wary.report.subgroupsNote, /probe saw \d+ lanes/);
  assert.equal(await wary.reduce(words), 6);
  await assert.rejects(attach(liar, { require: ["subgroups"] }), error("unsupported", /subgroups/));
});

test("a lost device fails calls in flight and every later one", async () => {
  const doomed = await attach(await plainDevice());
  const plan = await doomed.plan("reduce", { capacity: 3 });
  const buffers = { in: doomed.createBuffer(words), out: doomed.createBuffer(4) };
  const job = plan.bind(buffers);
  const encoder = doomed.device.createCommandEncoder();
  const inFlight = [doomed.reduce(words), doomed.read(buffers.out)];
  doomed.device.destroy();

  const lost = error("device-lost", /was lost/);
  await Promise.all(inFlight.map((call) => assert.rejects(call, lost)));
  await assert.rejects(doomed.scan(words), lost);
  assert.throws(() => plan.bind(buffers), lost);
  assert.throws(() => job.record(encoder), lost);
});

test("destroying leaves an attached device alone", async () => {
  const guest = await attach(gpu.device);
  guest.destroy();
  await assert.rejects(guest.reduce(words), error("argument", /destroyed/));
  assert.equal(await gpu.reduce(words), 6);
});

test("mistakes in WGSL come with the user's line and column", async () => {
  const wgsl = [
    "alias T = u32; // var<uniform> is bound for you",
    "fn identity() -> T { return 0u; }",
    "var<uniform> bias: u32; fn combine(left: T, right: T) -> T { return left + rihgt; }",
  ].join("\n");
  const located = error("shader", /^3:76: .*rihgt/);
  await assert.rejects(gpu.plan("reduce", { wgsl, capacity: 1 }), located);
  await assert.rejects(gpu.reduce(words, { wgsl, params: words }), located);

  assert.throws(() => gpu.planSync("scan", { wgsl, capacity: 1 }), located);
  await assert.rejects(gpu.scan(words, { wgsl: "alias T = u32;" }), error("shader", /identity/));
});

test("a name that the user did not declare is never the kernel's", async () => {
  const adding = (name) => `\uFEFFalias T = u32;
    @group(0) @binding(0)
    var<uniform> bias: u32;
    fn identity() -> T { return 0u; }
    fn combine(left: T, right: T) -> T { return left + right; }
    fn finish(x: T, index: u32) -> T { return x + ${name}; }`;
  const params = Uint32Array.of(10);
  assert.equal(await gpu.reduce(words, { wgsl: adding("bias"), params }), 16);
  await assert.rejects(
    gpu.reduce(words, { wgsl: adding("THREADS"), params }),
    error("shader", /^6:51: .*THREADS/),
  );
});

test("bad descriptions are refused", async () => {
  const refused = (desc, code, message) =>
    assert.throws(() => gpu.planSync("scan", { capacity: 1, ...desc }), error(code, message));
  refused({ inplace: true }, "argument", /inPlace.*not "inplace"/);
  refused({ op: "sum" }, "argument", /op must be one of add, /);
  refused({ capacity: undefined }, "argument", /give the plan a capacity/);
  refused({ capacity: -1 }, "argument", /capacity must be a whole number/);
  refused({ exclusive: "no" }, "argument", /true or false/);
  refused({ initial: -1 }, "argument", /initial must be \[u32\]/);
  refused({ initial: new Uint8Array(3) }, "argument", /3 bytes/);
  refused({ capacity: 2 ** 40 }, "limit", /\d{6}/);
  await assert.rejects(gpu.plan("sacn", {}), error("argument", /no primitive/));
});

test("bad arrays are refused", async () => {
  const refused = (call, message) => assert.rejects(call, error("argument", message));
  await refused(gpu.scan([1, 2]), /typed array/);
  await refused(gpu.scan(new DataView(words.buffer)), /give its type/);
  await refused(gpu.scan(words, { type: "f32" }), /holds u32/);
  await refused(gpu.scan(new Uint8Array(5), { type: "u32" }), /5 bytes/);
  await refused(gpu.scan(words, { out: new Uint32Array(2) }), /'out' has 8 bytes, but needs 12/);
  await refused(gpu.scan(words, { params: words }), /no use for 'params'/);
  const wgsl =
    "alias T = f32; fn identity() -> T { return 0; } fn combine(a: T, b: T) -> T { return a + b; }";
  await refused(gpu.scan(words, { wgsl }), /holds u32, but f32 is expected/);
  await refused(gpu.reduce(Float64Array.of(1), { wgsl }), /holds f64/);
  await refused(gpu.scan(words, { out: new Float32Array(3) }), /out holds f32/);
  await refused(
    gpu.sort(words, (a, b) => b - a),
    /no comparison/,
  );
  await refused(gpu.sortPairs(words, new Uint32Array(4)), /equally long/);
  await refused(gpu.select(words, { flags: Float32Array.of(1, -0, 0) }), /flags must be/);
});

test("a tree's events and payloads are checked beside its WGSL", async () => {
  const refused = (call, message) => assert.rejects(call, error("argument", message));
  const wgsl =
    "alias T = f32; fn identity() -> T { return 0; } fn combine(a: T, b: T) -> T { return a + b; }";
  const classify = "fn classify(event: u32, index: u32) -> u32 { return event; }";
  const floats = Float32Array.from(words);
  await refused(gpu.foldUp(floats, floats, { wgsl }), /events must be/);
  await refused(gpu.foldUp(words, floats, { wgsl: classify, type: "u32" }), /holds f32/);
  await refused(gpu.foldUp(words, new Uint16Array(6), { wgsl: classify }), /equally long/);
});

test("bad buffers and counts are refused", async () => {
  const plan = await gpu.plan("scan", { capacity: 64 });
  const [a, b] = [gpu.createBuffer(1024), gpu.createBuffer(1024)];
  const refused = (buffers, message) =>
    assert.throws(() => plan.bind({ in: a, out: b, ...buffers }), error("argument", message));
  refused({ out: undefined }, /out/);
  refused({ count: a }, /countIn.*not "count"/);
  refused({ in: words }, /in must be a GPUBuffer/);
  refused({ in: { buffer: a, offset: 1000, size: 100 } }, /size of in/);
  refused({ in: gpu.device.createBuffer({ size: 4, usage: GPUBufferUsage.VERTEX }) }, /STORAGE/);
  refused({ in: { buffer: a, offset: 4 } }, /anyOffset/);
  refused({ out: a }, /inPlace/);
  refused({ in: { buffer: a, size: 256 }, out: { buffer: a, offset: 512 } }, /sharedBuffer/);

  const job = plan.bind({ in: a, out: b });
  const encoder = gpu.device.createCommandEncoder();
  assert.throws(() => job.record(encoder, 65), /64/);
  assert.throws(() => job.record(encoder, 1.5), /whole number/);
  b.destroy();
  await assert.rejects(job.run(), error("driver", /destroyed/));
  job.destroy();
  job.destroy();
  assert.throws(() => job.record(encoder), /job was destroyed/);
  plan.destroy();
  assert.throws(() => plan.bind({}), /plan was destroyed/);
});
