// What plans and jobs do in JavaScript alone. The shared cases check their results.
import assert from "node:assert/strict";
import { test } from "node:test";
import { attach, Status } from "prefixa";
import { Core } from "../dist/modules/core.js";
import { disguise, idleDevice, plainDevice, QUICK, readWords, spyOn } from "./support.js";
import { complete, planner, settingsOf } from "./variants.js";

const u32 = (...words) => Uint32Array.from(words);
const ones = (count) => new Uint32Array(count).fill(1);
const gpu = await attach(await plainDevice(), QUICK);

test("one callback plans, grows and records, and only its first plan compiles", async () => {
  const { device, calls } = spyOn(await plainDevice());
  const gpu = await attach(device, QUICK);
  const buffers = { in: gpu.createBuffer(ones(50_000)), out: gpu.createBuffer(200_000) };
  const encoder = device.createCommandEncoder();

  gpu.planSync("scan", { capacity: 10 }).bind(buffers).record(encoder);
  calls.length = 0;
  const job = gpu.planSync("scan", { capacity: 50_000 }).bind(buffers);
  assert.deepEqual(new Set(calls), new Set(["createBuffer", "createBindGroup"]));
  calls.length = 0;
  job.record(encoder);
  assert.deepEqual(calls, []);

  device.queue.submit([encoder.finish()]);
  assert.deepEqual(await readWords(gpu, { buffer: buffers.out, offset: 199_996 }), [50_000]);
});

test("a job's status has the bits that Status names", async () => {
  const [input, out, status] = [ones(4), 8, 4].map((source) => gpu.createBuffer(source));
  const plan = await gpu.plan("segmented_reduce", { capacity: 4 });
  for (const [offsets, count, bits] of [
    [u32(0, 1, 4), 5, Status.COUNT_CLAMPED],
    [u32(0, 3, 2), 4, Status.BAD_OFFSETS],
  ]) {
    const counts = { offsets: gpu.createBuffer(offsets), countIn: gpu.createBuffer(u32(count)) };
    await plan.bind({ in: input, out, status, ...counts }).run();
    assert.deepEqual(await readWords(gpu, status), [bits]);
  }
});

