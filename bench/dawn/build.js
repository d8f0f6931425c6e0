// Builds js/dist/bench/: the benchmark's rows as WebAssembly, and one file that times them on Dawn.
// `npm run build` comes first. None of this is published.
import { mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { compile, dist, filesIn, link, root, scratch, sourcesIn } from "../../js/toolchain.js";

const [objects, output] = [join(scratch, "bench"), join(dist, "bench")];
mkdirSync(output, { recursive: true });

const isIn = (name) => (path) => basename(dirname(path)) === name;
const folders = sourcesIn("src");
const sources = [
  // The rows that need a C device never run here, so what they call may stay undefined.
  ...sourcesIn("bench").filter((source) => !/(bench|measure|host)\.c$/.test(source)),
  ...folders.filter(isIn("bench")),
  ...folders.filter(isIn("check")),
  ...sourcesIn("check"),
];
const includes = [root, join(root, "js/check/libc")].map((folder) => `-I${folder}`);
compile(sources, ["-O2", "-fno-strict-aliasing", ...includes], objects);
const exported = ["open_peer", "peer_next", "peer_pose", "peer_judge", "peer_json"];
link(
  [join(scratch, "core"), objects],
  [
    "-Wl,--allow-undefined,--max-memory=4294967296,--export=malloc",
    ...exported.map((name) => `-Wl,--export=pfx_${name}`),
  ],
  join(output, "rows.wasm"),
);

// PlayCanvas's side of a primitive lies in that primitive's folder.
const sides = filesIn(join(root, "src/primitives"), "playcanvas.js").map(
  (path) => `${basename(dirname(dirname(path)))}: await import(${JSON.stringify(path)})`,
);
buildSync({
  stdin: {
    contents: `import { main } from "./main.js"; await main({ ${sides.join(", ")} });`,
    resolveDir: join(root, "bench/dawn"),
  },
  outfile: join(output, "main.js"),
  bundle: true,
  format: "esm",
  platform: "node",
  external: ["webgpu"],
});
