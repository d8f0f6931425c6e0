// What the builds of the package and of its check share: running CMake, clang and tsc.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const dist = join(root, "js/dist");
export const scratch = join(dist, "scratch");

export function run(program, args, needs, cwd = root) {
  try {
    execFileSync(program, args, { cwd, stdio: "inherit" });
  } catch {
    console.error(`${program} failed. This step needs ${needs}.`);
    process.exit(1);
  }
}

export function filesIn(folder, extension) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(extension))
    .sort()
    .map((name) => join(folder, name));
}

export const sourcesIn = (...folders) =>
  folders.flatMap((folder) => filesIn(join(root, folder), ".c"));

/** Runs a script of cmake/ with these variables. */
export function cmake(script, variables) {
  const definitions = Object.entries(variables).map(([name, value]) => `-D${name}=${value}`);
  run("cmake", [...definitions, "-P", join("cmake", script)], "CMake");
}

export function tsc(project) {
  const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
  run(process.execPath, [join(typescript, "bin/tsc"), "-p", project], "`npm install`");
}

function clang(args, cwd) {
  run(
    process.env.WASM_CC ?? "clang",
    ["--target=wasm32-wasi", ...args],
    "clang, lld, wasi-libc and clang's wasm32 runtime, or WASM_CC set to the WASI SDK's clang",
    cwd,
  );
}

const INTERNALS = ["include", "src", "js/wasm/libc", "js/dist/scratch"];

/** Leaves the objects in `output`, with a folder for each folder of sources, as names recur.
 * `folders` are those searched for headers. */
export function compile(sources, flags, output, folders = INTERNALS) {
  const common = [
    "-mbulk-memory",
    "-std=c11",
    "-Wall",
    "-Wextra",
    "-Wno-missing-field-initializers",
    "-c",
  ];
  const includes = folders.map((folder) => `-I${join(root, folder)}`);
  for (const folder of new Set(sources.map((source) => dirname(source)))) {
    const objects = join(output, folder.slice(root.length));
    mkdirSync(objects, { recursive: true });
    const batch = sources.filter((source) => dirname(source) === folder);
    clang([...common, ...includes, ...flags, ...batch], objects);
  }
}

/** Takes no -O, with which clang would also run any wasm-opt that it finds. */
export function link(folders, flags, output) {
  const layout = "-Wl,--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576";
  const objects = folders.flatMap((folder) => filesIn(folder, ".o"));
  clang(["-mexec-model=reactor", layout, ...flags, ...objects, "-o", output]);
}
