// Segmented reduce and scan on typed arrays.
import { arrayLike, bytesOf, elementType, typeOf } from "./elements.js";
import { refuse } from "./error.js";
import { checkedLayout, decodeScanned, RESOURCES, type ReduceOptions, withType } from "./folds.js";
import type { Host } from "./host.js";
import { type Known, readOptions } from "./options.js";
import { MONOID, type Monoid, type SegmentedDesc } from "./primitives.js";
import { areBytes, type Flags } from "./select.js";

export interface ByKeyOptions
  extends Monoid,
    Pick<SegmentedDesc, "key">,
    Pick<ReduceOptions, "params" | "extra"> {}

/** Give one of `offsets`, `flags`, `keys` and `rowLength`. */
export interface SegmentedOptions
  extends ByKeyOptions,
    Pick<SegmentedDesc, "rowLength" | "inStride" | "outStride"> {
  /** Segment i is from `offsets[i]` up to `offsets[i + 1]`. */
  offsets?: Uint32Array;
  /** Set where a segment starts. */
  flags?: Flags;
  /** Each run of equal keys is a segment. */
  keys?: ArrayBufferView;
}

export interface SegmentedScanOptions extends SegmentedOptions {
  /** Leave element i out of result i. */
  exclusive?: boolean;
}

const BY_KEY: Known<ByKeyOptions> = { ...MONOID, ...RESOURCES, key: true };
const ROWS = { rowLength: true, inStride: true, outStride: true } as const;
const REDUCE: Known<SegmentedOptions> = {
  ...BY_KEY,
  ...ROWS,
  offsets: true,
  flags: true,
  keys: true,
};
const SCAN: Known<SegmentedScanOptions> = { ...REDUCE, exclusive: true };

function describe(input: ArrayBufferView, options: SegmentedScanOptions) {
  const { offsets, flags, keys, params, extra, ...rest } = options;
  const ways = Object.entries({ offsets, flags, keys, rows: rest.rowLength });
  const [by, other] = ways.filter(([, given]) => given !== undefined).map(([way]) => way);
  if (!by || other) refuse("give one of offsets, flags, keys and rowLength");
  if (offsets !== undefined && typeOf(offsets) !== "u32") refuse("offsets must be a Uint32Array");
  const desc = {
    ...withType(input, rest),
    by,
    byteFlags: by === "flags" && areBytes(flags as Flags),
    key: keys !== undefined ? elementType("key", keys, rest.key) : rest.key,
  };
  const arrays = { in: input, offsets, flags, keysIn: keys, params, extra };
  return { desc, arrays, countedBy: ["in", ...(flags ? ["flags"] : keys ? ["keysIn"] : [])] };
}

async function fold<Result extends string>(
  host: Host,
  primitive: string,
  input: ArrayBufferView,
  options: SegmentedScanOptions,
  more: Result[],
) {
  const call = describe(input, options);
  const layout = checkedLayout(host, input, call.desc);
  const results = await host.call({ ...call, primitive, results: ["out", ...more] });
  const values = decodeScanned(input, call.desc, layout.out, results.out);
  return { values, results };
}

export async function segmentedScan(
  host: Host,
  input: ArrayBufferView,
  options: SegmentedScanOptions,
) {
  return (await fold(host, "segmented_scan", input, readOptions(options, SCAN), [])).values;
}

export async function segmentedReduce(host: Host, input: ArrayBufferView, given: SegmentedOptions) {
  const options = readOptions(given, REDUCE);
  const counts = options.flags || options.keys ? ["countOut"] : [];
  return (await fold(host, "segmented_reduce", input, options, counts)).values;
}

export async function reduceByKey<Keys extends ArrayBufferView>(
  host: Host,
  keys: Keys,
  input: ArrayBufferView,
  given?: ByKeyOptions,
) {
  const options = readOptions(given, BY_KEY);
  bytesOf("keys", keys);
  const more = ["keysOut" as const, "countOut" as const];
  const folded = await fold(host, "segmented_reduce", input, { ...options, keys }, more);
  return { keys: arrayLike(keys, folded.results.keysOut), values: folded.values };
}
