// The saved results of every contender, merged. Their form is described in cli/bench_report.h.
import { readFileSync } from "node:fs";

export const [VULKAN, WGPU, DAWN] = ["on Vulkan", "on WebGPU", "on Dawn"];

/** Each peer is compared with Prefixa on the API that is nearest to its own. */
export const RIVALRIES = [
  { peer: "CUB", ours: VULKAN },
  { peer: "PlayCanvas", ours: DAWN },
];

/** The row of a case, and its length: NaN if it has none. */
export function parseName(name) {
  const [, row = name, power, less = 0, plain] =
    /^(.*)\/(?:2\^(\d+)(?:-(\d+))?|(\d+))$/.exec(name) ?? [];
  return { row, length: power ? 2 ** power - less : Number(plain) };
}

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
  cub = "CUB";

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
    const isCub = contender.startsWith("CUB");
    if (isCub) this.cub = contender;
    for (const { name, count, tuning, microseconds, peers = {} } of results) {
      if (tuning || count < parseName(name).length) continue;
      const times = { ...this.#cases.get(name) };
      times[isCub ? "CUB" : contender] = microseconds ?? Number.NaN;
      if (peers.PlayCanvas) times.PlayCanvas = peers.PlayCanvas;
      this.#cases.set(name, times);
    }
  }

  /** APIs may have different names for one device. */
  get devices() {
    return [...new Set(this.#devices.values())];
  }

  get names() {
    return [...this.#cases.keys()];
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
