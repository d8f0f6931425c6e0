// The example in examples/particles/, on three.js's own device. SCREENSHOT=file.png keeps a picture.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { context } from "esbuild";
import { launch, newPage } from "./browser.js";
import { LONG } from "./cases.js";

const folder = fileURLToPath(new URL("../../examples/particles", import.meta.url));
const bundler = await context({
  entryPoints: [`${folder}/main.js`],
  outdir: `${folder}/bundle`,
  bundle: true,
  format: "esm",
  write: false,
});
const { port } = await bundler.serve({ host: "127.0.0.1", port: 0, servedir: folder });
// Without a GPU, Chromium loses the device when a canvas is shown, unless it composites on Vulkan.
const browser = await launch(
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
);
after(async () => {
  await browser.close();
  await bundler.dispose();
});

/** In the page: stops the animation, takes a few more steps, and only then reads the arrays. */
async function stepAndRead() {
  const { renderer, particles } = await import("./bundle/main.js");
  while (renderer.info.render.calls === 0) await new Promise(requestAnimationFrame);
  await renderer.setAnimationLoop(null);
  const read = async (name, Type) => [
    ...new Type(await renderer.getArrayBufferAsync(particles[name].value)),
  ];
  const before = await read("positions", Float32Array);
  for (let step = 0; step < 3; step++) particles.step();
  const positions = await read("positions", Float32Array);
  return { before, positions, neighbours: await read("neighbours", Uint32Array) };
}

test(
  "each particle finds through the grid just the neighbours that all pairs give",
  LONG,
  async () => {
    const { page, complaints } = await newPage(browser);
    await page.goto(`http://127.0.0.1:${port}/`);
    const { before, positions, neighbours } = await page.evaluate(stepAndRead);
    if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
    assert.deepEqual(complaints, []);
    assert.notDeepEqual(positions, before);
    assert.ok(neighbours.reduce((sum, found) => sum + found) > neighbours.length);

    // A pair whose distance is 1 but for rounding may count or not.
    const square = (i, j, axis) => (positions[4 * i + axis] - positions[4 * j + axis]) ** 2;
    for (const [i, found] of neighbours.entries()) {
      let [sure, possible] = [-1, -1];
      for (let j = 0; j < neighbours.length; j++) {
        const squared = square(i, j, 0) + square(i, j, 1) + square(i, j, 2);
        sure += squared < 0.9999;
        possible += squared < 1.0001;
      }
      assert.ok(sure <= found && found <= possible, `particle ${i} found ${found}, not ${sure}`);
    }
  },
);
