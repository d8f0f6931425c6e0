// Timing by the clock, and the turns that keep other work out of it. Workers use this too.

const LEAST_MILLISECONDS = 80;

/** Any amount of work that is not timed may share the GPU, in all tabs and workers together. */
export const sharingGpu = (work) => navigator.locks.request("prefixa", { mode: "shared" }, work);

/** Seconds for one run, with the GPU to itself. Doubles the runs until they outlast coarse timers
 * and idle clocks. `signal` ends the wait for its turn. */
export function time(runMany, signal) {
  return navigator.locks.request("prefixa", { signal }, async () => {
    await runMany(1);
    for (let runs = 1; ; runs *= 2) {
      const start = performance.now();
      await runMany(runs);
      const elapsed = performance.now() - start;
      if (elapsed >= LEAST_MILLISECONDS) return elapsed / runs / 1000;
    }
  });
}

/** The runs are all in one submission. */
export function timeOnGpu(device, job, signal) {
  function runMany(runs) {
    const encoder = device.createCommandEncoder();
    for (let run = 0; run < runs; run++) job.record(encoder);
    device.queue.submit([encoder.finish()]);
    return device.queue.onSubmittedWorkDone();
  }
  return time(runMany, signal);
}

export function duration(seconds) {
  const [unit, size] = seconds < 1e-3 ? ["µs", 1e-6] : seconds < 1 ? ["ms", 1e-3] : ["s", 1];
  return `${(seconds / size).toLocaleString("en", { maximumSignificantDigits: 3 })}\u00a0${unit}`;
}
