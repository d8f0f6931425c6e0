// The package as a user gets it: packed, and installed into the app in app/.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build, createServer, preview } from "vite";
import { launch, newPage } from "./browser.js";
import { LONG } from "./cases.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const app = mkdtempSync(join(tmpdir(), "prefixa-"));
const run = (program, args, cwd = app) => execFileSync(program, args, { cwd, encoding: "utf8" });

cpSync(join(root, "js/test/app"), app, { recursive: true });
writeFileSync(join(app, "package.json"), '{"type": "module"}');
// Without scripts, so that js/dist is not rebuilt under the other tests.
const archive = run("npm", ["pack", "--silent", "--ignore-scripts", root]).trim();
run("npm", ["install", "--offline", "--no-audit", `./${archive}`]);

const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(app, { recursive: true });
});

test("it is under 270 KB gzipped, and brings nothing else", (t) => {
  const { length } = gzipSync(readFileSync(join(app, "node_modules/prefixa/js/dist/prefixa.js")));
  t.diagnostic(`${length} bytes`);
  assert.ok(length < 270_000);
  const { packages } = JSON.parse(readFileSync(join(app, "package-lock.json")));
  assert.deepEqual(Object.keys(packages), ["", "node_modules/prefixa"]);
});

test("every link in its manual leads to a file of its own", () => {
  const folder = join(app, "node_modules/prefixa");
  const shipped = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".md"));
  assert.ok(shipped.includes(join("docs", "javascript_reference.md")));
  const dead = shipped.flatMap((page) =>
    [...readFileSync(join(folder, page), "utf8").matchAll(/\]\((?!https?:)([\w./-]+)[#)]/g)]
      .map(([, link]) => join(dirname(page), link))
      .filter((path) => !existsSync(join(folder, path))),
  );
  assert.deepEqual(dead, [], "add these to `files` in package.json");
});

test("its types are complete", () => {
  const options = ["--noEmit", "--strict", "--module", "nodenext", "types.ts"];
  assert.equal(run(join(root, "node_modules/.bin/tsc"), options), "");
});

test("it builds itself and scans when installed from a git URL", LONG, (t) => {
  const folder = mkdtempSync(join(tmpdir(), "prefixa-git-"));
  t.after(() => rmSync(folder, { recursive: true }));
  // A repository of the working tree, so that what is tested need not be committed.
  const git = (...args) =>
    run("git", ["--git-dir", join(folder, "prefixa.git"), "--work-tree", root, ...args], root);
  git("init", "--quiet");
  git("add", "--all");
  git("-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-qm", "Snapshot");
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  const url = `git+${pathToFileURL(join(folder, "prefixa.git"))}`;
  run("npm", ["install", "--prefer-offline", "--no-audit", url], folder);

  const script = `
    import { open } from "prefixa";
    import { dawn } from "${new URL("../dev/dawn.js", import.meta.url)}";
    const gpu = await open({ gpu: dawn });
    console.log((await gpu.scan(Uint32Array.of(3, 1, 4))).join());`;
  writeFileSync(join(folder, "scan.js"), script);
  assert.equal(run(process.execPath, ["scan.js"], folder), "3,4,8\n");
});

const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)];
for (const page of pages) {
  const blocks = readFileSync(join(root, page), "utf8").matchAll(/```js\n(.*?)```/gs);
  const examples = [...blocks].map(([, code]) => code).join("\n");
  if (!examples) continue;

  // Each page compiles its kernels anew, which takes SwiftShader up to a minute.
  const length = /README|javascript/.test(page) ? {} : LONG;
  test(`the examples in ${page} run in Node`, length, () => {
    // A comment after `console.log(...);` is what that prints, and after `await ...;` its value.
    const printed = [...examples.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(
      ([, line]) => line,
    );
    const script = `
      import assert from "node:assert/strict";
      import { dawn } from "${new URL("../dev/dawn.js", import.meta.url)}";
      Object.defineProperty(globalThis, "navigator", { value: { gpu: dawn } });
      const plain = (_, value) => (ArrayBuffer.isView(value) ? [...value] : value);
      const same = (a, b) => assert.deepEqual(JSON.parse(JSON.stringify(a, plain)), b);
      ${examples.includes("open()") ? "" : 'const gpu = await (await import("prefixa")).open();'}
      ${examples.replace(/^(await .*); \/\/ (.*)/gm, "same($1, $2);")}`;
    writeFileSync(join(app, "manual.js"), script);
    assert.deepEqual(run(process.execPath, ["manual.js"]).match(/.+/g) ?? [], printed);
  });
}

const address = { host: "127.0.0.1", port: 0 };
const config = { root: app, logLevel: "warn", server: address, preview: address };
const VITE = {
  "dev server": async () => (await createServer(config)).listen(),
  build: async () => {
    await build(config);
    return preview(config);
  },
};

for (const [name, start] of Object.entries(VITE)) {
  test(`a page and its worker run under Vite's ${name}`, async (t) => {
    const server = await start();
    t.after(() => server.close());
    const { page, complaints } = await newPage(browser);
    await page.goto(server.resolvedUrls.local[0]);
    assert.equal(await page.getByText("page:").textContent(), "page: 8, worker: 3,4,8");
    assert.deepEqual(complaints, []);
    await page.close();
  });
}
