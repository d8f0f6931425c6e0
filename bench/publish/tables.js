// The selected results as Markdown, and a summary of all the rest.
import { drawnCases } from "./drawn.js";
import { list, microseconds, plain, ratio, table } from "./markdown.js";
import {
  DAWN,
  HOST,
  isDrawn,
  ON_CUDA,
  parseName,
  RIVALRIES,
  RUST,
  VULKAN,
  WGPU,
} from "./results.js";
import { cite, median, ranked, standing } from "./scores.js";
import { ON_THE_GPU, ON_THE_HOST } from "./selection.js";

function gpuTable(results) {
  const [cuda, playCanvas] = RIVALRIES;
  const rows = ON_THE_GPU.map(({ label, power, shape, name }) => {
    const time = (contender) => microseconds(results.time(name, contender));
    return [
      label,
      shape ?? `2<sup>${power}</sup>`,
      ...[time(VULKAN), ...ON_CUDA.map(time), ratio(results.speedUp(name, cuda)), time(WGPU)],
      ...[time(RUST), time(DAWN), time(playCanvas.peer), ratio(results.speedUp(name, playCanvas))],
    ];
  });
  const native = [
    "Vulkan",
    ...Object.values(results.releases).map(plain),
    "Speed-up",
    "wgpu-native",
  ];
  return table(["On the GPU", "Length", ...native, "Rust", "Dawn", "PlayCanvas", "Speed-up"], rows);
}

function hostTable(results) {
  const rows = ON_THE_HOST.map(({ label, name }) => [
    label,
    ...[VULKAN, WGPU, DAWN].map((contender) => microseconds(results.time(name, contender))),
  ]);
  return table(["By the host's clock", "Vulkan", "wgpu-native", "Dawn"], rows);
}

function rivalry(results, sides) {
  const names = results.names.filter((name) => !name.startsWith("copy/") && !isDrawn(name));
  const cases = ranked(names, (name) => results.speedUp(name, sides));
  return (
    cases.length > 0 &&
    `Against ${sides.peer}, Prefixa ${sides.ours} is ${standing(cases)} ` +
      `The worst are ${cases.slice(0, 3).map(cite).join(", ")}.`
  );
}

function costOfWebGpu(results, contender, label) {
  const long = results.names.filter((name) => parseName(name).length >= 2 ** 24);
  const cases = ranked(long, (name) => results.time(name, contender) / results.time(name, VULKAN));
  const slow = cases.filter(({ score }) => score > 1.2).length;
  return (
    cases.length > 0 &&
    `From 2^24 elements, ${label} takes a median of ${ratio(median(cases))} Vulkan's time. ` +
      `${slow} of ${cases.length} cases take over 1.2×, and the worst is ${cite(cases.at(-1))}.`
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
    [VULKAN, WGPU, DAWN, RUST, HOST]
      .filter((contender) => Number.isNaN(results.time(name, contender)))
      .map((contender) => `\`${plain(name)}\` ${contender}`),
  );
  return failed.length > 0 && `Failed: ${failed.join(", ")}.`;
}

export function tables(results) {
  const notes = [
    ...RIVALRIES.map((sides) => rivalry(results, sides)),
    costOfWebGpu(results, WGPU, "wgpu-native"),
    costOfWebGpu(results, DAWN, "Dawn"),
    raggedLengths(results),
    failures(results),
  ];
  return [
    `Median microseconds on ${plain(results.devices[0])}. A blank was not run.`,
    gpuTable(results),
    hostTable(results),
    list(notes),
    drawnCases(results),
  ]
    .filter(Boolean)
    .join("\n\n");
}
