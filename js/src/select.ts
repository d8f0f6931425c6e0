// Select, partition and unique on typed arrays.
import { arrayLike, bytesOf, checkScalars, elementType, typeOf } from "./elements.js";
import { refuse, wholeNumber } from "./error.js";
import { RESOURCES, type ReduceOptions } from "./folds.js";
import type { Host } from "./host.js";
import { type Known, readOptions } from "./options.js";
import type { SelectDesc, UniqueDesc } from "./primitives.js";

/** One for each element. Any value but 0 is set. */
export type Flags = Uint8Array | Uint32Array;

/** Give either `wgsl` or `flags`. */
export interface SelectOptions
  extends Pick<SelectDesc, "wgsl" | "elementBytes" | "indices">,
    Pick<ReduceOptions, "params" | "extra"> {
  flags?: Flags;
}

export type Selected<Input, Options> = Options extends { indices: true } ? Uint32Array : Input;

export type UniqueOptions = Pick<UniqueDesc, "type">;

const SELECT: Known<SelectOptions> = {
  ...RESOURCES,
  wgsl: true,
  flags: true,
  elementBytes: true,
  indices: true,
};

const widthOf = (array: ArrayBufferView) => Reflect.get(Object(array), "BYTES_PER_ELEMENT");

export function areBytes(flags: Flags): boolean {
  const width = widthOf(flags);
  // A float's -0 would count as set.
  const fit = width === 1 || (width === 4 && typeOf(flags) !== "f32");
  if (!fit) refuse("flags must be a Uint8Array or a Uint32Array");
  bytesOf("flags", flags);
  return width === 1;
}

function describe(
  host: Host,
  input: ArrayBufferView,
  { flags, params, extra, ...desc }: SelectOptions,
) {
  if ((flags === undefined) === (desc.wgsl === undefined)) refuse("give either wgsl or flags");
  if (flags === undefined) {
    checkScalars("the input", input, host.declared(desc).in);
    return { desc, arrays: { in: input, params, extra } };
  }

  const { elementBytes = 0 } = desc;
  if (wholeNumber("elementBytes", elementBytes) % widthOf(input)) {
    refuse(`elementBytes is ${elementBytes}, which would cut the array's numbers in two`);
  }
  const type = elementBytes ? undefined : elementType("elementBytes", input);
  const arrays = { in: desc.indices ? undefined : input, flags, params, extra };
  const length = bytesOf("the input", input).length / (elementBytes || widthOf(input));
  const byteFlags = areBytes(flags);
  if (length !== flags.length) refuse(`there are ${flags.length} flags for ${length} elements`);
  return { desc: { ...desc, type, byteFlags }, arrays, countedBy: ["flags"] };
}

const decode = (input: ArrayBufferView, { indices }: SelectOptions, bytes: Uint8Array) =>
  indices ? new Uint32Array(bytes.buffer) : arrayLike(input, bytes);

export async function select(host: Host, input: ArrayBufferView, given: SelectOptions) {
  const options = readOptions(given, SELECT);
  const call = describe(host, input, options);
  const { out } = await host.call({ ...call, primitive: "select", results: ["out", "countOut"] });
  return decode(input, options, out);
}

export async function partition(host: Host, input: ArrayBufferView, given: SelectOptions) {
  const options = readOptions(given, SELECT);
  const call = describe(host, input, options);
  const { out, rejected } = await host.call({
    ...call,
    primitive: "select",
    desc: { ...call.desc, partition: true },
    results: ["out", "rejected", "countOut"],
  });
  return { kept: decode(input, options, out), rejected: decode(input, options, rejected) };
}

function findRuns<Result extends string>(
  host: Host,
  input: ArrayBufferView,
  options: UniqueOptions | undefined,
  results: Result[],
) {
  const desc = { type: elementType("type", input, readOptions(options, { type: true }).type) };
  return host.call({ primitive: "unique", desc, arrays: { in: input }, results });
}

export async function unique<Input extends ArrayBufferView>(
  host: Host,
  input: Input,
  options?: UniqueOptions,
) {
  const { out } = await findRuns(host, input, options, ["out", "countOut"]);
  return arrayLike(input, out);
}

export async function runLengths<Input extends ArrayBufferView>(
  host: Host,
  input: Input,
  options?: UniqueOptions,
) {
  const { out, lengths } = await findRuns(host, input, options, ["out", "lengths", "countOut"]);
  return { values: arrayLike(input, out), lengths: new Uint32Array(lengths.buffer) };
}
