// The Rust crate in Chromium. `make test-rust-all` builds it into the folder that RUST_WEB names.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch, newPage } from "../../js/test/browser.js";

let browser;
let page;
let complaints;

before(async () => {
  browser = await launch();
  ({ page, complaints } = await newPage(browser));
  // WebGPU needs a secure origin. Every request is answered here, with no server.
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    const isFile = pathname.startsWith("/prefixa_web");
    return route.fulfill(isFile ? { path: join(process.env.RUST_WEB, pathname) } : { body: "" });
  });
  await page.goto("http://localhost/");
  await page.evaluate(async () => {
    const module = await import("/prefixa_web.js");
    await module.default();
    globalThis.gpu = await module.Gpu.open();
  });
});

after(async () => {
  await browser.close();
  assert.deepEqual(complaints, []);
});

const call = (...given) =>
  page.evaluate(async ([method, ...rest]) => [...(await globalThis.gpu[method](...rest))], given);

const numbers = Array.from({ length: 30_001 }, (_, i) => (i * 7919) % 10_007);

test("a planned scan", async () => {
  let sum = 0;
  const sums = numbers.map((number) => {
    sum += number;
    return sum;
  });
  assert.deepEqual(await call("scan", numbers), sums);
});

test("a sort of a slice", async () => {
  const keys = numbers.map((number) => number / 4 - 1000);
  assert.deepEqual(await call("sort", keys), [...Float32Array.from(keys).sort()]);
});

const lift = (result) => `fn lift(x: f32, index: u32) -> f32 { return ${result}; }`;

test("a mistake in WGSL is an error with its place, however often it is made", async () => {
  for (let i = 0; i < 3; i++) {
    await assert.rejects(call("map", [1], lift("x * nothing")), /1:49: .*'nothing'/);
  }
});

test("constants in WGSL keep their values", async () => {
  const constants = [
    ["0.1", 0.1],
    ["-1.5e-7f", -1.5e-7],
    ["0x1.8p3", 12],
    ["3e38", 3e38],
    ["123456.789", 123456.789],
    ["round(2.5)", 2],
    ["exp2(10.0) + 7.5 % 2.0", 1025.5],
    ["f32(0x7fu) - f32(-3i)", 130],
  ];
  const table = `array<f32, ${constants.length}>(${constants.map(([text]) => text)})`;
  const ones = constants.map(() => 1);
  const values = constants.map(([, value]) => Math.fround(value));
  assert.deepEqual(await call("map", ones, lift(`x * ${table}[index]`)), values);
});
