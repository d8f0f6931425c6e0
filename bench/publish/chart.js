// Speed-ups as bars from 1×, on a logarithmic scale: one for each selected case that a peer ran.
import { RIVALRIES } from "./results.js";
import { ranked, standing } from "./scores.js";
import { ON_THE_GPU } from "./selection.js";

const [COLUMN, LINE, TOP] = [560, 19, 80];
const [LABEL_END, LENGTH_START, PARITY] = [222, 230, 382];
const [LOWEST, HIGHEST, PER_DOUBLING] = [0.5, 4, 58];
const TICKS = [0.5, 1, 2, 4];

const STYLE = `
  text { font: 12px system-ui, sans-serif; fill: #1f2328 }
  .heading { font-weight: 600 }
  .caption { font-weight: 600; font-size: 15px }
  .quiet { fill: #59636e }
  line { stroke: #d1d9e0 }
  line.parity { stroke: #59636e }
  .win { fill: #2a78c6 }
  .loss { fill: #d9641e }`;

const escaped = (words) => String(words).replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const text = (x, y, attributes, words) => `<text x="${x}" y="${y}" ${attributes}>${words}</text>`;
const place = (speedUp) =>
  Math.round(PARITY + PER_DOUBLING * Math.log2(Math.min(Math.max(speedUp, LOWEST), HIGHEST)));

const heading = (words) => [
  text(16, 13, 'class="heading"', escaped(words)),
  ...TICKS.map((tick) => text(place(tick), 13, 'class="quiet" text-anchor="middle"', `${tick}×`)),
];

function bar({ label, power, shape, speedUp }) {
  const end = place(speedUp);
  // A bar that runs off the scale ends in a point.
  const tip = end + (speedUp > HIGHEST ? 7 : speedUp < LOWEST ? -7 : 0);
  const points = `${PARITY},3 ${end},3 ${tip},9 ${end},15 ${PARITY},15`;
  const length = shape ?? `2<tspan dy="-4" font-size="9">${power}</tspan>`;
  return [
    ...TICKS.map(
      (tick) =>
        `<line${tick === 1 ? ' class="parity"' : ""} x1="${place(tick)}" x2="${place(tick)}" y2="${LINE}"/>`,
    ),
    text(LABEL_END, 13, 'text-anchor="end"', label),
    text(LENGTH_START, 13, 'class="quiet"', length),
    `<polygon class="${speedUp < 1 ? "loss" : "win"}" points="${points}"/>`,
    text(Math.max(tip, PARITY) + 5, 13, "", `${speedUp.toFixed(speedUp < 10 ? 2 : 0)}×`),
  ];
}

function bars(results, sides) {
  return ON_THE_GPU.map((row) => ({ ...row, speedUp: results.speedUp(row.name, sides) }))
    .filter(({ speedUp, isBaseline }) => Number.isFinite(speedUp) && !isBaseline)
    .map(bar);
}

export function chart(results) {
  const [cuda, playCanvas] = RIVALRIES.map((sides) => bars(results, sides));
  // CUDA has the most cases, so they run on into the second column.
  const split = Math.min(cuda.length, Math.ceil((cuda.length + playCanvas.length + 2) / 2));
  const section = (title, rows) => (rows.length > 0 ? [heading(title), ...rows, []] : []);
  const title = "Vulkan against CUB or PyTorch";
  const columns = [
    section(title, cuda.slice(0, split)),
    [...section(title, cuda.slice(split)), ...section("Dawn against PlayCanvas", playCanvas)],
  ];
  const lines = columns.flatMap((rows, column) =>
    rows.map(
      (shapes, row) =>
        `<g transform="translate(${column * COLUMN} ${TOP + row * LINE})">${shapes.join("")}</g>`,
    ),
  );
  const [width, height] = [2 * COLUMN + 10, TOP + LINE * Math.max(...columns.map((c) => c.length))];
  const caption = `Prefixa's speed-up on ${escaped(results.devices[0])}`;
  const key =
    "The quicker peer's time over ours, at each length. Bars to the left of 1× are losses.";
  const shown = ON_THE_GPU.flatMap(({ name, isBaseline }) => (isBaseline ? [] : [name]));
  const cases = ranked(shown, (name) => results.speedUp(name, RIVALRIES[0]));
  const summary =
    cases.length > 0 ? `Against the quicker of CUB and PyTorch, it is ${standing(cases)}` : "";
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img">
<title>${caption}</title>
<style>${STYLE}</style>
<rect width="100%" height="100%" rx="6" fill="#fff"/>
${text(16, 24, 'class="caption"', caption)}
${text(16, 44, "", summary)}
${text(16, 62, 'class="quiet"', key)}
${lines.join("\n")}
</svg>
`;
}
