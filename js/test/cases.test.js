// The cases of check/, through the package on Dawn.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { attach } from "prefixa";
import { Cases } from "../dist/check/cases.js";
import { assertAllPassed, EVERY_CASE } from "./cases.js";
import { disguise, plainDevice } from "./support.js";

const main = fileURLToPath(new URL("../dist/check/main.js", import.meta.url));
const check = (...args) => spawnSync(process.execPath, [main, ...args], { encoding: "utf8" });

const LEAST = ["--disable", "subgroups,immediates,f16", "--min-limits"];
const RUNS = EVERY_CASE
  ? {
      "every case": ["--jobs", "2"],
      "the structural cases, with no feature": ["--jobs", "2", "--structural", ...LEAST],
    }
  : {
      // These ask the most of an executor. Other files run each primitive.
      "some structural cases": [
        "dispatch-out/packed,scan/inclusive/u32-add/one-submission,scan/inclusive/u32-add/indirect," +
          "scan/inclusive/u32-add/small-grid/packed,scan/inclusive/f32-add/rounding/withheld," +
          "reduce/u32-add/lengths,axes/own-buffers/reduce,collectives/3,collectives/100",
      ],
      "one meaning for the user's WGSL": ["meaning/"],
      "a long sum of floats is cut where C cuts it": ["host/f32-add/cut"],
      "some cases with no feature, and on host arrays": [
        "scan/inclusive/u32-add/indirect,scan/inclusive/u32-add/one-submission,collectives/37," +
          "fused/host/initial,select/predicate/host,u32-add/host/bad-offsets,host/strides",
        ...LEAST,
      ],
    };

for (const [name, args] of Object.entries(RUNS)) {
  test(name, (t) => {
    const { status, stdout, stderr } = check(...args);
    assertAllPassed(stdout + stderr);
    assert.equal(status, 0);
    t.diagnostic(stdout.trim().split("\n").at(-1));
  });
}

test("what cannot run is left out with its reason, and is no success", () => {
  const { status, stdout } = check("stress/busy/reduce-by-keys");
  assert.match(stdout, /^left out .*: it calls pfx_open, .*\nNo case could run/);
  assert.equal(status, 1);
  assert.equal(check("no-such-case").status, 2);
  assert.equal(check("--jobs", "0").status, 2);
});

test("a case fails if the executor is wrong, or WebGPU complains", async () => {
  const binary = readFileSync(new URL("../dist/check/cases.wasm", import.meta.url));
  const cases = new Cases(await WebAssembly.compile(binary), {});
  const device = await plainDevice();
  const outcomeWith = async (submit) => {
    const gpu = await attach(disguise(device, { queue: disguise(device.queue, { submit }) }));
    const { verdict, reason } = await cases.run(gpu, "reduce/u32-add/lengths");
    return `${verdict}: ${reason}`;
  };
  assert.match(await outcomeWith(() => {}), /^failed: 0 elements/);
  const twice = (commands) => device.queue.submit([...commands, ...commands]);
  assert.match(await outcomeWith(twice), /^failed: .*WebGPU refused/);
});
