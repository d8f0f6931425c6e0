// The one-call forms of histogram, gather and scatter, and a dispatch that a job sizes. The shared
// cases check more.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openGpu } from "./support.js";

const gpu = await openGpu();

test("bin numbers, with signed weights, in rows, and added to earlier counts", async () => {
  const numbers = Uint8Array.of(1, 0, 1, 7, 7, 7);
  assert.deepEqual(await gpu.histogram(numbers, { bins: 2 }), {
    counts: Uint32Array.of(1, 2),
    outside: 3,
  });
  const weights = Int32Array.of(-5, 1, 2, 0, -1, 0);
  assert.deepEqual(await gpu.histogram(numbers, { bins: 2, weights, outer: 2, length: 3 }), {
    counts: Int32Array.of(1, -3, 0, 0),
    outside: Int32Array.of(0, -1),
  });
  const into = Uint32Array.of(10, 20);
  assert.equal((await gpu.histogram(numbers, { bins: 2, into })).counts, into);
  assert.deepEqual(into, Uint32Array.of(11, 22));
  assert.deepEqual((await gpu.histogram(new Uint8Array(), { bins: 2 })).counts, new Uint32Array(2));
});

test("a range, edges and a function", async () => {
  const floats = Float64Array.of(0, 0.3, 0.5, 1, NaN);
  const halves = { counts: Uint32Array.of(2, 2), outside: 1 };
  assert.deepEqual(await gpu.histogram(floats, { bins: 2, range: [0, 1] }), halves);
  assert.deepEqual(await gpu.histogram(floats, { edges: Float64Array.of(-1, 0.4, 1) }), halves);
  const far = BigInt64Array.from([0n, 1n, 2n, 3n, 5n], (step) => 2n ** 62n + 1n + step);
  assert.deepEqual(await gpu.histogram(far, { bins: 2, range: [far[0], far[0] + 4n] }), halves);
  const wgsl = "fn bin(point: vec2f, index: u32) -> u32 { return u32(point.x + point.y); }";
  const points = Float32Array.of(0, 0, 0, 0.5, 1, 0, 0, 1, 1, 1);
  assert.deepEqual(await gpu.histogram(points, { bins: 2, wgsl }), halves);
  await assert.rejects(gpu.histogram(new Uint32Array(2), { bins: 2, wgsl }), /f32 is expected/);
});

test("a histogram's mistakes", async () => {
  const floats = Float32Array.of(1);
  const refused = (options, message) => assert.rejects(gpu.histogram(floats, options), message);
  await refused({ bins: 2 }, /no bin numbers/);
  await refused({ range: [0, 1] }, /at least one bin/);
  await refused({ bins: 2, range: [0, 0] }, /high above low/);
  await refused({ bins: 2, range: [0, Infinity] }, /finite/);
  await refused({ bins: 2, range: ["0", "1"] }, /must be a number/);
  await refused({ edges: Float64Array.of(0, 1) }, /of one type/);
  await refused({ bins: 2, range: [0, 1], weights: floats }, /weights must be a Uint32Array/);
});

test("gather and scatter, at lengths that fill no word", async () => {
  const table = Int16Array.of(-1, -2, -3);
  assert.deepEqual(await gpu.gather(table, Uint32Array.of(2, 2, 0)), Int16Array.of(-3, -3, -1));
  await assert.rejects(gpu.gather(table, Uint32Array.of(3)), /out of range/);
  await assert.rejects(gpu.gather(table, [0]), /indices must be a Uint32Array/);
  const pixels = Uint8Array.of(1, 2, 3, 4, 5, 6);
  assert.deepEqual(
    await gpu.gather(pixels, Uint32Array.of(1), { elementBytes: 3 }),
    Uint8Array.of(4, 5, 6),
  );

  assert.equal(await gpu.scatter(table, Uint32Array.of(1, 1), Int16Array.of(7, 8)), table);
  assert.deepEqual(table, Int16Array.of(-1, 8, -3));
  await assert.rejects(gpu.scatter(table, Uint32Array.of(3), Int16Array.of(7)), /out of range/);
  await assert.rejects(gpu.scatter(table, Uint32Array.of(0), Int16Array.of(7, 8)), /equally long/);
});

test("a select sizes the caller's own dispatch, past one row of workgroups", async () => {
  const { device } = gpu;
  const kept = device.limits.maxComputeWorkgroupsPerDimension + 2;
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.INDIRECT;
  const [input, out, state, visits] = [8 * kept, 8 * kept, 16, 4].map((size) =>
    device.createBuffer({ size, usage }),
  );
  const wgsl = "fn keep(x: u32, index: u32) -> bool { return index % 2u == 0u; }";
  const plan = await gpu.plan("select", { wgsl, capacity: 2 * kept });
  const buffers = {
    in: input,
    out,
    countOut: { buffer: state, offset: 12, size: 4 },
    dispatchOut: state,
  };
  assert.throws(() => plan.bind(buffers), /give both or neither/);

  const code = `
    @group(0) @binding(0) var<storage> state: vec4u;
    @group(0) @binding(1) var<storage, read_write> visits: atomic<u32>;
    @compute @workgroup_size(1)
    fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u) {
      if group.y * groups.x + group.x < state.w { atomicAdd(&visits, 1u); }
    }`;
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
  const entries = [state, visits].map((buffer, binding) => ({ binding, resource: { buffer } }));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  plan.bind({ ...buffers, dispatchSize: 1 }).record(pass);
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroupsIndirect(state, 0);
  pass.end();
  device.queue.submit([encoder.finish()]);
  assert.deepEqual(new Uint32Array(await gpu.read(visits)), Uint32Array.of(kept));
});
