// The page in web/, which also shows that the package works from a plain module script.
// SCREENSHOT=file.png keeps a picture of it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { serve } from "../../web/serve.js";
import { launch, newPage } from "./browser.js";
import { assertAllPassed, EVERY_CASE } from "./cases.js";

const browser = await launch();
const { server, url } = await serve(0);
after(async () => {
  await browser.close();
  server.close();
});

// Loading compiles every section's kernels, so the tests share one page.
const { page, complaints } = await newPage(browser);
await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
const SOME_CASES =
  "collectives/37,u32-add/indirect,unique/f32/lengths,reduce/fused/host,reduce/u32-add/longest";
await page.goto(`${url}/web/index.html?check=${EVERY_CASE ? "*" : SOME_CASES}`);
const check = page.locator("#check");
const checkButton = (name) => check.getByRole("button", { name });

test("the self-check runs the shared cases, and gives a verdict and a report", async (t) => {
  await checkButton("Run again").waitFor({ timeout: EVERY_CASE ? 7_200_000 : undefined });
  await checkButton("Copy the report").click();
  await checkButton("Copied").waitFor();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  assertAllPassed(report);
  assert.match(report, /^Adapter: +\w/m);
  const verdict = await check.locator(".good").textContent();
  assert.ok(report.endsWith(`${verdict}\n`));
  t.diagnostic(verdict);
});

test("every section of the page works", async () => {
  await page.getByRole("button", { name: "Run the benchmark" }).click();
  await page.locator("#benchmark button:enabled").waitFor();
  if (process.env.SCREENSHOT)
    await page.screenshot({ path: process.env.SCREENSHOT, fullPage: true });

  assert.deepEqual(await page.getByRole("alert").allTextContents(), []);
  assert.equal(await page.locator("section:not([data-state=done])").count(), 0);
  assert.match(
    await page.locator("#adapter").innerText(),
    /subgroups\s+yes\s+yes\s+immediates\s+yes\s+yes/,
  );
  assert.equal(await page.locator("#factorials li").nth(3).textContent(), "3!6");
  assert.equal(await page.locator("#benchmark polyline").count(), 4);
  assert.deepEqual(complaints, []);
});

test("the self-check can be stopped, and run again", async () => {
  const ends = (verdict) => check.getByRole("status").filter({ hasText: verdict }).waitFor();
  await check.getByLabel("Filter").fill("<b>none");
  await checkButton("Run again").click();
  await ends("No case matches");
  await check.getByLabel("Filter").fill("collectives/");
  await checkButton("Run again").click();
  await checkButton("Stop").click();
  await ends("Stopped before the end");
  await check.getByLabel("Filter").fill("collectives/64");
  await checkButton("Run again").click();
  await ends("All 1 cases passed");
});

test("the clips are right past a depth of 1,000", async () => {
  const picture = () => page.locator("#clips canvas").evaluate((canvas) => canvas.toDataURL());
  await page.getByText(/pushes and pops, 40 deep: every box matches/).waitFor();
  const shallow = await picture();
  await page.getByRole("slider", { name: "Depth" }).fill("4000");
  await page.getByText(/pushes and pops, 4,000 deep: every box matches/).waitFor();
  assert.notEqual(await picture(), shallow);
  assert.deepEqual(complaints, []);
});

test("the cloud is culled, sorted and drawn from each side", async () => {
  const pictures = [];
  for (const angle of [20, 200]) {
    await page.getByRole("slider", { name: "Angle" }).fill(`${angle}`);
    await page.getByText(new RegExp(`^At ${angle}°, [1-9].* agrees`)).waitFor();
    pictures.push(await page.locator("#cloud canvas").evaluate((canvas) => canvas.toDataURL()));
  }
  assert.ok(pictures[0] !== pictures[1], "the picture follows the angle");
  assert.deepEqual(complaints, []);
});

test("the page says when there is no WebGPU", async () => {
  const { page } = await newPage(browser);
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "gpu"));
  await page.goto(url);
  assert.match(await page.getByRole("alert").textContent(), /WebGPU is not available/);
});

test("a content security policy that forbids WebAssembly is named", async () => {
  const { page } = await newPage(browser);
  await page.route("**/index.html", async (route) => {
    const headers = {
      "content-type": "text/html",
      "content-security-policy": "script-src 'self' 'unsafe-inline'",
    };
    await route.fulfill({ response: await route.fetch(), headers });
  });
  await page.goto(`${url}/web/index.html`);
  assert.match(
    await page.getByRole("alert").textContent(),
    /add 'wasm-unsafe-eval' to its script-src/,
  );
  await page.close();
});

test("the server gives out only what the page needs", async () => {
  for (const path of ["/package.json", "/js/build.js", "/web/missing.js", "/web/"]) {
    assert.equal((await fetch(url + path)).status, 404, path);
  }
});
