// The page in web/, which also shows that the package works from a plain module script.
// SCREENSHOT=file.png keeps a picture of it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { serve } from "../../web/serve.js";
import { launch, newPage } from "./browser.js";
import { assertAllPassed, EVERY_CASE, LONG } from "./cases.js";

const browser = await launch();
const { server, url } = await serve(0);
after(async () => {
  await browser.close();
  server.close();
});

// Loading compiles every section's kernels, so the tests share one page.
const { page, complaints } = await newPage(browser);
await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
await page.addInitScript(() => {
  const { requestDevice } = globalThis.GPUAdapter.prototype;
  globalThis.GPUAdapter.prototype.requestDevice = async function (descriptor) {
    globalThis.device = await requestDevice.call(this, descriptor);
    return globalThis.device;
  };
});
const SOME_CASES = "collectives/37,reduce/fused/host";
await page.goto(`${url}/web/index.html?check=${EVERY_CASE ? "*" : SOME_CASES}`);

const button = (id, name) => page.locator(`#${id}`).getByRole("button", { name });
const says = (id, words) =>
  page.locator(`#${id}`).getByRole("status").filter({ hasText: words }).waitFor();
const depth = page.getByRole("slider", { name: "Depth" });
const editor = page.getByLabel("Your monoid");

test("a section that waits says so", async () => {
  await page.locator("#factorials").getByText("Waiting its turn").waitFor();
});

test("the self-check runs the shared cases, and gives a verdict and a report", async (t) => {
  await button("check", "Run again").waitFor({ timeout: EVERY_CASE ? 7_200_000 : undefined });
  await button("check", "Copy the report").click();
  await button("check", "Copied").waitFor();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  assertAllPassed(report);
  assert.match(report, /^Adapter: +\w/m);
  const verdict = await page.locator("#check .good").textContent();
  assert.ok(report.endsWith(`${verdict}\n`));
  t.diagnostic(verdict);
});

test("the self-check can be stopped, and run again", async () => {
  const filter = page.getByLabel("Filter");
  await filter.fill("collectives/");
  await button("check", "Run again").click();
  await button("check", "Stop").click();
  await says("check", "Stopped before the end");
  await filter.fill("<b>none");
  await button("check", "Run again").click();
  await says("check", "No case matches");
});

test("every section of the page works", async () => {
  await page.locator("#factorials li").first().waitFor();
  assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
  assert.equal(await page.locator("section:not([data-state=done])").count(), 0);
  assert.match(
    await page.locator("#adapter").innerText(),
    /subgroups\s+yes\s+yes\s+immediates\s+yes\s+yes/,
  );
  assert.equal(await page.locator("#factorials li").nth(3).textContent(), "3!6");
});

test("the clips are right past a depth of 1,000", async () => {
  const picture = () => page.locator("#clips canvas").evaluate((canvas) => canvas.toDataURL());
  await page.getByText(/pushes and pops, 40 deep: every box matches/).waitFor();
  const shallow = await picture();
  await depth.fill("4000");
  await page.getByText(/pushes and pops, 4,000 deep: every box matches/).waitFor();
  assert.notEqual(await picture(), shallow);
});

test("the cloud is culled, sorted and drawn from each side", async () => {
  const pictures = [];
  for (const angle of [20, 200]) {
    await page.getByRole("slider", { name: "Angle" }).fill(`${angle}`);
    await page.getByText(new RegExp(`^At ${angle}°, [1-9].* agrees`)).waitFor();
    pictures.push(await page.locator("#cloud canvas").evaluate((canvas) => canvas.toDataURL()));
  }
  assert.ok(pictures[0] !== pictures[1], "the picture follows the angle");
});

const COUNTING = `alias T = f32;
fn identity() -> T { return 0.0; }
fn combine(a: T, b: T) -> T { return a + b; }
fn lift(x: f32, index: u32) -> T { return 1.0; }`;

/** Gives the points of each line of the chart, once the editor has run what `act` gave it. */
async function plotted(act) {
  await page.locator("#monoid figure").evaluate((figure) => figure.replaceChildren());
  await act();
  await page.locator("#monoid svg").waitFor();
  await says("monoid", /^[\d,]+ elements in [\d.]+\s[mµ]?s/);
  const lines = page.locator("#monoid polyline");
  return lines.evaluateAll((all) => all.map(({ points }) => Array.from(points, ({ y }) => y)));
}

test("the visitor's monoid is scanned, drawn and timed, and with a loop only when asked", async () => {
  await editor.fill(`${COUNTING}\nfn spin() { loop { break; } }`);
  await says("monoid", "waits for you to press Run");
  const [, counting] = await plotted(() => button("monoid", "Run").click());
  const step = (counting.at(-1) - counting[0]) / 255;
  assert.ok(step < 0 && counting.length === 256);
  assert.ok(counting.every((y, i) => Math.abs(y - counting[0] - i * step) < 0.01));
});

test("each example of a monoid runs", async () => {
  const examples = page.getByLabel("Example");
  for (let index = (await examples.locator("option").count()) - 1; index > 0; index--) {
    const [, scanned] = await plotted(() => examples.selectOption({ index }));
    assert.ok(new Set(scanned).size > 5);
  }
});

