// The drawn cases as Markdown: a line for each primitive, and how many fall behind.
import { list, plain, ratio, table } from "./markdown.js";
import { DAWN, HOST, isDrawn, parseName, RIVALRIES, RUST, VULKAN, WGPU } from "./results.js";
import { cite, median, ranked, standing } from "./scores.js";

function line(results, primitive, names) {
  const speedUps = ranked(names, (name) => results.speedUp(name, RIVALRIES[0]));
  const slowdown = (contender) =>
    median(ranked(names, (name) => results.time(name, contender) / results.time(name, VULKAN)));
  return [
    `\`${plain(primitive)}\``,
    ...[speedUps[0]?.score, median(speedUps), speedUps.at(-1)?.score].map((s) => ratio(Number(s))),
    ...[WGPU, DAWN, RUST].map(slowdown).map(ratio),
    slowdown(HOST) > 0 ? `${slowdown(HOST).toFixed(0)}×` : "",
  ];
}

export function drawnCases(results) {
  const names = results.names.filter(isDrawn);
  if (names.length === 0) return "";
  const seeds = [...new Set(names.map((name) => plain(parseName(name).row.split(/[-/]/)[1])))];
  const primitives = [...new Set(names.map((name) => results.primitiveOf(name)))].filter(Boolean);
  const lines = primitives.sort().map((primitive) =>
    line(
      results,
      primitive,
      names.filter((name) => results.primitiveOf(name) === primitive),
    ),
  );
  const cases = ranked(names, (name) => results.speedUp(name, RIVALRIES[0]));
  const under = (bound) => cases.filter(({ score }) => score < bound);
  return [
    "## Drawn cases",
    `Seed ${seeds.join(" and ")} drew these ${names.length} cases. The first columns give the speed-up on ` +
      "Vulkan where a peer ran, and the others the median time as a multiple of Vulkan's. A blank was not run.",
    table(
      ["Primitive", "Worst", "Median", "Best", "wgpu-native", "Dawn", "Rust", "Host arrays"],
      lines,
    ),
    list([
      cases.length > 0 && `Prefixa is ${standing(cases)}`,
      `${under(0.9).length} are under 0.9×, and ${under(0.7).length} under 0.7×.`,
      under(0.9).length > 0 && `Those are ${under(0.9).map(cite).join(", ")}.`,
    ]),
  ].join("\n\n");
}
