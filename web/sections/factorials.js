import { fetchText } from "../data.js";
import { html } from "../dom.js";
import { sharingGpu } from "../timing.js";

export const title = "Factorials across a subgroup";
export const summary =
  "Lane i offers i + 1, so the product of the lanes before it is i factorial. The monoid " +
  "multiplies big integers, which keeps every digit exact at any subgroup width.";

const DIGITS_PER_LIMB = 4;
const THREADS_WITHOUT_SUBGROUPS = 32;

const factorial = (n) => (n < 2 ? 1n : BigInt(n) * factorial(n - 1));

/** The entries that one workgroup of examples/demo/factorials.wgsl writes. */
async function compute(gpu, workgroupSize, lanes) {
  const limbs = Math.ceil(String(factorial(lanes)).length / DIGITS_PER_LIMB);
  const monoid = `const LIMBS = ${limbs};\n${await fetchText("examples/demo/big_product.wgsl")}`;
  const wgsl = [
    gpu.collectives({ wgsl: monoid, workgroupSize }),
    `const THREADS = ${workgroupSize};`,
    await fetchText("examples/demo/factorials.wgsl"),
  ].join("\n");

  const plan = await gpu.plan("shader", { wgsl, workgroupSize });
  const out = gpu.createBuffer(4 * (2 + limbs) * workgroupSize);
  await plan.bind({ out }).run(1);
  const words = new Uint32Array(await gpu.read(out));
  const base = 10n ** BigInt(DIGITS_PER_LIMB);
  return Array.from({ length: workgroupSize }, (_, i) => {
    const [leader, lane, ...digits] = words.subarray(i * (2 + limbs), (i + 1) * (2 + limbs));
    const value = digits.reduceRight((number, limb) => number * base + BigInt(limb), 0n);
    return { leader, lane, value };
  });
}

/** Many long numbers are more than some workgroups can hold. */
async function computeWhatFits(gpu, threads, widest) {
  try {
    return await compute(gpu, threads, Math.min(widest, threads));
  } catch (error) {
    if (error.code !== "limit" || threads === 1) throw error;
    return computeWhatFits(gpu, threads / 2, widest);
  }
}

export async function show(gpu, body) {
  const { subgroupMax } = gpu.report.granted.limits;
  const threads = subgroupMax ? Math.min(2 * subgroupMax, 128) : THREADS_WITHOUT_SUBGROUPS;
  const entries = await sharingGpu(() => computeWhatFits(gpu, threads, subgroupMax || threads));
  const wrong = entries.find(({ lane, value }) => value !== factorial(lane));
  if (wrong) throw new Error(`${wrong.lane}! came out as ${wrong.value}`);

  for (const [leader, lanes] of Map.groupBy(entries, (entry) => entry.leader)) {
    const items = lanes
      .sort((a, b) => a.lane - b.lane)
      .map(({ lane, value }) => html("li", {}, html("small", {}, `${lane}!`), String(value)));
    const kind = subgroupMax ? "The subgroup" : "The emulated subgroup";
    body.append(
      html("p", { class: "caption" }, `${kind} led by invocation ${leader}`),
      html("ol", { class: "lanes" }, items),
    );
  }
}
