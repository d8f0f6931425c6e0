// Times each contender at each count, and checks what it computed. Workers have no import map.
import { open } from "../../js/dist/prefixa.js";
import { randomWords, runningSums, same } from "../data.js";
import { sharingGpu, time, timeOnGpu } from "../timing.js";

const [BINS, K] = [256, 100];

function countBins(words) {
  const counts = new Uint32Array(BINS);
  for (const word of words) counts[Math.floor((word / 2 ** 32) * BINS)]++;
  return counts;
}

/** `prepare` gives a job, or something else that has `record`. */
async function onGpu(gpu, words, expected, prepare) {
  const buffers = { in: gpu.createBuffer(words), out: gpu.createBuffer(expected.byteLength) };
  let job;
  try {
    job = await sharingGpu(() => prepare(buffers));
    const seconds = await timeOnGpu(gpu.device, job);
    const isRight = same(new Uint32Array(await gpu.read(buffers.out)), expected);
    if (!isRight) throw new Error("its result is wrong");
    return seconds;
  } finally {
    for (const resource of [job, buffers.in, buffers.out]) resource?.destroy?.();
  }
}

const primitive = (name, options, expect) => (gpu, data) =>
  onGpu(gpu, data.words, expect(data), async (buffers) => {
    const plan = await gpu.plan(name, { ...options, capacity: data.words.length });
    return plan.bind(buffers);
  });

const copy = (gpu, { words }) =>
  onGpu(gpu, words, words, (buffers) => ({
    record: (encoder) =>
      encoder.copyBufferToBuffer(buffers.in, 0, buffers.out, 0, words.byteLength),
  }));

const inJavaScript =
  (run) =>
  (_, { words }) => {
    const results = new Uint32Array(words.length);
    return time((runs) => {
      for (let i = 0; i < runs; i++) run(words, results);
    });
  };

function sortInto(words, results) {
  results.set(words);
  results.sort();
}

function sorted(data) {
  data.sorted ??= data.words.toSorted();
  return data.sorted;
}

/** Those that are quick to compile come first. */
const CONTENDERS = {
  scan: primitive("scan", {}, ({ words }) => runningSums(words)),
  "JS scan": inJavaScript(runningSums),
  "GPU copy": copy,
  reduce: primitive("reduce", {}, ({ words }) => runningSums(words).slice(-1)),
  histogram: primitive("histogram", { bins: BINS, high: 2 ** 32 }, ({ words }) => countBins(words)),
  [`top ${K}`]: primitive("top_k", { k: K }, (data) => sorted(data).slice(-K).reverse()),
  sort: primitive("sort", {}, sorted),
  "JS sort": inJavaScript(sortInto),
};

self.onmessage = async ({ data: counts }) => {
  const inputs = counts.map((count) => ({ words: randomWords(count) }));
  const total = Object.keys(CONTENDERS).length * counts.length;
  let [done, what] = [0, "The benchmark"];
  try {
    const gpu = await sharingGpu(() => open());
    for (const [name, measure] of Object.entries(CONTENDERS)) {
      for (const data of inputs) {
        what = `${name} of ${data.words.length.toLocaleString("en")}`;
        postMessage({ doing: `Timing ${what}.`, done: done++, total });
        postMessage({ name, seconds: await measure(gpu, data) });
      }
    }
    postMessage({
      verdict: "Every result on the GPU matches plain JavaScript's.",
      succeeded: true,
    });
  } catch ({ message }) {
    postMessage({ verdict: `${what} failed: ${message}`, succeeded: false });
  }
};
