// A chart of lines, which is drawn anew for each width so that its text keeps its size.
import { html, svg } from "./dom.js";

const MARGIN = { left: 44, right: 16, top: 28, bottom: 40 };
const PIXELS_PER_TICK = 60;

export const compact = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 2,
}).format;

const label = (value) =>
  value && Math.abs(Math.log10(Math.abs(value)) - 5) > 9 ? value.toExponential(0) : compact(value);

/** Round numbers that span the values, in at most about `most` steps. */
function ticksOver(values, most, isLogarithmic) {
  const spread = values.map(isLogarithmic ? Math.log10 : Number);
  const [low, high] = [Math.min(...spread), Math.max(...spread)];
  const least = Math.max((high - low || Math.abs(high) || 1) / most, isLogarithmic ? 1 : 0);
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * [1, 2, 5, 10].find((factor) => factor * unit >= least);
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - first, 1) + 1;
  const ticks = Array.from({ length }, (_, i) => (first + i) * step);
  return isLogarithmic ? ticks.map((exponent) => 10 ** exponent) : ticks;
}

function draw(width, { series, xs, xLabel, yLabel, isLogarithmic }) {
  const height = Math.min(Math.max(0.45 * width, 260), 380);
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const values = series.flatMap(({ values }) => values).filter(Number.isFinite);
  const levels = ticksOver(values, 6, isLogarithmic);
  const warp = isLogarithmic ? Math.log : Number;
  const scale = (ends, from, to) => (value) =>
    from + ((to - from) * (warp(value) - warp(ends[0]))) / (warp(ends.at(-1)) - warp(ends[0]));
  const [x, y] = [scale(xs, MARGIN.left, right), scale(levels, bottom, MARGIN.top)];
  const text = (x, y, anchor, words) => svg("text", { x, y, "text-anchor": anchor }, words);

  const room = (right - MARGIN.left) / PIXELS_PER_TICK;
  const marks = isLogarithmic
    ? xs.filter((_, i) => (xs.length - 1 - i) % Math.ceil((xs.length - 1) / room) === 0)
    : ticksOver(xs, room, false).filter((mark) => mark <= xs.at(-1));
  const lines = series.map(({ colour, isDashed, values }) => {
    const points = values.flatMap((value, i) =>
      Number.isFinite(value) ? [[x(xs[i]), y(value)]] : [],
    );
    return svg(
      "g",
      { class: isDashed ? "series dashed" : "series", style: `color: var(--${colour})` },
      svg("polyline", { points: points.join(" ") }),
      isLogarithmic ? points.map(([cx, cy]) => svg("circle", { cx, cy, r: 3 })) : [],
    );
  });
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${yLabel} against ${xLabel}` },
    levels.flatMap((level) => [
      svg("line", { class: "grid", x1: MARGIN.left, x2: right, y1: y(level), y2: y(level) }),
      text(MARGIN.left - 8, y(level) + 4, "end", label(level)),
    ]),
    marks.map((mark) => text(x(mark), bottom + 18, "middle", compact(mark))),
    text((MARGIN.left + right) / 2, height - 4, "middle", xLabel),
    text(0, 12, "start", yLabel),
    lines,
  );
}

const key = ({ name, colour, isDashed }) =>
  html("li", { class: isDashed ? "dashed" : "", style: `color: var(--${colour})` }, name);

/** `show` takes the labels, `xs`, and `series` of `{name, colour, isDashed, values}`, with a value
 * for each of the first `xs`. Without an argument it empties the chart. */
export function createChart() {
  const element = html("figure");
  let [shown, width] = [undefined, 0];
  function show(data) {
    [shown, width] = [data, element.clientWidth];
    const legend = data && html("ul", { class: "legend" }, data.series.map(key));
    element.replaceChildren(...(data ? [draw(width, data), legend] : []));
  }
  addEventListener("resize", () => element.clientWidth === width || show(shown));
  return { element, show };
}