test("a mistake is shown at the visitor's own line, and their text stays text", async () => {
  await editor.fill(COUNTING.replace("a + b", "a + c"));
  await says("monoid", /^Line 3, column 42: .*'c'/);
  assert.match(await page.locator("#monoid .wrong").textContent(), /^fn combine/);
  assert.equal(await page.locator("#monoid .culprit").textContent(), "c");

  const markup = "// <b>bold</b>\n<i>slanted</i> &amp;";
  await editor.fill(markup);
  await says("monoid", /^Line 2, column 1: /);
  assert.equal((await page.locator("#monoid .editor li").allTextContents()).join("\n"), markup);
  assert.equal(await page.locator("#monoid :is(b, i)").count(), 0);
});

test("a slider waits while a time is being taken", async () => {
  await page.evaluate(async () => {
    const { time } = await import("./timing.js");
    await new Promise((begun) => {
      const ended = Promise.withResolvers();
      globalThis.endTiming = ended.resolve;
      time(() => {
        begun();
        return ended.promise.then(() => new Promise((wake) => setTimeout(wake, 100)));
      });
    });
  });
  await depth.fill("7");
  const { pending } = await page.evaluate(() => navigator.locks.query());
  assert.equal(pending.length, 1);
  await page.getByText("4,000 deep").waitFor();
  await page.evaluate(() => globalThis.endTiming());
  await page.getByText(", 7 deep").waitFor();
});

test("the benchmark fills its table, and can be stopped", async () => {
  await button("benchmark", "Run the benchmark").click();
  await says("benchmark", "Timing histogram");
  await button("benchmark", "Stop").click();
  await says("benchmark", "Stopped before the end");
  assert.match(await page.locator("#benchmark table").innerText(), /^reduce(\s+[\d.]+\s.?s){4}/m);
  assert.deepEqual((await page.evaluate(() => navigator.locks.query())).pending, []);
});

test("the whole benchmark agrees with JavaScript", LONG, async () => {
  await button("benchmark", "Run again").click();
  await page.locator("#benchmark .good").waitFor({ timeout: 600_000 });
  assert.equal(await page.locator("#benchmark polyline").count(), 8);
});

test("nothing is cut off at 360 pixels", async () => {
  if (process.env.SCREENSHOT) {
    await page.screenshot({ path: process.env.SCREENSHOT, fullPage: true });
  }
  await page.setViewportSize({ width: 360, height: 740 });
  await page.waitForFunction(() => {
    const charts = [...document.querySelectorAll("svg")];
    return charts.every((chart) => chart.viewBox.baseVal.width === chart.parentNode.clientWidth);
  });
  const tooWide = await page
    .locator("html, section, figure, .figures, .editor, header pre")
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map(String));
  assert.deepEqual(tooWide, []);
  assert.deepEqual(complaints, []);
});

test("a lost device gives one alert, withdraws every claim, and a reload keeps the text", async () => {
  const text = await editor.inputValue();
  await page.evaluate(() => globalThis.device.destroy());
  for (let move = 0; move < 5; move++) {
    await depth.evaluate((slider) => {
      slider.stepUp();
      slider.dispatchEvent(new Event("input"));
    });
  }
  assert.match(await page.getByRole("alert").innerText(), /The GPU was lost.*Reload/s);
  assert.ok(await depth.isDisabled());
  assert.ok(await page.getByText("every box matches").isHidden());

  await page.evaluate(() => history.replaceState(history.state, "", "index.html"));
  await page.getByRole("button", { name: "Reload" }).click();
  await says("monoid", /^Line 2, column 1: /);
  assert.equal(await editor.inputValue(), text);
  await page.close();
});

const strictPolicy = async (route) => {
  const headers = {
    "content-type": "text/html",
    "content-security-policy": "script-src 'self' 'unsafe-inline'",
  };
  await route.fulfill({ response: await route.fetch(), headers });
};
const noAdapter = () => {
  navigator.gpu.requestAdapter = async () => null;
};
const noWebGpu = () => Reflect.deleteProperty(Navigator.prototype, "gpu");
const refuse = (route) => route.abort();

for (const [cause, arrange, words] of [
  ["no WebGPU", (page) => page.addInitScript(noWebGpu), /has no WebGPU.*Open it in a current/],
  ["no adapter", (page) => page.addInitScript(noAdapter), /Turn on graphics acceleration/],
  ["no package", (page) => page.route("**/prefixa.js", refuse), /did not load.*and reload/],
  ["no script", (page) => page.route("**/main.js", refuse), /did not load.*and reload/],
  ["no WebAssembly", (page) => page.route("**/index.html", strictPolicy), /'wasm-unsafe-eval'/],
]) {
  test(`with ${cause}, the page tells the visitor`, async () => {
    const { page } = await newPage(browser);
    await arrange(page);
    await page.goto(`${url}/web/index.html`);
    const notice = page.locator(cause === "no script" ? "#notice" : "#notice[role=alert]");
    await notice.waitFor();
    assert.match(await notice.textContent(), words);
    assert.equal(await page.locator("[data-state=waiting]").count(), 0);
    await page.close();
  });
}

test("the server gives out only what the page needs", async () => {
  for (const path of ["/package.json", "/js/build.js", "/web/missing.js", "/web/"]) {
    assert.equal((await fetch(url + path)).status, 404, path);
  }
});
