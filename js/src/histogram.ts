// A histogram of a typed array.
import { elementType, type Scalar, typeOf } from "./elements.js";
import { refuse } from "./error.js";
import { type Host, NEW } from "./host.js";
import { checkAlike } from "./merge.js";
import type { OptionsOf } from "./primitives.js";

const OWN = ["low", "high", "lowRest", "highRest", "givenEdges", "weights", "accumulate"] as const;

export interface HistogramOptions extends OptionsOf<"histogram", (typeof OWN)[number]> {
  /** For bins of equal width. */
  range?: readonly [low: Scalar, high: Scalar];
  /** Of the input's type. They set `bins`. */
  edges?: ArrayBufferView & { length: number };
  weights?: Uint32Array | Int32Array;
  /** Earlier counts, which are added to and given back. */
  into?: Uint32Array | Int32Array;
}

type Counts<Options> = Options extends { weights: Int32Array } ? Int32Array : Uint32Array;

export interface Histogram<Options = object> {
  counts: Options extends { into: infer Into } ? Into : Counts<Options>;
  /** Of this call alone. With rows, one for each. */
  outside: Options extends { outer: number } ? Counts<Options> : number;
}

function readRange(range: HistogramOptions["range"]) {
  if (range === undefined) return {};
  if (!Array.isArray(range) || range.length !== 2 || !(range[0] < range[1])) {
    refuse("range must be [low, high], with high above low");
  }
  const split = (end: Scalar) =>
    typeof end === "bigint" ? [Number(end), Number(end - BigInt(Number(end)))] : [end, 0];
  const [[low, lowRest], [high, highRest]] = [split(range[0]), split(range[1])];
  return { low, lowRest, high, highRest };
}

export async function histogram(host: Host, input: ArrayBufferView, given: HistogramOptions) {
  const own = { in: input, type: undefined, ...Object.fromEntries(OWN.map((name) => [name])) };
  const more = ["type", "range", "edges", "weights", "into"] as const;
  const { range, weights, into, ...members } = host.read("histogram", own, given, more);
  const { edges, wgsl, type, outer } = members;
  if (edges !== undefined) checkAlike("the input and the edges", input, edges);
  host.checkInput(input, wgsl, type);
  for (const [name, array] of Object.entries({ weights, into })) {
    if (array !== undefined && !["u32", "i32"].includes(typeOf(array) ?? "")) {
      refuse(`${name} must be a Uint32Array or an Int32Array`);
    }
  }
  const results = await host.run("histogram", {
    ...members,
    ...readRange(range),
    type: wgsl === undefined ? elementType("type", input, type) : type,
    bins: members.bins ?? (edges && edges.length - 1),
    givenEdges: edges !== undefined,
    weights: weights !== undefined,
    valuesIn: weights,
    accumulate: into !== undefined,
    out: into,
    outside: NEW,
  });
  const Counts = weights && typeOf(weights) === "i32" ? Int32Array : Uint32Array;
  const outside = new Counts(results.outside.buffer as ArrayBuffer);
  const counts = into ?? new Counts(results.out.buffer as ArrayBuffer);
  return { counts, outside: outer ? outside : outside[0] };
}
