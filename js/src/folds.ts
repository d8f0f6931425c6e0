// Reduce and scan on typed arrays.
import {
  arrayLike,
  arrayOf,
  checkScalars,
  decodeArray,
  decodeValue,
  elementType,
  encodeValue,
  type Layout,
  readScalar,
  type Scalar,
  type TypedArray,
} from "./elements.js";
import type { Host } from "./host.js";
import { type Known, readOptions } from "./options.js";
import { type ArgOp, type Fold, MONOID, type Monoid } from "./primitives.js";

export interface ReduceOptions extends Fold {
  /** The bytes of your WGSL's `var<uniform>`. */
  params?: ArrayBufferView;
  /** The bytes of its `var<storage>`s, in the order of their declaration. */
  extra?: readonly ArrayBufferView[];
  /** Receives one `T`: the fold of the initial value and all elements. */
  total?: ArrayBufferView;
}

export interface ScanOptions extends ReduceOptions {
  /** Leave element i out of result i. */
  exclusive?: boolean;
  /** Receives the elements and is returned, in place of a new array. It may be the input. */
  out?: ArrayBufferView;
}

/** @internal */
export const RESOURCES = { params: true, extra: true } as const;
const REDUCE: Known<ReduceOptions> = { ...MONOID, ...RESOURCES, initial: true, total: true };
const SCAN: Known<ScanOptions> = { ...REDUCE, exclusive: true, out: true };

type ScalarOf<Input> = Input extends BigInt64Array | BigUint64Array ? bigint : number;

export type Reduced<Input, Options> = Options extends { wgsl: string }
  ? Scalar | Scalar[]
  : Options extends { op: ArgOp }
    ? { value: ScalarOf<Input>; index: number }
    : ScalarOf<Input>;

export type Scanned<Input, Options> = Options extends { out: infer Out }
  ? Out
  : Options extends { wgsl: string }
    ? TypedArray
    : Options extends { op: ArgOp }
      ? { values: TypedArray; indices: Uint32Array }
      : Input;

/** A built-in monoid takes its `type` from the array. */
export const withType = <Desc extends Monoid>(input: ArrayBufferView, desc: Desc): Desc =>
  desc.wgsl === undefined ? { ...desc, type: elementType("type", input, desc.type) } : desc;

/** The monoid's layouts, once the caller's arrays are known to suit them. */
export function checkedLayout(host: Host, input: ArrayBufferView, options: ScanOptions) {
  const layout = host.layout(options);
  checkScalars("the input", input, layout.in);
  checkScalars("out", options.out, layout.out);
  checkScalars("total", options.total, layout.value);
  return layout;
}

const isArg = ({ op, wgsl }: Monoid) => wgsl === undefined && (op === "argmin" || op === "argmax");

async function fold(
  host: Host,
  primitive: string,
  input: ArrayBufferView,
  { initial, params, extra, total, out, ...rest }: ScanOptions,
) {
  const desc = withType(input, rest);
  const layout = checkedLayout(host, input, { ...desc, out, total });
  // Through a buffer, so that one plan serves every initial value.
  const first = initial === undefined ? undefined : encodeValue("initial", layout.value, initial);
  const arrays = { in: input, initial: first, params, extra, total, out };
  const results = await host.call({ primitive, desc, arrays, results: ["out"], streams: true });
  return { bytes: results.out, layout: layout.out };
}

/** One scalar of every element, in an array of its own. */
function column(layout: Layout, bytes: Uint8Array, index: number): TypedArray {
  const { type, offset } = layout.scalars[index] as Layout["scalars"][number];
  const count = bytes.length / layout.bytes;
  const scalars = arrayOf(type, new ArrayBuffer(count * (type.endsWith("64") ? 8 : 4)));
  const view = new DataView(bytes.buffer);
  for (let i = 0; i < count; i++) scalars[i] = readScalar(view, type, i * layout.bytes + offset);
  return scalars;
}

export async function reduce(host: Host, input: ArrayBufferView, given?: ReduceOptions) {
  const options = readOptions(given, REDUCE);
  const { bytes, layout } = await fold(host, "reduce", input, options);
  const scalars = decodeValue(layout, bytes);
  if (isArg(options)) return { value: scalars[0], index: scalars[1] };
  return scalars.length === 1 ? scalars[0] : scalars;
}

export async function scan(host: Host, input: ArrayBufferView, given?: ScanOptions) {
  const options = readOptions(given, SCAN);
  const { bytes, layout } = await fold(host, "scan", input, options);
  return decodeScanned(input, options, layout, bytes);
}

/** A result for each element, in the form that `Scanned` names. */
export function decodeScanned(
  input: ArrayBufferView,
  options: ScanOptions,
  layout: Layout,
  bytes: Uint8Array,
) {
  if (options.out) return options.out;
  if (isArg(options))
    return { values: column(layout, bytes, 0), indices: column(layout, bytes, 1) };
  return options.wgsl === undefined ? arrayLike(input, bytes) : decodeArray(layout, bytes);
}