test("calls that wait throw if the driver cut loops short", async (t) => {
  if (!gpu.report.info.isFallbackAdapter) return t.skip("only software devices are guarded");
  // Dawn takes no driver with the fault, so every guard is made to raise its alarm.
  const device = await plainDevice();
  const createShaderModule = ({ code, ...rest }) =>
    device.createShaderModule({
      ...rest,
      code: code.replace(/fn guard_loops.*\{/, "$& raise_alarm();"),
    });
  const cut = await attach(disguise(device, { createShaderModule }), QUICK);
  const error = { name: "PrefixaError", code: "driver", message: /limit on loops/ };
  const input = ones(4);
  await assert.rejects(cut.scan(input, { out: input }), error);
  assert.deepEqual(input, ones(4));

  const status = cut.createBuffer(4);
  const plan = await cut.plan("scan", { capacity: 4 });
  await assert.rejects(
    plan.bind({ in: cut.createBuffer(16), out: cut.createBuffer(16), status }).run(),
    error,
  );
  assert.deepEqual(await readWords(cut, status), [Status.LOOP_LIMIT]);
});

/** For each primitive, a description for each set of arrays that one flag or choice can give it. */
function descriptions(target) {
  const [core, found] = [new Core(planner, target), new Map()];
  for (const primitive of planner.schema.primitives) {
    const choices = settingsOf(primitive).filter(
      (setting) => !setting.wgsl && typeof Object.values(setting)[0] !== "number",
    );
    for (const choice of [{}, ...choices]) {
      const { desc, ports } = complete(core, primitive, { ...choice, capacity: 1000 }) ?? {};
      const key = [primitive, ports?.map(({ role, written }) => [role, written])].join();
      if (desc && !found.has(key)) found.set(key, [primitive, desc]);
    }
  }
  return [["scan", { type: "f16", capacity: 1000 }], ...found.values()];
}

test("the default count is that of the inputs, and a shorter array is an error", async () => {
  const device = await idleDevice();
  const gpu = await attach(device, QUICK);
  const { portBytes } = gpu.context.planner.wasm.exports;
  const encoder = device.createCommandEncoder();

  for (const [primitive, desc] of descriptions(gpu.context.core.target)) {
    const plan = await gpu.plan(primitive, desc);
    const ports = plan.recipe.ports.filter(
      ({ followsCount, optional }) => followsCount || !optional,
    );
    const bytesFor = ({ role, pointer, followsCount, written }, short) =>
      followsCount ? portBytes(pointer, role === short ? 12 : 101) : written ? 4000 : 256;
    const bind = (short) =>
      plan.bind(
        Object.fromEntries(
          ports.map((port) => [port.role, gpu.createBuffer(bytesFor(port, short))]),
        ),
      );
    bind().record(encoder);

    const counted = ports.filter(({ followsCount }) => followsCount);
    const inputs = counted.filter(({ role, written }) => !written || role === "in");
    for (const { role } of counted) {
      const job = bind(role);
      job.record(encoder, 12);
      if (inputs.every((input) => input.role === role)) job.record(encoder);
      else {
        const error = { code: "limit", message: /at least 101 elements, .* only 12: / };
        assert.throws(() => job.record(encoder), error, `${primitive} with a short ${role}`);
        await assert.rejects(job.run(), error);
      }
    }
  }
});

test("a job, its plan and their Prefixa may be destroyed in any order, and again", async () => {
  const device = await plainDevice();
  for (const order of ["jpg", "jgp", "pjg", "pgj", "gjp", "gpj"]) {
    const guest = await attach(device, QUICK);
    const plan = await guest.plan("reduce", { capacity: 20_000 });
    const out = guest.createBuffer(4);
    const job = plan.bind({ in: guest.createBuffer(ones(20_000)), out });
    const encoder = device.createCommandEncoder();
    job.record(encoder);
    device.queue.submit([encoder.finish()]);

    const owners = { j: job, p: plan, g: guest };
    for (const [step, letter] of [...order, ...order].entries()) {
      owners[letter].destroy();
      // Takes the memory that was freed, so that a use of it would show.
      (await gpu.plan("scan", { capacity: 7 })).destroy();
      if (step === 0 && letter === "p") await job.run();
      else await assert.rejects(job.run(), { code: "argument", message: /was destroyed/ }, order);
    }
    const reader = await attach(device, QUICK);
    assert.deepEqual(await readWords(reader, out), [20_000], order);
  }
});

test("destroying a Prefixa rejects its calls in flight", async () => {
  const guest = await attach(await plainDevice(), QUICK);
  const calls = [guest.reduce(ones(4)), guest.plan("reduce", { capacity: 1 })];
  guest.destroy();
  const error = { code: "argument", message: /was destroyed/ };
  await Promise.all(calls.map((call) => assert.rejects(call, error)));
});

test("several jobs run in order in one submission, and params may be bytes", async () => {
  const device = await plainDevice();
  let submissions = 0;
  const submit = (commands) => {
    submissions++;
    device.queue.submit(commands);
  };
  const gpu = await attach(disguise(device, { queue: disguise(device.queue, { submit }) }), QUICK);
  const wgsl = `var<uniform> bias: u32; alias T = u32;
    fn identity() -> T { return 0u; }
    fn combine(left: T, right: T) -> T { return left + right; }
    fn finish(x: T, index: u32) -> T { return x + bias; }`;
  const [words, out] = [gpu.createBuffer(ones(4)), gpu.createBuffer(4)];
  const scan = gpu.planSync("scan", { capacity: 4, inPlace: true }).bind({ in: words, out: words });
  const params = Uint32Array.of(100);
  const reduce = gpu.planSync("reduce", { capacity: 4, wgsl }).bind({ in: words, out, params });
  params.fill(0);

  submissions = 0;
  await gpu.run([scan, scan, [reduce, 3]]);
  // A second fetches the alarms of a driver that may cut loops short.
  assert.ok(submissions <= 2);
  assert.deepEqual(await readWords(gpu, out), [100 + 1 + 3 + 6]);

  const stranger = await attach(device, QUICK);
  await assert.rejects(stranger.run([scan]), /only on the Prefixa that planned it/);
  await assert.rejects(gpu.run([scan, [reduce, 5]]), { name: "PrefixaError" });
  for (const bad of [undefined, scan, [words]])
    await assert.rejects(gpu.run(bad), { code: "argument" });
  assert.deepEqual(await readWords(gpu, words), [1, 3, 6, 10]);
});

test("a call compiles only the kernels that it runs, and none after a plan", async () => {
  const gpu = await attach(await idleDevice());
  const compiledBy = async (work) => {
    const before = gpu.context.gpu.pipelinesCompiled;
    await work();
    return gpu.context.gpu.pipelinesCompiled - before;
  };
  const short = await compiledBy(() => gpu.sort(ones(5)));
  assert.ok(short > 0 && short <= 3, `five keys compiled ${short} kernels`);
  assert.ok((await compiledBy(() => gpu.plan("sort", { capacity: 5 }))) > 0);
  assert.equal(await compiledBy(() => gpu.sort(ones(100_000))), 0);
});
