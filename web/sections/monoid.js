import { compact, createChart } from "../chart.js";
import { fetchText } from "../data.js";
import { html, latest } from "../dom.js";
import { createEditor } from "../editor.js";
import { duration, sharingGpu, timeOnGpu } from "../timing.js";

export const title = "Write a monoid";
export const summary =
  "A scan folds an array up to each element. Edit the WGSL, and your operator is compiled into " +
  "the same kernel that sums. All it asks is that combine be associative, and that identity " +
  "change nothing.";

const EXAMPLES = {
  smoothing: "Exponential smoothing",
  range: "Range so far",
  fall: "Deepest fall",
  streak: "Time above zero",
};
const COLOURS = ["accent", "good", "amber", "rose"];
const [SHOWN, MOST_BYTES, PAUSE_MILLISECONDS] = [256, 2 ** 26, 350];
const STEMS = { f32: "Float32", i32: "Int32", u32: "Uint32" };

/** Two waves and a jitter that is the same on every visit. */
const SIGNAL = Array.from({ length: SHOWN }, (_, i) => {
  const jitter = ((Math.sin(12.9898 * i) * 43758.5453) % 1) * 3;
  return Math.fround((4 + i / 40) * Math.sin(i / 17) + 2 * Math.sin(i / 5) + jitter);
});

function stemOf({ type }) {
  if (!STEMS[type]) throw new Error(`This page plots f32, i32 and u32, but not ${type}.`);
  return STEMS[type];
}

/** Every scalar of element i holds the signal at i, which repeats to fill `count`. */
function makeInput({ bytes, scalars }, count) {
  const input = new Uint8Array(count * bytes);
  const view = new DataView(input.buffer);
  for (const scalar of scalars) {
    for (const [i, value] of SIGNAL.entries()) {
      const held = scalar.type === "u32" ? Math.abs(value) : value;
      view[`set${stemOf(scalar)}`](i * bytes + scalar.offset, held, true);
    }
  }
  for (let filled = SHOWN * bytes; filled < input.length; filled *= 2) {
    input.copyWithin(filled, 0, filled);
  }
  return input;
}

/** The first elements, as a list of values for each of their first few scalars. */
function columnsOf({ bytes, scalars }, buffer) {
  const view = new DataView(buffer);
  return scalars
    .slice(0, COLOURS.length)
    .map((scalar) =>
      SIGNAL.map((_, i) => view[`get${stemOf(scalar)}`](i * bytes + scalar.offset, true)),
    );
}

function describePlot(inputs, outputs) {
  const name = (i) => (outputs.length > 1 ? `scan, part ${i + 1}` : "scan");
  const series = [
    ...inputs.slice(0, 1).map((values) => ({ name: "input", colour: "pale", values })),
    ...outputs.map((values, i) => ({ name: name(i), colour: COLOURS[i], values })),
  ];
  return { series, xs: SIGNAL.map((_, i) => i), xLabel: "index", yLabel: "value" };
}

/** Plots the first results as soon as it has them, and then times the scan of a long array. */
async function scan(gpu, { wgsl, signal }, plot) {
  const layout = gpu.layout({ wgsl });
  if (!layout.out.bytes) throw new Error("On this page, finish must give something to draw.");
  const longest = gpu.report.info.isFallbackAdapter ? 2 ** 16 : 2 ** 24;
  const count = Math.min(
    longest,
    Math.floor(MOST_BYTES / Math.max(layout.in.bytes, layout.out.bytes)),
  );
  const owned = [];
  const own = (resource) => owned[owned.push(resource) - 1];
  try {
    const job = await sharingGpu(async () => {
      const plan = own(await gpu.plan("scan", { wgsl, capacity: count }));
      const input = makeInput(layout.in, count);
      const out = own(gpu.createBuffer(count * layout.out.bytes));
      const job = own(plan.bind({ in: own(gpu.createBuffer(input)), out }));
      await job.run(SHOWN);
      const results = await gpu.read({ buffer: out, size: SHOWN * layout.out.bytes });
      plot(columnsOf(layout.in, input.buffer), columnsOf(layout.out, results));
      return job;
    });
    return { count, seconds: await timeOnGpu(gpu.device, job, signal) };
  } finally {
    for (const resource of owned) resource.destroy();
  }
}

/** A loop that is half typed may never end, which would cost the page its GPU. */
const hasLoop = (wgsl) => /\b(for|while|loop)\b/.test(wgsl.replace(/\/\/.*/g, ""));

export async function show(gpu, body, { track }) {
  const texts = {};
  for (const name in EXAMPLES) texts[name] = fetchText(`web/monoids/${name}.wgsl`);
  await Promise.all(Object.values(texts));
  const options = Object.entries(EXAMPLES).map(([value, name]) => html("option", { value }, name));
  const examples = html("select", { "aria-label": "Example" }, options);
  const button = html("button", { type: "button" }, "Run");
  const editor = createEditor("Your monoid, in WGSL");
  const chart = createChart();
  const status = html("p", { class: "verdict claim", role: "status" });
  const results = html("div", { class: "results" }, status, chart.element);
  body.append(
    html("div", { class: "controls" }, examples, button),
    html("div", { class: "columns wide" }, editor.element, results),
  );

  function say(words, tone = "") {
    [status.className, status.textContent] = [`verdict claim ${tone}`, words];
  }

  async function update({ wgsl, isAsked, signal }) {
    const isCurrent = () => wgsl === editor.area.value;
    results.classList.add("stale");
    say("Compiling…");
    try {
      if (hasLoop(wgsl) && !isAsked) {
        (await gpu.plan("scan", { wgsl, capacity: SHOWN })).destroy();
        return say("It compiles. Since it has a loop, it waits for you to press Run.");
      }
      let areFinite = true;
      const { count, seconds } = await scan(gpu, { wgsl, signal }, (inputs, outputs) => {
        areFinite = outputs.flat().every(Number.isFinite);
        chart.show(describePlot(inputs, outputs));
        results.classList.remove("stale");
        say("Timing…");
      });
      const sentences = [
        `${count.toLocaleString("en")} elements in ${duration(seconds)}: ${compact(count / seconds)} a second.`,
        gpu.report.info.isFallbackAdapter && "Your browser has only the CPU to stand in for a GPU.",
        !areFinite && "Infinities and NaNs are not drawn.",
      ];
      say(sentences.filter(Boolean).join(" "), "good");
    } catch (error) {
      if (error.code === "device-lost") throw error;
      if (signal.aborted) return;
      const [, line, column, words] = error.message.match(/^(\d+):(\d+): (.*)/s) ?? [];
      if (line && isCurrent()) editor.paint(Number(line), Number(column));
      say(line ? `Line ${line}, column ${column}: ${words}` : error.message, "bad");
    }
  }

  const request = latest(update, track);
  let [timer, outdated] = [undefined, new AbortController()];
  function submit(isAsked) {
    clearTimeout(timer);
    const wgsl = editor.area.value;
    // So that a reload, as after a lost GPU, keeps the visitor's text.
    history.replaceState({ wgsl, example: examples.value }, "");
    outdated.abort();
    outdated = new AbortController();
    return request({ wgsl, isAsked, signal: outdated.signal });
  }
  function load(wgsl) {
    editor.area.value = wgsl;
    editor.paint();
    return submit(false);
  }
  editor.area.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(submit, PAUSE_MILLISECONDS, false);
  });
  examples.addEventListener("change", async () => load(await texts[examples.value]));
  button.addEventListener("click", () => submit(true));
  examples.value = history.state?.example ?? examples.value;
  await load(history.state?.wgsl ?? (await texts[examples.value]));
}
