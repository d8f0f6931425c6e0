// `prefixa check` for the JavaScript package, in Node. It runs from js/dist/check/, once built.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { loadDawn } from "../dev/load-dawn.js";
import { open } from "../prefixa.js";
import { Cases, describeOutcome, Tally } from "./cases.ts";

const USAGE = `Usage: node js/dist/check/main.js [FILTER] [OPTION...]
Runs the cases of "prefixa check" through the JavaScript package, on Dawn.

  --list            print each case's name, and stop
  --verbose         print a line for each case that passes too
  --structural      only the cases that subgroups or limits could change
  --except FILTER   pass over these cases
  --seeds N         how many random cases
  --jobs N          share the cases among N processes
  --disable LIST    leave these features unused, such as subgroups,immediates
  --min-limits      keep to the least that Vulkan and WebGPU promise
  --tuning LIST     such as tile.threads=64, before each case's own
  --dawn FILE       a dawn.node, in place of the "webgpu" package`;

function misuse(message) {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const [flag, text] = [{ type: "boolean" }, { type: "string" }];
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ...{ help: flag, list: flag, verbose: flag, structural: flag, "min-limits": flag },
      ...{ except: text, seeds: text, jobs: text, disable: text, tuning: text, dawn: text },
      worker: flag,
    },
  });
  if (positionals.length > 1) throw new Error("give one filter, with commas between its patterns");
  for (const name of ["seeds", "jobs"].filter((name) => name in values)) {
    if (!/^[1-9]\d{0,5}$/.test(values[name])) throw new Error(`--${name} takes a count from 1 up`);
    values[name] = Number(values[name]);
  }
  return { ...values, filter: positionals[0] };
}

/** Opens a device, says its name, and then answers each case's name with its outcome. */
async function work(cases, options) {
  const gpu = await open({
    gpu: await loadDawn(options.dawn),
    disable: options.disable?.split(","),
    minLimits: options["min-limits"],
  });
  process.on("message", async (name) => process.send(await cases.run(gpu, name)));
  process.on("disconnect", () => process.exit());
  process.send(gpu.report.name);
}

/** Cases run in a child, so that a driver's crash costs one case and not the report. */
async function startWorker() {
  const child = fork(fileURLToPath(import.meta.url), [...process.argv.slice(2), "--worker"]);
  const ended = once(child, "exit").then(([code, signal]) => {
    throw new Error(`its process ended with ${signal ?? `status ${code}`}`);
  });
  const reply = () => Promise.race([once(child, "message").then(([message]) => message), ended]);
  return { child, reply, device: await reply() };
}

/** Takes names until none is left, and gives the device's. */
async function share(names, record) {
  let worker = await startWorker();
  while (names.length > 0) {
    const name = names.shift();
    worker.child.send(name);
    try {
      record(await worker.reply());
    } catch (error) {
      record({ name, verdict: "failed", reason: error.message, seconds: 0 });
      worker = await startWorker();
    }
  }
  worker.child.disconnect();
  return worker.device;
}

async function check(names, { jobs = 1, verbose }) {
  const tally = new Tally();
  function record(outcome) {
    tally.outcomes.push(outcome);
    if (verbose || outcome.verdict !== "passed") console.log(describeOutcome(outcome));
  }
  const length = Math.min(jobs, names.length);
  const [device] = await Promise.all(Array.from({ length }, () => share(names, record)));
  console.log(tally.conclude(device));
  process.exitCode = tally.succeeded ? 0 : 1;
}

async function main(options) {
  if (options.help) return console.log(USAGE);
  const compiled = await WebAssembly.compile(readFileSync(new URL("cases.wasm", import.meta.url)));
  const cases = new Cases(compiled, options);
  if (options.worker) return work(cases, options);
  const names = await cases.names();
  if (names.length === 0) misuse("No case matches; --list names them.");
  return options.list ? console.log(names.join("\n")) : check(names, options);
}

let options;
try {
  options = readArguments();
} catch (error) {
  misuse(error.message);
}
await main(options).catch((error) => {
  console.error(options.worker ? error.message : `The check could not start: ${error.message}`);
  process.exit(1);
});
