// Usage: node browser.js FOLDER ENGINE
// Runs browser_engine.c, built as ENGINE, in Chromium. FOLDER comes from scripts/install-emdawn.
import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { launch, newPage } from "../../js/test/browser.js";

const [folder, engine] = process.argv.slice(2);

/** In the page. Pyodide serves as the main module, which has the C library. */
async function runEngine() {
  const { loadPyodide } = await import("./pyodide.mjs");
  const { promise: verdict, resolve } = Promise.withResolvers();
  const pyodide = await loadPyodide({ stdout: resolve });
  const main = pyodide._module;
  const load = async (name) => {
    pyodide.FS.writeFile(`/${name}`, new Uint8Array(await (await fetch(name)).arrayBuffer()));
    await main.loadDynamicLibrary(`/${name}`, { loadAsync: true, global: true, nodelete: true });
    return main.LDSO.loadedLibsByName[`/${name}`].exports;
  };

  // The module exports few of its functions, and lists them all for Python's cffi. This takes the
  // list in cffi's place: each entry has four words, from a name to a pointer to the function.
  globalThis.emdawn = { exports: await load("emdawn.so"), functions: {} };
  const word = (address, index) => main.HEAPU32[address / 4 + index];
  pyodide.registerJsModule("_cffi_backend", {
    _init_cffi_1_0_external_module(header) {
      const [list, count] = [1, 6].map((index) => word(word(header, 3), index));
      for (let i = 0; i < count; i++) {
        const name = main.UTF8ToString(word(list, 4 * i));
        if (/^wgpu[A-Z]/.test(name)) globalThis.emdawn.functions[name] = word(list, 4 * i + 3);
      }
    },
  });
  pyodide.runPython("import ctypes; ctypes.PyDLL('/emdawn.so').PyInit__wgpu_dawn()");

  const glue = await (await fetch("emdawn_glue.js")).text();
  const linking = `
    for (const [name, at] of Object.entries(emdawn.functions)) wasmImports[name] = wasmTable.get(at);
    Object.assign(wasmImports, ${glue}(emdawn.exports));`;
  (await load("engine.so")).start(main.stringToNewUTF8(linking));
  return verdict;
}

const browser = await launch();
try {
  const { page, complaints } = await newPage(browser);
  // Nothing listens there: every request is answered here.
  await page.route("**/*", (route) => {
    const name = basename(new URL(route.request().url()).pathname);
    if (!name) return route.fulfill({ contentType: "text/html", body: "<!doctype html>" });
    return route.fulfill({ path: name === "engine.so" ? engine : join(folder, name) });
  });
  await page.goto("http://localhost/");
  const verdict = await page.evaluate(runEngine);
  console.log(verdict);
  assert.deepEqual(complaints, []);
  assert.match(verdict, /^passed/);
} finally {
  await browser.close();
}
