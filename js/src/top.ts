// Top-k and the k-th element of typed arrays.
import { arrayLike, type TypedArray } from "./elements.js";
import { type Host, NEW } from "./host.js";
import type { OptionsOf } from "./primitives.js";

const NONE = 0xffffffff;

export type TopKOptions = OptionsOf<"top_k", "k">;
export type KthOptions = OptionsOf<"kth", "k">;

export interface TopK<Keys> {
  values: Keys;
  indices: Uint32Array;
  /** For the array, or for each line: how many results are not NaNs that `skipNans` left out. */
  counts: Uint32Array;
}

export async function topK<Keys extends ArrayBufferView>(
  host: Host,
  keys: Keys,
  k: number,
  options?: TopKOptions,
): Promise<TopK<Keys>> {
  const own = { in: keys, key: keys, k, out: NEW, valuesOut: NEW, countOut: NEW };
  const { out, valuesOut, countOut } = await host.call("top_k", own, options);
  return {
    values: arrayLike(keys, out),
    indices: new Uint32Array(valuesOut.buffer),
    counts: new Uint32Array(countOut.buffer),
  };
}

export async function kth<Keys extends TypedArray>(
  host: Host,
  keys: Keys,
  k: number,
  options?: KthOptions,
) {
  const own = { in: keys, key: keys, k, out: NEW, valuesOut: NEW };
  const { out, valuesOut } = await host.call("kth", own, options);
  const [index = NONE] = new Uint32Array(valuesOut.buffer);
  return index === NONE ? undefined : { value: arrayLike(keys, out)[0] as Keys[number], index };
}
