// The wait for a first call on typed arrays, which is nearly all compiling. Each is timed in a process
// of its own, with the drivers' caches on disk turned off.
import { execFileSync } from "node:child_process";
import { open } from "prefixa";

function runningSums(words) {
  let sum = 0;
  return words.map((word) => {
    sum = (sum + word) >>> 0;
    return sum;
  });
}

const EXPECTED = { sort: (words) => words.toSorted(), scan: runningSums };
const NAMES = ["setup/first-sort/5", "setup/first-sort/10000", "setup/first-scan/10000"];
const NO_CACHES = { __GL_SHADER_DISK_CACHE: "0", MESA_SHADER_CACHE_DISABLE: "true" };

/** A filter is a list of parts of names, or of whole names with wildcards. */
export function firstCalls(filter) {
  const patterns = filter.split(",").map((part) => {
    const source = part
      .replace(/[^\w*?]/g, "\\$&")
      .replaceAll("?", ".")
      .replaceAll("*", ".*");
    return new RegExp(/[*?]/.test(part) ? `^${source}$` : source);
  });
  return NAMES.filter((name) => patterns.some((pattern) => pattern.test(name)));
}

/** Starts this program again with `--first-call`, which leads to `timeFirstCall`. */
export function measureFirstCall(name) {
  const command = [...process.argv.slice(1), "--first-call", name];
  const options = { env: { ...process.env, ...NO_CACHES }, encoding: "utf8", stdio: "pipe" };
  return JSON.parse(execFileSync(process.execPath, command, options));
}

export async function timeFirstCall(name, options) {
  const [, method, length] = name.match(/first-(\w+)\/(\d+)/);
  const count = Number(length);
  const words = crypto.getRandomValues(new Uint32Array(count));
  const gpu = await open(options);
  const start = performance.now();
  const results = await gpu[method](words);
  const microseconds = 1000 * (performance.now() - start);
  gpu.destroy();
  const isRight = results.join() === EXPECTED[method](words).join();
  return isRight
    ? { count, bytes: 8 * count, microseconds, peers: {} }
    : { error: "wrong results" };
}
