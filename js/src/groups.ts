// Groups and distinct elements of typed arrays.
import { arrayLike, bytesOf, elementType, type ScalarType } from "./elements.js";
import { fold, type Scanned } from "./folds.js";
import { type Host, NEW } from "./host.js";
import type { OptionsOf } from "./primitives.js";

export type GroupOptions = OptionsOf<"group"> & { groups: number };
export type GroupOffsetsOptions = OptionsOf<"group_offsets"> & { groups: number };
export type GroupReduceOptions = OptionsOf<"group_reduce">;
export type RunOptions = OptionsOf<"unique", "unsorted">;

export type GroupReduced<Keys, Input, Options> = Options extends { groups: number }
  ? Scanned<Input, Options>
  : { keys: Keys; values: Scanned<Input, Options> };

export type Runs<Input, Options> = { values: Input; lengths: Uint32Array } & {
  [Name in "firsts" | "inverse"]: Options extends Record<Name, true> ? Uint32Array : undefined;
};

export const words = (bytes: Uint8Array) => new Uint32Array(bytes.buffer);

export async function group(host: Host, input: ArrayBufferView, options: GroupOptions) {
  // With WGSL, the function says what an element is.
  const own = options?.wgsl === undefined ? { in: input, key: input } : { in: input };
  const members = host.read("group", own, options);
  host.checkInput(input, members.wgsl, members.key as ScalarType);
  const { out, offsetsOut } = await host.run("group", members);
  return { indices: words(out), offsets: words(offsetsOut) };
}

export async function groupReduce(
  host: Host,
  keys: ArrayBufferView,
  input: ArrayBufferView,
  options: GroupReduceOptions | undefined,
) {
  bytesOf("keys", keys);
  const members = host.read("group_reduce", { in: input, keysIn: keys }, options);
  const key = elementType("key", keys, members.key as ScalarType);
  const keysOut = members.groups ? undefined : NEW;
  const { results, scanned } = await fold(host, "group_reduce", { ...members, key, keysOut });
  return keysOut ? { keys: arrayLike(keys, results.keysOut), values: scanned() } : scanned();
}

export async function runs(
  host: Host,
  input: ArrayBufferView,
  options: RunOptions | undefined,
  unsorted: boolean,
) {
  const own = { in: input, type: input, lengths: NEW, unsorted };
  const { out, lengths, firstsOut, inverseOut } = await host.call("unique", own, options);
  return {
    values: arrayLike(input, out),
    lengths: words(lengths),
    ...(firstsOut && { firsts: words(firstsOut) }),
    ...(inverseOut && { inverse: words(inverseOut) }),
  };
}
