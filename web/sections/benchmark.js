import { chart, compact } from "../chart.js";
import { randomWords, runningSums, same } from "../data.js";
import { html, table, withGpuAlone } from "../dom.js";

export const title = "Benchmark";
export const summary =
  "Sums of u32 that are already on the GPU, beside a GPU copy and a JavaScript loop. " +
  "Times are by the clock, over many runs in one submission, and every result is checked.";

const LEAST_MILLISECONDS = 80;

/** Doubles the runs until they outlast coarse timers and idle clocks. Gives seconds for one. */
async function time(runMany) {
  await runMany(1);
  for (let runs = 1; ; runs *= 2) {
    const start = performance.now();
    await runMany(runs);
    const elapsed = performance.now() - start;
    if (elapsed >= LEAST_MILLISECONDS) return elapsed / runs / 1000;
  }
}

async function measure(gpu, count) {
  const words = randomWords(count);
  const sums = runningSums(words);
  const buffers = { in: gpu.createBuffer(words), out: gpu.createBuffer(4 * count) };

  async function timeOnGpu(name, record, expected) {
    const seconds = await time((runs) => {
      const encoder = gpu.device.createCommandEncoder();
      for (let run = 0; run < runs; run++) record(encoder);
      gpu.device.queue.submit([encoder.finish()]);
      return gpu.device.queue.onSubmittedWorkDone();
    });
    const result = await gpu.read({ buffer: buffers.out, size: expected.byteLength });
    if (!same(new Uint32Array(result), expected)) throw new Error(`${name} of ${count} is wrong`);
    return seconds;
  }

  async function timePrimitive(name, expected) {
    const job = (await gpu.plan(name, { capacity: count })).bind(buffers);
    return timeOnGpu(name, (encoder) => job.record(encoder), expected).finally(() => job.destroy());
  }

  const copy = (encoder) => encoder.copyBufferToBuffer(buffers.in, 0, buffers.out, 0, 4 * count);
  try {
    return {
      scan: await timePrimitive("scan", sums),
      reduce: await timePrimitive("reduce", sums.subarray(-1)),
      "GPU copy": await timeOnGpu("copy", copy, words),
      "JavaScript scan": await time((runs) => {
        for (let run = 0; run < runs; run++) runningSums(words, sums);
      }),
    };
  } finally {
    buffers.in.destroy();
    buffers.out.destroy();
  }
}

function draw(results) {
  const names = Object.keys(results[0].seconds);
  const rates = (name) => results.map(({ count, seconds }) => count / seconds[name]);
  const microseconds = (seconds) =>
    `${(seconds * 1e6).toLocaleString("en", { maximumSignificantDigits: 3 })} µs`;
  return [
    chart({
      xs: results.map(({ count }) => count),
      series: Object.fromEntries(names.map((name) => [name, rates(name)])),
      xLabel: "elements",
      yLabel: "elements per second",
    }),
    table(
      ["Elements", ...names],
      results.map(({ count, seconds }) => [
        compact(count),
        ...Object.values(seconds).map(microseconds),
      ]),
    ),
  ];
}

export function show(gpu, body, track) {
  const button = html("button", { type: "button" }, "Run the benchmark");
  const figure = html("div");
  body.append(button, figure);
  const largest = gpu.report.info.isFallbackAdapter ? 2 ** 18 : 2 ** 24;

  async function measureAll() {
    figure.replaceChildren();
    const results = [];
    for (let count = 2 ** 10; count <= largest; count *= 4) {
      results.push({ count, seconds: await measure(gpu, count) });
      figure.replaceChildren(...draw(results));
    }
  }

  button.addEventListener("click", async () => {
    button.disabled = true;
    figure.replaceChildren(html("p", { class: "caption" }, "Waiting for the self-check to end."));
    await track(() => withGpuAlone(measureAll));
    button.disabled = false;
  });
}
