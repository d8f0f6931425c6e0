// Builds js/dist/check/: the cases of check/ as WebAssembly, and what runs them on the package.
// js/build.js comes first. None of this is published.
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { compile, dist, link, root, run, scratch, sourcesIn } from "../toolchain.js";

const [objects, output] = [join(scratch, "check"), join(dist, "check")];
const linked = join(scratch, "cases.wasm");
mkdirSync(output, { recursive: true });

const sources = [
  ...sourcesIn("check", "tests/bridge", "js/check", "src/runtime/host", "src/core/translator"),
  ...sourcesIn("src").filter((source) => basename(dirname(source)) === "check"),
];
const includes = [root, scratch, join(root, "js/check/libc")].map((folder) => `-I${folder}`);
compile(
  // bridge.c takes the place of the files that need a C device.
  sources.filter((source) => !/runtime.host.(call|cache)\.c$/.test(source)),
  ["-O1", "-fno-strict-aliasing", ...includes],
  objects,
);
// A function of the library that the bridge lacks becomes an import, which leaves its caller out.
link([join(scratch, "core"), objects], ["-Wl,--allow-undefined,--max-memory=4294967296"], linked);

// Asyncify lets C wait for a promise, by unwinding its stack and later winding it up again.
run(
  "wasm-opt",
  [
    ...["--enable-bulk-memory", "--enable-sign-ext", "--enable-mutable-globals"],
    ...["--enable-nontrapping-float-to-int", "--enable-reference-types", "--enable-multivalue"],
    ...["--asyncify", "--pass-arg=asyncify-imports@executor.*", "-O1"],
    ...[linked, "-o", join(output, "cases.wasm")],
  ],
  "Binaryen (the package binaryen)",
);

buildSync({
  entryPoints: [join(root, "js/check/cases.ts"), join(root, "js/check/main.js")],
  outdir: output,
  bundle: true,
  format: "esm",
  platform: "node",
  external: ["../prefixa.js", "webgpu"],
});
// So that Node takes these for modules when js/dist is copied elsewhere.
writeFileSync(join(dist, "package.json"), '{ "type": "module" }\n');
