// Between JavaScript's values and the bytes of elements.
import type { ScalarType } from "./declarations.js";
import { oneOf, refuse, shown } from "./error.js";

export type { ScalarType };

export type Scalar = number | bigint;

/** One element: a scalar, its scalars in the order of their declaration, or its bytes. */
export type Value = Scalar | readonly Scalar[] | ArrayBufferView;

/** Where the scalars of an element lie in memory. */
export interface Layout {
  /** From one element to the next. */
  bytes: number;
  scalars: { type: ScalarType; offset: number }[];
}

export interface MonoidLayout {
  /** An input element: `In`, or `T` without `lift`. */
  in: Layout;
  /** `T`: what is combined, and the type of `initial` and `total`. */
  value: Layout;
  /** An output element: `Out`, or `T` without `finish`. */
  out: Layout;
}

export type TypedArray = ArrayBufferView & { length: number; [index: number]: Scalar };

/** What your WGSL gives: an array of its scalars' type, or of bytes if they mix types. TypeScript
 * cannot call an overloaded method of a union, so those are named apart. */
export type NumberArray = (Float32Array | Int32Array | Uint32Array | Uint16Array | Uint8Array) &
  Pick<Float32Array, "reduce" | "reduceRight">;

interface Arrays {
  u32: Uint32Array;
  i32: Int32Array;
  f32: Float32Array;
  u64: BigUint64Array;
  i64: BigInt64Array;
  /** A Float16Array, or a Uint16Array where the engine has none. */
  f16: NumberArray;
  f64: Float64Array;
  u16: Uint16Array;
  i16: Int16Array;
  u8: Uint8Array;
  i8: Int8Array;
  bf16: Uint16Array;
}

export type ArrayOf<Type> = Type extends ScalarType ? Arrays[Type] : TypedArray;

type ArrayClass = new (buffer: ArrayBufferLike) => TypedArray;

/** Each is the stem of a typed array's name, and of DataView's accessors. */
const STEMS = {
  u32: "Uint32",
  i32: "Int32",
  f32: "Float32",
  u64: "BigUint64",
  i64: "BigInt64",
  f16: "Float16",
  f64: "Float64",
  u16: "Uint16",
  i16: "Int16",
  u8: "Uint8",
  i8: "Int8",
  bf16: "Uint16",
} as const satisfies Record<ScalarType, string>;

/** A bare index. */
export const INDEX_LAYOUT: Layout = { bytes: 4, scalars: [{ type: "u32", offset: 0 }] };

/** A clip box. */
export const boxLayout = (type: ScalarType): Layout => ({
  bytes: 16,
  scalars: [0, 4, 8, 12].map((offset) => ({ type, offset })),
});

export function bytesOf(name: string, view: ArrayBufferView): Uint8Array {
  if (!ArrayBuffer.isView(view)) refuse(`${name} must be a typed array, not ${shown(view)}`);
  try {
    // A typed array that has lost its memory looks empty, but its methods throw.
    (view as Partial<Uint8Array>).at?.(0);
    return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  } catch {
    return refuse(`${name} is detached: its buffer was transferred, or has shrunk`);
  }
}

const tagOf = (array: ArrayBufferView) => Object.prototype.toString.call(array);

/** By name, which also holds for arrays from another realm. A bf16 lies in a Uint16Array. */
export function typeOf(array: ArrayBufferView): ScalarType | undefined {
  const tag = tagOf(array).replace("Clamped", "");
  return (Object.keys(STEMS) as ScalarType[]).find((type) => tag.endsWith(` ${STEMS[type]}Array]`));
}

/** Halves are given as their bits where the engine has no Float16Array. */
export function arrayOf(type: ScalarType, buffer: ArrayBufferLike): TypedArray {
  const arrayClass: ArrayClass = globalThis[`${STEMS[type]}Array`] ?? Uint16Array;
  return new arrayClass(buffer);
}

/** The type that the option `name` gives, or else that of the array's class. */
export function elementType(name: string, array: ArrayBufferView, given?: ScalarType): ScalarType {
  bytesOf("the array", array);
  const held = typeOf(array);
  if (given !== undefined) {
    oneOf(name, given, Object.keys(STEMS));
    checkScalars("the array", array, { scalars: [{ type: given }] });
  }
  return given ?? held ?? refuse(`pass a typed array of numbers, or give its ${name}`);
}

