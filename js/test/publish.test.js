// The step from the benchmarks' saved results to the docs' tables and chart.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const main = fileURLToPath(new URL("../../bench/publish/main.js", import.meta.url));
const docs = mkdtempSync(join(tmpdir(), "prefixa-"));
after(() => rmSync(docs, { recursive: true }));

const PAGE = "Before.\n<!-- results -->\nOld.\n<!-- end of results -->\nAfter.\n";

function publish(...files) {
  writeFileSync(join(docs, "performance.md"), PAGE);
  const paths = files.map(([contender, ...results], i) => {
    const path = join(docs, `${i}.json`);
    writeFileSync(path, JSON.stringify({ contender, device: "A <GPU> & more", results }));
    return path;
  });
  const run = spawnSync(process.execPath, [main, "--docs", docs, ...paths], { encoding: "utf8" });
  return { ...run, page: readFileSync(join(docs, "performance.md"), "utf8") };
}

const scan = (microseconds, more) => ({
  name: "scan/u32/2^20",
  count: 2 ** 20,
  microseconds,
  ...more,
});

test("later files win, and losses and failures are shown", () => {
  const { page } = publish(
    ["on Vulkan", scan(5), scan(30, { name: "scan/u32/2^20-3" })],
    ["CUB 3.2", scan(12)],
    ["PyTorch 2.11", scan(10)],
    ["on Vulkan", scan(20), scan(1, { tuning: "tile.words=4" }), scan(2, { count: 2 ** 18 })],
    ["on WebGPU", scan(undefined, { error: "wrong" })],
    ["on Dawn", scan(25, { peers: { PlayCanvas: 75 } })],
  );
  assert.match(page, /^Before\.\n.*\nAfter\.\n$/s);
  assert.doesNotMatch(page, /Old|<GPU>/);
  assert.ok(
    page.includes("20</sup> | 20.0 | 12.0 | 10.0 | 0.50× | failed | 25.0 | 75.0 | 3.00× |"),
  );
  assert.ok(page.includes("Prefixa on Vulkan is faster in 0 of 1 cases, with a median of 0.50×"));
  assert.ok(page.includes("The worst is `scan/u32/2^20-3` (1.50×)"));

  const chart = readFileSync(join(docs, "speed.svg"), "utf8");
  assert.match(chart, /class="loss".*0\.50×.*class="win".*3\.00×/s);
  assert.doesNotMatch(chart, /<GPU>|& /);
});

test("drawn cases are summed up by primitive, apart from the others", () => {
  const drawn = (...times) =>
    times.map((microseconds, i) => ({
      name: `drawn-7/scan/u32/${1000 + i}`,
      count: 1000 + i,
      primitive: "scan",
      microseconds,
    }));
  const { page } = publish(
    ["on Vulkan", scan(5), ...drawn(10, 10, 10)],
    ["CUB 3.2", scan(10), ...drawn(5, 8, 40)],
    ["from Rust", ...drawn(11, 12, 30)],
  );
  assert.ok(page.includes("faster in 1 of 1 cases"));
  assert.ok(page.includes("| `scan` | 0.50× | 0.80× | 4.00× | 1.20× |"));
  assert.ok(page.includes("2 are under 0.9×, and 1 under 0.7×."));
});

test("a file that is no result leaves the page alone", () => {
  const { status, stderr, page } = publish(["on Vulkan", scan(5)], [undefined]);
  assert.deepEqual([status, page], [1, PAGE]);
  assert.match(stderr, /1\.json is not a benchmark's output/);
});
