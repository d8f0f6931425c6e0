// Runs the self-check off the page's thread, on a device of its own. Workers have no import map.
import { Cases, describeOutcome, Tally } from "../../js/dist/check/cases.js";
import { open } from "../../js/dist/prefixa.js";
import { sharingGpu } from "../timing.js";

function describeDevice({ name, info, granted, subgroupsNote }) {
  const limits = Object.entries(granted.limits).map(([limit, value]) => `${limit} ${value}`);
  return [
    `Browser:  ${navigator.userAgent}`,
    `Adapter:  ${[name, info.description].filter(Boolean).join(", ")}`,
    `Features: ${granted.features.join(", ") || "none"}${subgroupsNote && ` (${subgroupsNote})`}`,
    `Limits:   ${limits.join(", ")}\n`,
  ].join("\n");
}

async function check(selection) {
  const response = await fetch(new URL("../../js/dist/check/cases.wasm", import.meta.url));
  const cases = new Cases(await WebAssembly.compile(await response.arrayBuffer()), selection);
  const names = await cases.names();
  if (names.length === 0) return { verdict: "No case matches the filter." };

  const gpu = await open();
  const tally = new Tally();
  postMessage({ line: describeDevice(gpu.report) });
  for (const [done, name] of names.entries()) {
    postMessage({
      doing: `Case ${done + 1} of ${names.length}: ${name}`,
      done,
      total: names.length,
    });
    const outcome = await sharingGpu(() => cases.run(gpu, name));
    tally.outcomes.push(outcome);
    postMessage({ line: describeOutcome(outcome), done: done + 1, total: names.length });
  }
  gpu.destroy();
  return { verdict: tally.conclude(gpu.report.name), succeeded: tally.succeeded };
}

const failure = ({ message }) => ({
  verdict: `The check could not run: ${message}`,
  succeeded: false,
});
self.onmessage = async ({ data }) => postMessage(await check(data).catch(failure));
