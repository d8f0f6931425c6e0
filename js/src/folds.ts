// What the calls with a monoid share: checking typed arrays against it, and decoding its results.
import {
  type ArrayOf,
  arrayLike,
  arrayOf,
  checkScalars,
  decodeArray,
  decodeValue,
  elementType,
  INDEX_LAYOUT,
  type Layout,
  type NumberArray,
  readScalar,
  type Scalar,
  type TypedArray,
  typeOf,
} from "./elements.js";
import { refuse } from "./error.js";
import type { Host, Members, Name, Results } from "./host.js";
import type { ArgOp, Monoid, OptionsOf } from "./primitives.js";

export interface ReduceOptions extends OptionsOf<"reduce"> {
  /** Receives the fold of the initial value and all elements: one `T`, or one for each line. */
  total?: ArrayBufferView;
}

export interface ScanOptions extends OptionsOf<"scan">, Pick<ReduceOptions, "total"> {
  /** Receives the elements and is returned, in place of a new array. It may be the input. */
  out?: ArrayBufferView;
}

type ScalarOf<Input> = Input extends BigInt64Array | BigUint64Array ? bigint : number;

/** An array or, where `lift` takes only an index, a count. */
export type Counted = ArrayBufferView | number;

type AlongAxis = { length: number } | { outer: number } | { shape: readonly number[] };

/** With these, results need not have the input's type. */
type Retyped = { wgsl: string } | { outType: string } | { inType: string; type: string };

export type Reduced<Input, Options> = Options extends AlongAxis
  ? Scanned<Input, Options>
  : Options extends { wgsl: string }
    ? Converted<Options, NumberArray>[number] | number[]
    : Options extends { bareIndices: true }
      ? number
      : Options extends { op: ArgOp }
        ? { value: ScalarOf<Input>; index: number }
        : Options extends Retyped
          ? Scalar
          : ScalarOf<Input>;

export type Converted<Options, Otherwise> = Options extends { outType: infer Type }
  ? ArrayOf<Type>
  : Otherwise;

/** Beside their indices, narrow values are widened to 32 bits. */
type ArgValues<Input, Options> = Options extends { type: string } | Retyped
  ? TypedArray
  : Input extends
        | Float32Array
        | Int32Array
        | Uint32Array
        | Float64Array
        | BigInt64Array
        | BigUint64Array
    ? Input
    : NumberArray;

export type Scanned<Input, Options> = Options extends { out: infer Out }
  ? Out
  : Options extends { wgsl: string }
    ? Converted<Options, NumberArray>
    : Options extends { bareIndices: true }
      ? Uint32Array
      : Options extends { op: ArgOp }
        ? { values: ArgValues<Input, Options>; indices: Uint32Array }
        : Converted<
            Options,
            Options extends { inType: string; type: infer Type } ? ArrayOf<Type> : Input
          >;

/** One scalar of every element, in an array of its own. */
function column(layout: Layout, bytes: Uint8Array, index: number): TypedArray {
  const { type, offset } = layout.scalars[index] as Layout["scalars"][number];
  const count = bytes.length / layout.bytes;
  const scalars = arrayOf(type, new ArrayBuffer(count * (type.endsWith("64") ? 8 : 4)));
  const view = new DataView(bytes.buffer);
  for (let i = 0; i < count; i++) scalars[i] = readScalar(view, type, i * layout.bytes + offset);
  return scalars;
}

/** Beside an input of u8, a Uint8Array is surely meant as numbers, but would be read as bytes. */
function refuseBytes({ initial, total }: FoldMembers, value: Layout): void {
  for (const [name, array] of Object.entries({ initial, total })) {
    if (ArrayBuffer.isView(array) && typeOf(array) === "u8") {
      refuse(`${name} holds u8, but ${value.scalars[0]?.type} is expected there: convert it`);
    }
  }
}

type FoldMembers = Monoid &
  Pick<Members<"scan">, "in" | "out" | "initial" | "total"> & {
    events?: unknown;
    bareIndices?: unknown;
    length?: unknown;
    outer?: unknown;
  };

/** `Host.run` for a primitive whose `in` and `out` are a monoid's. A built-in one takes its `type`
 * from the input. `scanned` gives `out` in the form that `Scanned` names, and `reduced` likewise. */
export async function fold<Primitive extends Name>(
  host: Host,
  primitive: Primitive,
  members: Members<Primitive> & FoldMembers,
): Promise<{ results: Results<Primitive>; scanned(): unknown; reduced(): unknown }> {
  const input = members.in as ArrayBufferView;
  const isBuiltIn =
    members.wgsl === undefined || (members.events && host.inspect(members.wgsl).onlyClassifies);
  const { type: named = members.inType, inType }: Monoid = members;
  const type =
    isBuiltIn && !inType ? elementType("type", input, named) : isBuiltIn ? named : members.type;
  const layout = { ...host.layout({ ...members, type }) };
  const isArg = isBuiltIn && members.op?.startsWith("arg");
  const isBare = isArg && members.bareIndices;
  if (isBare) layout.out = INDEX_LAYOUT;
  checkScalars("the input", input, layout.in);
  checkScalars("out", members.out, layout.out);
  checkScalars("total", members.total, layout.value);
  if (isBuiltIn && layout.in.scalars[0]?.type === "u8") refuseBytes(members, layout.value);
  const results = await host.run(primitive, { ...members, type });

  const bytes = (results as Results<"scan">).out;
  const scanned = () => {
    // There are no bytes if `finish` gives nothing.
    if (members.out || !bytes) return members.out;
    if (isBare) return decodeArray(layout.out, bytes);
    if (isArg)
      return { values: column(layout.out, bytes, 0), indices: column(layout.out, bytes, 1) };
    const keepsType = isBuiltIn && layout.out.scalars[0]?.type === layout.in.scalars[0]?.type;
    return keepsType ? arrayLike(input, bytes) : decodeArray(layout.out, bytes);
  };
  const reduced = () => {
    if (!bytes || members.length || members.outer) return scanned();
    const scalars = decodeValue(layout.out, bytes);
    if (isArg && !isBare) return { value: scalars[0], index: scalars[1] };
    return scalars.length === 1 ? scalars[0] : scalars;
  };
  return { results, scanned, reduced };
}
