// Select and partition on typed arrays.
import { arrayLike, bytesOf, elementType, typeOf } from "./elements.js";
import { refuse, wholeNumber } from "./error.js";
import type { Host } from "./host.js";
import type { OptionsOf } from "./primitives.js";

/** One for each element. Any value but 0 is set. */
export type Flags = Uint8Array | Uint32Array;

/** Give either `wgsl` or `flags`. */
export interface SelectOptions extends OptionsOf<"select", "byteFlags" | "partition"> {
  flags?: Flags;
}

export type Selected<Input, Options> = Options extends { indices: true } ? Uint32Array : Input;

export type UniqueOptions = OptionsOf<"unique", "firsts" | "inverse">;

export const widthOf = (array: ArrayBufferView) => Reflect.get(Object(array), "BYTES_PER_ELEMENT");

export function areBytes(flags: Flags): boolean {
  const width = widthOf(flags);
  // A float's -0 would count as set.
  const fit = width === 1 || (width === 4 && typeOf(flags) !== "f32");
  if (!fit) refuse("flags must be a Uint8Array or a Uint32Array");
  bytesOf("flags", flags);
  return width === 1;
}

export function checkElementBytes(input: ArrayBufferView, elementBytes = 0): number {
  if (wholeNumber("elementBytes", elementBytes) % widthOf(input)) {
    refuse(`elementBytes is ${elementBytes}, which would cut the array's numbers in two`);
  }
  return elementBytes;
}

function describeFlags(input: ArrayBufferView, flags: Flags, options: SelectOptions) {
  const { indices } = options;
  const elementBytes = checkElementBytes(input, options.elementBytes);
  if (options.type !== undefined) refuse("type is for wgsl: with flags, the array gives it");
  const type = elementBytes ? undefined : elementType("elementBytes", input);
  const length = input.byteLength / (elementBytes || widthOf(input));
  const byteFlags = areBytes(flags);
  if (length !== flags.length) refuse(`there are ${flags.length} flags for ${length} elements`);
  return { type, byteFlags, in: indices ? undefined : input };
}

export async function select(
  host: Host,
  input: ArrayBufferView,
  given: SelectOptions,
  partition: boolean,
) {
  const own = { in: input, partition, byteFlags: undefined };
  const members = host.read("select", own, given, ["flags"]);
  const { flags, wgsl, indices } = members;
  if ((flags === undefined) === (wgsl === undefined)) refuse("give either wgsl or flags");
  host.checkInput(input, wgsl, members.type);
  const more = flags === undefined ? {} : describeFlags(input, flags, members);
  const { out, rejected } = await host.run("select", { ...members, ...more });
  const decode = (bytes: Uint8Array) =>
    indices ? new Uint32Array(bytes.buffer) : arrayLike(input, bytes);
  return partition ? { kept: decode(out), rejected: decode(rejected) } : decode(out);
}
