// The selected results as Markdown, and a summary of all the rest.
import { DAWN, ON_CUDA, parseName, RIVALRIES, VULKAN, WGPU } from "./results.js";
import { ON_THE_GPU, ON_THE_HOST } from "./selection.js";

const plain = (text) => String(text).replace(/[^\w ().,/^+-]/g, " ");
const ratio = (value) => (Number.isNaN(value) ? "" : `${value.toFixed(2)}×`);

function microseconds(value) {
  if (value === undefined) return "";
  if (Number.isNaN(value)) return "failed";
  const digits = value < 100 ? 1 : 0;
  return value.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

/** A column with nothing in it is left out. */
function table(headings, rows) {
  const rule = headings.map((_, column) => (column === 0 ? "---" : "---:"));
  const isUsed = (_, column) => rows.some((cells) => cells[column] !== "");
  return [headings, rule, ...rows]
    .map((cells) => `| ${cells.filter(isUsed).join(" | ")} |`)
    .join("\n");
}

function gpuTable(results) {
  const [cuda, playCanvas] = RIVALRIES;
  const rows = ON_THE_GPU.map(({ label, power, shape, name }) => {
    const time = (contender) => microseconds(results.time(name, contender));
    return [
      label,
      shape ?? `2<sup>${power}</sup>`,
      ...[time(VULKAN), ...ON_CUDA.map(time), ratio(results.speedUp(name, cuda)), time(WGPU)],
      ...[time(DAWN), time(playCanvas.peer), ratio(results.speedUp(name, playCanvas))],
    ];
  });
  const native = [
    "Vulkan",
    ...Object.values(results.releases).map(plain),
    "Speed-up",
    "wgpu-native",
  ];
  return table(["On the GPU", "Length", ...native, "Dawn", "PlayCanvas", "Speed-up"], rows);
}

function hostTable(results) {
  const rows = ON_THE_HOST.map(({ label, name }) => [
    label,
    ...[VULKAN, WGPU].map((contender) => microseconds(results.time(name, contender))),
  ]);
  return table(["By the host's clock", "Vulkan", "wgpu-native"], rows);
}

/** The cases that have a score, the lowest first. */
const ranked = (names, score) =>
  names
    .map((name) => ({ name, score: score(name) }))
    .filter(({ score }) => Number.isFinite(score))
    .sort((a, b) => a.score - b.score);

const cite = ({ name, score }) => `\`${plain(name)}\` (${ratio(score)})`;

function rivalry(results, sides) {
  const names = results.names.filter((name) => !name.startsWith("copy/"));
  const cases = ranked(names, (name) => results.speedUp(name, sides));
  const wins = cases.filter(({ score }) => score > 1).length;
  return (
    cases.length > 0 &&
    `Prefixa ${sides.ours} is faster than ${sides.peer} in ${wins} of all ${cases.length} cases ` +
      `that both ran. Its worst are ${cases.slice(0, 3).map(cite).join(", ")}.`
  );
}

function raggedLengths(results) {
  const cases = ranked(results.names, (name) => {
    const { row, length, isFlat } = parseName(name);
    const next = `${row}/2^${Math.ceil(Math.log2(length))}`;
    return next === name || !isFlat
      ? Number.NaN
      : results.time(name, VULKAN) / results.time(next, VULKAN);
  });
  const slow = cases.filter(({ score }) => score > 1.1).length;
  return (
    cases.length > 0 &&
    `Of ${cases.length} other lengths on Vulkan, ${slow} took over 10% longer than the next ` +
      `power of two. The worst is ${cite(cases.at(-1))}.`
  );
}

function failures(results) {
  const failed = results.names.flatMap((name) =>
    [VULKAN, WGPU, DAWN]
      .filter((contender) => Number.isNaN(results.time(name, contender)))
      .map((contender) => `\`${plain(name)}\` ${contender}`),
  );
  return failed.length > 0 && `Failed: ${failed.join(", ")}.`;
}

export function tables(results) {
  const notes = [
    ...RIVALRIES.map((sides) => rivalry(results, sides)),
    raggedLengths(results),
    failures(results),
  ];
  return [
    `Median microseconds on ${plain(results.devices[0])}. A blank was not run.`,
    gpuTable(results),
    hostTable(results),
    notes.flatMap((note) => (note ? [`- ${note}`] : [])).join("\n"),
  ].join("\n\n");
}
