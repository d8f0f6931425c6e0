// Times the npm package on Dawn beside PlayCanvas. build.js bundles this.
// Usage: node js/dist/bench/main.js [FILTER] [--json] [--tuning NAME=VALUE,...] [--dawn dawn.node]
import { parseArgs } from "node:util";
import { loadDawn } from "../../js/dev/load-dawn.js";
import { ON_THE_GPU } from "../publish/selection.js";
import { firstCalls, measureFirstCall, timeFirstCall } from "./first.js";
import { measure } from "./measure.js";
import { prepare } from "./prefixa.js";
import { Rig } from "./rig.js";
import { Rows } from "./rows.js";

/** One thread makes and judges the data here, so of longer cases only the published ones run. */
const LONGEST = 2 ** 25;

const isWanted = (name, { primitive, count }) =>
  primitive !== "copy" && (count <= LONGEST || ON_THE_GPU.some((row) => row.name === name));

/** The figures of an entry of cli/bench_report.h's JSON. */
async function run(rig, rows, playCanvas) {
  rows.pose();
  const { problem } = rows;
  const inputs = {};
  let bytes = 0;
  try {
    for (const [role, array] of Object.entries(problem.arrays)) {
      const size = array.count * array.element_bytes;
      if (!array.written) inputs[role] = rig.gpu.createBuffer(rows.bytes(array.data, size));
      bytes += size;
    }
    const microseconds = await measure(rig, rows, inputs, prepare);
    if (!playCanvas?.takes(problem)) return { bytes, microseconds, peers: {} };
    // The peer's failure is reported, and takes nothing from our own result.
    const peers = await measure(rig, rows, inputs, playCanvas.prepare).then(
      (theirs) => ({ PlayCanvas: theirs }),
      (error) => {
        console.error(`PlayCanvas failed in the next case: ${error.message}`);
        return {};
      },
    );
    return { bytes, microseconds, peers };
  } finally {
    for (const buffer of Object.values(inputs)) buffer.destroy();
  }
}

function figures({ error, microseconds, bytes, peers }) {
  if (error) return `FAILED: ${error}`;
  const column = (number) => number.toFixed(1).padStart(10);
  const others = Object.entries(peers).map(
    ([peer, theirs]) => `   ${peer}${column(theirs)}  ${(theirs / microseconds).toFixed(2)}x`,
  );
  return `${column(microseconds)}${column(bytes / microseconds / 1000)} GB/s${others.join("")}`;
}

/** `playCanvas` has that peer's side of some primitives, by their names. */
export async function main(playCanvas) {
  const { values: options, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      json: { type: "boolean" },
      tuning: { type: "string" },
      dawn: { type: "string" },
      "first-call": { type: "string" },
    },
  });
  const [filter = "*"] = positionals;
  const { tuning } = options;
  const dawn = await loadDawn(options.dawn);
  // Devices do not keep their instance of Dawn from being collected.
  globalThis.dawn = dawn;
  if (options["first-call"]) {
    console.log(JSON.stringify(await timeFirstCall(options["first-call"], { gpu: dawn, tuning })));
    return;
  }
  const full = await Rig.open(dawn, { tuning });
  const bare = await Rig.open(dawn, { tuning, bare: true });
  const device = full.gpu.report.name;
  // With --json the table goes to standard error, so that an interrupted run leaves its figures.
  const print = options.json ? console.error : console.log;

  print(`${device}, on Dawn. Median microseconds; every output checked.\n`);
  const results = [];
  for (const name of firstCalls(filter)) {
    const result = { name, tuning, ...measureFirstCall(name) };
    if (result.error) process.exitCode = 1;
    results.push(result);
    print(name.padEnd(56) + figures(result));
  }
  const list = new Rows(filter, full.software);
  for (const name of list) {
    const { problem } = list;
    const leaveOut = (why) => print(`${name.padEnd(56)}left out: ${why}`);
    if (!isWanted(name, problem)) {
      leaveOut(problem.primitive === "copy" ? "it is no primitive" : "it is too long to judge");
      continue;
    }
    const rig = problem.disable.length > 0 ? bare : full;
    const result = { name, count: problem.count, tuning };
    try {
      const rows = Rows.at(name, full.software);
      Object.assign(result, await run(rig, rows, playCanvas[problem.primitive]));
    } catch (error) {
      if (["limit", "unsupported"].includes(error.code)) {
        leaveOut(error.message);
        continue;
      }
      process.exitCode = 1;
      result.error = error.message;
    }
    results.push(result);
    print(name.padEnd(56) + figures(result));
  }

  if (options.json) console.log(JSON.stringify({ contender: "on Dawn", device, results }, null, 2));
  full.device.destroy();
  bare.device.destroy();
}
