// Builds js/dist/prefixa.js: the C planner as WebAssembly, embedded in the TypeScript executor.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipAsync } from "@gfx/zopfli";
import { buildSync } from "esbuild";
import { declareTypes } from "./declare.js";
import { cmake, compile, dist, filesIn, link, root, scratch, sourcesIn, tsc } from "./toolchain.js";

const modules = join(dist, "modules");

/** A copy of the WGSL without comments or indentation, which are 40% of its compressed size. */
function stripKernels() {
  const folder = join(scratch, "kernels");
  cpSync(join(root, "src"), folder, { recursive: true });
  for (const path of filesIn(folder, ".wgsl")) {
    writeFileSync(
      path,
      readFileSync(path, "utf8")
        .replace(/^ +| *\/\/.*/gm, "")
        .replace(/\n+/g, "\n"),
    );
  }
  return folder;
}

function compilePlanner() {
  const [parts, wasm] = [join(scratch, "files.c"), join(scratch, "planner.wasm")];
  const [core, rest] = [join(scratch, "core"), join(scratch, "package")];
  cmake("embed.cmake", { FOLDER: stripKernels(), TABLE: "pfx_files", OUTPUT: parts });
  cmake("gather.cmake", { GENERATED: scratch });
  const translator = sourcesIn("src/core/translator");
  const planner = sourcesIn("src/core", "src/blocks", "src/primitives").filter(
    (source) => !translator.includes(source) && !/^(check|bench)$/.test(basename(dirname(source))),
  );
  compile([...planner, parts], ["-Oz", "-flto"], core);
  const library = sourcesIn("js/wasm/libc");
  const shim = sourcesIn("js/wasm").filter((source) => !library.includes(source));
  // JavaScript is an executor like any other, and sees only the public headers.
  compile(shim, ["-Oz", "-flto"], rest, ["include"]);
  // The translator's setjmp has to become exceptions before the link.
  const exceptions = ["-mexception-handling", "-mllvm", "-wasm-enable-sjlj"];
  compile(translator, ["-Oz", ...exceptions], rest);
  // The compiler must not turn one of these functions into a call of itself.
  compile(library, ["-Oz", "-fno-builtin", ...exceptions], rest);
  link([core, rest], [], wasm);
  return readFileSync(wasm);
}

rmSync(dist, { recursive: true, force: true });
mkdirSync(modules, { recursive: true });

// Compressed before it is encoded: a server's gzip does badly on the base64 of plain bytes.
// Zopfli's gzip is 6% smaller than zlib's best.
const planner = compilePlanner();
const packed = await gzipAsync(planner, { numiterations: 3 });
const binary = Buffer.from(packed).toString("base64");
writeFileSync(join(modules, "binary.js"), `export const binary = "${binary}";\n`);

writeFileSync(join(root, "js/src/declarations.ts"), await declareTypes(planner));
tsc("js");
buildSync({
  entryPoints: [join(modules, "index.js")],
  outfile: join(dist, "prefixa.js"),
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  keepNames: true,
});