/** The type that all the scalars have, if there is one. */
function onlyScalar({ scalars }: Layout): ScalarType | undefined {
  const [type, other] = new Set(scalars.map((scalar) => scalar.type));
  return other ? undefined : type;
}

/** What a port holds: the types of its scalars, and its element's size if it has elements. */
export interface Contents {
  bytes?: number;
  scalars: readonly { type: ScalarType }[];
}

export const WORDS: Contents = { scalars: [{ type: "u32" }] };

function suits(held: ScalarType | undefined, { bytes, scalars }: Contents): boolean {
  const types = scalars.map(({ type }) => type);
  if (held === "u16" && types.some((type) => type.endsWith("f16"))) return true;
  // WGSL has no 64-bit integers, so a pair of words is how it takes one.
  const isPair = bytes === 8 && types.every((type) => type === "u32" || type === "i32");
  return types.some((type) => type === held) || (isPair && (held === "u64" || held === "i64"));
}

/** Bytes read as another type would go unnoticed. So an array must be of a type that the port
 * holds, or else plain bytes. */
export function checkScalars(name: string, array: unknown, contents: Contents | undefined): void {
  if (array === undefined || !contents) return;
  const view = array as ArrayBufferView;
  bytesOf(name, view);
  const held = typeOf(view);
  if (!held || held === "u8" || suits(held, contents)) return;
  const expected = [...new Set(contents.scalars.map(({ type }) => type))].join(" or ");
  refuse(
    `${name} holds ${held}, but ${expected} is expected there: ` +
      "convert it, or pass its bytes in a Uint8Array",
  );
}

/** Bytes that fill their buffer, in an array of the model's class. */
export function arrayLike<Model extends ArrayBufferView>(model: Model, bytes: Uint8Array): Model {
  const type = typeOf(model);
  const array = type ? arrayOf(type, bytes.buffer) : bytes;
  const isClamped = tagOf(model).includes("Clamped");
  return (isClamped ? new Uint8ClampedArray(bytes.buffer) : array) as ArrayBufferView as Model;
}

/** An array of the elements' scalar type, padding included, or of bytes if they mix types. */
export function decodeArray(layout: Layout, bytes: Uint8Array): TypedArray {
  const type = onlyScalar(layout);
  return type ? arrayOf(type, bytes.buffer) : bytes;
}

function halfToNumber(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

export function readScalar(view: DataView, type: ScalarType, offset: number): Scalar {
  if (type === "f16") return halfToNumber(view.getUint16(offset, true));
  if (type === "bf16")
    return new Float32Array(Uint32Array.of(view.getUint16(offset, true) << 16).buffer)[0] as number;
  return view[`get${STEMS[type]}`](offset, true);
}

export function decodeValue({ scalars }: Layout, bytes: Uint8Array): Scalar[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return scalars.map(({ type, offset }) => readScalar(view, type, offset));
}

function writeScalar(view: DataView, type: ScalarType, offset: number, scalar: Scalar): boolean {
  if (typeof scalar !== "number" && typeof scalar !== "bigint") return false;
  if (type === "f16" || type === "f32" || type === "f64") {
    const write = view[`set${STEMS[type]}`];
    write?.call(view, offset, Number(scalar), true);
    return write !== undefined;
  }
  if (typeof scalar === "number" && !Number.isSafeInteger(scalar)) return false;
  if (type === "u64" || type === "i64") view.setBigUint64(offset, BigInt(scalar), true);
  else view.setUint32(offset, Number(scalar), true);
  return BigInt(readScalar(view, type, offset)) === BigInt(scalar);
}

export function encodeValue(name: string, layout: Layout, value: Value): Uint8Array {
  if (ArrayBuffer.isView(value)) {
    checkScalars(name, value, layout);
    if (value.byteLength === layout.bytes) return bytesOf(name, value);
    refuse(`${name} has ${value.byteLength} bytes, but one value has ${layout.bytes}`);
  }
  const scalars = [value].flat();
  const view = new DataView(new ArrayBuffer(layout.bytes));
  const fits =
    scalars.length === layout.scalars.length &&
    layout.scalars.every(({ type, offset }, i) =>
      writeScalar(view, type, offset, scalars[i] as Scalar),
    );
  if (!fits) {
    const types = layout.scalars.map((scalar) => scalar.type).join(", ");
    refuse(
      `${name} must be [${types}] or those bytes in a typed array, not [${scalars.map(shown).join(", ")}]`,
    );
  }
  return new Uint8Array(view.buffer);
}
