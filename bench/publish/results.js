// The saved results of every contender, merged. Their form is described in cli/bench_report.h.
import { readFileSync } from "node:fs";

export const [VULKAN, WGPU, DAWN] = ["on Vulkan", "on WebGPU", "on Dawn"];
export const [RUST, HOST] = ["from Rust", "on host arrays"];

/** On CUDA, the peer is whichever of the two was quicker in each case. */
export const ON_CUDA = ["CUB", "PyTorch"];
export const BETTER_PEER = "the better of CUB and PyTorch";

const [RUST_AS_A_PEER, BEST_CRATE] = ["in Rust", "the quickest other crate"];

/** Each peer is compared with Prefixa on the API that is nearest to its own. */
export const RIVALRIES = [
  { peer: BETTER_PEER, ours: VULKAN },
  { peer: "PlayCanvas", ours: DAWN },
  { peer: BEST_CRATE, ours: RUST_AS_A_PEER },
];

function sizeOf(text) {
  const [, power, less = 0] = /^2\^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  return power ? 2 ** power - less : Number(text);
}

/** The row of a case, and its number of elements: NaN if it has no shape. */
export function parseName(name) {
  const [, row = name, shape = "none"] = /^(.*)\/(\d[\dx^-]*)$/.exec(name) ?? [];
  const sizes = shape.split("x").map(sizeOf);
  return { row, length: sizes.reduce((a, b) => a * b), isFlat: sizes.length === 1 };
}

export const isDrawn = (name) => name.startsWith("drawn-");

function read(path) {
  try {
    const file = JSON.parse(readFileSync(path, "utf8"));
    if (typeof file.contender === "string" && Array.isArray(file.results)) return file;
    throw new Error('it needs "contender" and "results"');
  } catch (error) {
    throw new Error(`${path} is not a benchmark's output: ${error.message}`);
  }
}

export class Results {
  #cases = new Map();
  #devices = new Map();
  #primitives = new Map();
  /** The names of ON_CUDA, with their versions. */
  releases = Object.fromEntries(ON_CUDA.map((peer) => [peer, peer]));

  /** A later result replaces an earlier one, even if it is a failure. */
  add(path) {
    const { contender, device, results } = read(path);
    const earlier = this.#devices.get(contender) ?? device;
    if (earlier !== device) {
      throw new Error(
        `${path} is from ${device}, and an earlier file from ${earlier}; leave one out`,
      );
    }
    this.#devices.set(contender, device);
    const peer = ON_CUDA.find((name) => contender.startsWith(name));
    if (peer) this.releases[peer] = contender;
    for (const { name, count, primitive, tuning, microseconds, peers = {}, ...more } of results) {
      if (tuning || count < parseName(name).length) continue;
      const times = { ...this.#cases.get(name) };
      times[peer ?? contender] = microseconds ?? Number.NaN;
      const onCuda = ON_CUDA.map((each) => times[each]).filter(Number.isFinite);
      times[BETTER_PEER] = onCuda.length > 0 ? Math.min(...onCuda) : undefined;
      if (peers.PlayCanvas) times.PlayCanvas = peers.PlayCanvas;
      // Other crates make their own passes, so ours is timed once more in their way.
      if (more.beside_peers) {
        times[RUST_AS_A_PEER] = more.beside_peers;
        times[BEST_CRATE] = Math.min(...Object.values(peers));
      }
      this.#cases.set(name, times);
      if (primitive) this.#primitives.set(name, primitive);
    }
  }

  /** APIs may have different names for one device. */
  get devices() {
    return [...new Set(this.#devices.values())];
  }

  get names() {
    return [...this.#cases.keys()];
  }

  primitiveOf(name) {
    return this.#primitives.get(name);
  }

  /** Microseconds. NaN if it failed, and undefined if it was not run. */
  time(name, contender) {
    return this.#cases.get(name)?.[contender];
  }

  /** NaN unless both have a time. */
  speedUp(name, { peer, ours }) {
    return this.time(name, peer) / this.time(name, ours);
  }
}
