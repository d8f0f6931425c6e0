// Builds js/dist/prefixa.js: the C planner as WebAssembly, embedded in the TypeScript executor.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipAsync } from "@gfx/zopfli";
import { buildSync } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const modules = join(root, "js/dist/modules");
const scratch = join(root, "js/dist/scratch");
const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));

function run(program, args, needs, cwd = root) {
  try {
    execFileSync(program, args, { cwd, stdio: "inherit" });
  } catch {
    console.error(`${program} failed. This step needs ${needs}.`);
    process.exit(1);
  }
}

function filesIn(folder, extension) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(extension))
    .sort()
    .map((name) => join(folder, name));
}

/** A copy of kernels/ without comments or indentation, which are 40% of its compressed size. */
function stripKernels() {
  const folder = join(scratch, "kernels");
  cpSync(join(root, "kernels"), folder, { recursive: true });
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

const sourcesIn = (...folders) => folders.flatMap((folder) => filesIn(join(root, folder), ".c"));

function clang(args, cwd) {
  run(
    process.env.WASM_CC ?? "clang",
    [
      ...["--target=wasm32-wasi", "-mbulk-memory", "-std=c11", "-Oz", "-Wall", "-Wextra"],
      ...["include", "src", "js/wasm/libc"].map((folder) => `-I${join(root, folder)}`),
      ...args,
    ],
    "clang, lld, wasi-libc and clang's wasm32 runtime, or WASM_CC set to the WASI SDK's clang",
    cwd,
  );
}

/** Apart from the rest, since setjmp has to become exceptions before the link. */
function compileTranslator() {
  const exceptions = ["-mexception-handling", "-mllvm", "-wasm-enable-sjlj"];
  clang([...exceptions, "-c", ...sourcesIn("src/glsl", "js/wasm/libc")], scratch);
  return filesIn(scratch, ".o");
}

function compilePlanner() {
  const parts = join(scratch, "parts.c");
  const wasm = join(scratch, "planner.wasm");
  run(
    "cmake",
    [`-DKERNELS=${stripKernels()}`, `-DOUTPUT=${parts}`, "-P", "cmake/embed_kernels.cmake"],
    "CMake",
  );
  clang([
    ...["-mexec-model=reactor", "-flto"],
    "-Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576",
    ...sourcesIn("src/base", "src/shader", "src/plan", "src/primitives"),
    ...[...compileTranslator(), "js/wasm/shim.c", parts, "-o", wasm],
  ]);
  return readFileSync(wasm);
}

rmSync(join(root, "js/dist"), { recursive: true, force: true });
mkdirSync(modules, { recursive: true });

// Compressed before it is encoded: a server's gzip does badly on the base64 of plain bytes.
// Zopfli's gzip is 6% smaller than zlib's best.
const packed = await gzipAsync(compilePlanner(), { numiterations: 3 });
const binary = Buffer.from(packed).toString("base64");
writeFileSync(join(modules, "binary.js"), `export const binary = "${binary}";\n`);

run(process.execPath, [join(typescript, "bin/tsc"), "-p", "js"], "`npm install`");
buildSync({
  entryPoints: [join(modules, "index.js")],
  outfile: join(root, "js/dist/prefixa.js"),
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  keepNames: true,
});
