// The timing is in benchmark-worker.js.
import { compact, createChart } from "../chart.js";
import { html, table } from "../dom.js";
import { duration } from "../timing.js";
import { createRunner } from "../worker.js";

export const title = "Benchmark";
export const summary =
  "Random u32s that are already on the GPU, beside a GPU copy and plain JavaScript. Times are by " +
  "the clock, over many runs in one submission, and every result is checked. The other sections " +
  "wait while one is taken.";

const STYLES = {
  scan: { colour: "accent" },
  reduce: { colour: "good" },
  histogram: { colour: "amber" },
  "top 100": { colour: "sky" },
  sort: { colour: "rose" },
  "GPU copy": { colour: "faint" },
  "JS scan": { colour: "accent", isDashed: true },
  "JS sort": { colour: "rose", isDashed: true },
};

export function show(gpu, body, section) {
  const counts = [];
  const largest = gpu.report.info.isFallbackAdapter ? 2 ** 16 : 2 ** 24;
  for (let count = 2 ** 10; count <= largest; count *= 4) counts.push(count);
  const times = new Map();
  const chart = createChart();
  const figures = html("div", { class: "figures" });

  function begin() {
    times.clear();
    chart.show();
    figures.replaceChildren();
    return counts;
  }

  function hear({ name, seconds }) {
    if (!seconds) return;
    times.set(name, [...(times.get(name) ?? []), seconds]);
    const series = Array.from(times, ([name, list]) => {
      return { name, ...STYLES[name], values: list.map((seconds, i) => counts[i] / seconds) };
    });
    const labels = { xLabel: "elements", yLabel: "elements a second" };
    chart.show({ series, xs: counts, isLogarithmic: true, ...labels });
    const cells = (list) => counts.map((_, i) => (list[i] ? duration(list[i]) : ""));
    const rows = Array.from(times, ([name, list]) => [name, ...cells(list)]);
    figures.replaceChildren(table(["Elements", ...counts.map(compact)], rows));
  }

  const url = new URL("benchmark-worker.js", import.meta.url);
  const runner = createRunner({ url, name: "Run the benchmark", begin, hear }, section);
  runner.button.addEventListener("click", runner.toggle);
  body.append(runner.button, runner.progress, runner.status, chart.element, figures);
}
