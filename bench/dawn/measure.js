// Times one contender with GPU timestamps, on warm clocks, and checks what it computed.
import { inTurn, takesTurns } from "./turn.js";

// Contenders that take turns keep the clocks up for each other.
const WARM_MILLISECONDS = takesTurns ? 0 : 300;

/** An idle GPU lowers its clocks, and small jobs are too brief to raise them. This returns with
 * work still queued, so that the timed runs follow without a pause. */
async function warmClocks(rig) {
  if (rig.software || !WARM_MILLISECONDS) return;
  const [from, to] = [rig.buffer(1 << 26), rig.buffer(1 << 26)];
  const queueCopies = (count) => {
    for (let i = 0; i < count; i++) rig.copy(from, to);
    rig.submit();
    return rig.device.queue.onSubmittedWorkDone();
  };
  const end = performance.now() + WARM_MILLISECONDS;
  let running = queueCopies(200);
  while (performance.now() < end) {
    const next = queueCopies(200);
    await running;
    running = next;
  }
}

/** Records one run, and counts its passes. PlayCanvas makes its own passes, so the timestamps are
 * slipped into every contender's: `writesFor(index)` gives those of a pass. */
function recordWithTimestamps(rig, record, writesFor) {
  const { encoder } = rig;
  const { beginComputePass } = GPUCommandEncoder.prototype;
  let passes = 0;
  encoder.beginComputePass = (descriptor) =>
    beginComputePass.call(encoder, { ...descriptor, timestampWrites: writesFor(passes++) });
  record();
  delete encoder.beginComputePass;
  return passes;
}

async function time(rig, { reset, record }, runs) {
  const querySet = rig.own(rig.device.createQuerySet({ type: "timestamp", count: 2 * runs }));
  const stamps = rig.own(rig.gpu.createBuffer(16 * runs, GPUBufferUsage.QUERY_RESOLVE));
  reset?.();
  const last = recordWithTimestamps(rig, record, () => undefined) - 1;
  for (let run = 0; run < runs; run++) {
    reset?.();
    recordWithTimestamps(rig, record, (pass) =>
      pass === 0 || pass === last
        ? {
            querySet,
            beginningOfPassWriteIndex: pass === 0 ? 2 * run : undefined,
            endOfPassWriteIndex: pass === last ? 2 * run + 1 : undefined,
          }
        : undefined,
    );
  }
  rig.encoder.resolveQuerySet(querySet, 0, 2 * runs, stamps, 0);
  rig.submit();
  const nanoseconds = new BigInt64Array(await rig.gpu.read(stamps));
  const span = (_, run) => Number(nanoseconds[2 * run + 1] - nanoseconds[2 * run]) / 1000;
  return Array.from({ length: runs }, span).sort((a, b) => a - b);
}

async function judge(rig, rows, outputs) {
  for (const [role, array] of Object.entries(rows.problem.arrays)) {
    const bytes = array.count * array.element_bytes;
    if (!array.written || !bytes) continue;
    const read = await rig.gpu.read({ ...outputs[role], size: 4 * Math.ceil(bytes / 4) });
    rows.bytes(array.data).set(new Uint8Array(read, 0, bytes));
  }
  rows.judge();
}

/** `prepare(rig, problem, inputs)` gives `record`, `outputs` with a range for each role and, if a
 * run consumes its input, `reset`, which is not timed. The result is the median in microseconds. */
export async function measure(rig, rows, inputs, prepare) {
  // PlayCanvas hides validation errors, and rejected work takes no time.
  rig.device.pushErrorScope("out-of-memory");
  rig.device.pushErrorScope("validation");
  let microseconds;
  const errors = [];
  try {
    const contender = await prepare(rig, rows.problem, inputs);
    await time(rig, contender, 1);
    microseconds = await inTurn(async () => {
      await warmClocks(rig);
      return time(rig, contender, rig.software ? 3 : 31);
    });
    await judge(rig, rows, contender.outputs());
  } catch (error) {
    errors.push(error);
  }
  rig.release();
  errors.unshift(await rig.device.popErrorScope(), await rig.device.popErrorScope());
  const error = errors.find(Boolean);
  if (error) throw Object.assign(new Error(error.message), { code: error.code });
  return microseconds[microseconds.length >> 1];
}
