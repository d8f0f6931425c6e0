// What merge and search on typed arrays share.
import { bytesOf, typeOf } from "./elements.js";
import { refuse } from "./error.js";
import type { Host, Members } from "./host.js";
import type { OptionsOf } from "./primitives.js";
import { widthOf } from "./select.js";
import { keysIn } from "./sort.js";

export type MergeOptions = OptionsOf<"merge", "valueBytes" | "indices">;
export type SearchOptions = OptionsOf<"search">;

export interface Pairs<Keys = ArrayBufferView, Values = ArrayBufferView> {
  keys: Keys;
  values: Values;
}

export function checkAlike(name: string, first: ArrayBufferView, second: ArrayBufferView): void {
  for (const array of [first, second]) bytesOf(name, array);
  if (typeOf(first) !== typeOf(second)) {
    refuse(`${name} must be of one type, not ${typeOf(first)} and ${typeOf(second)}`);
  }
}

export function twoArrays(
  host: Host,
  first: ArrayBufferView,
  second: ArrayBufferView,
  order?: MergeOptions,
) {
  checkAlike("the inputs", first, second);
  return { ...keysIn(host, first, order), secondIn: second };
}

export function merge(
  host: Host,
  first: ArrayBufferView,
  second: ArrayBufferView,
  own: Members<"merge">,
  order?: MergeOptions,
) {
  const keys = twoArrays(host, first, second, order);
  return host.call("merge", { ...keys, valueBytes: undefined, indices: undefined, ...own }, order);
}

export function mergePairs(host: Host, first: Pairs, second: Pairs, order?: MergeOptions) {
  const [valuesIn, secondValuesIn] = [first?.values, second?.values];
  checkAlike("the values", valuesIn, secondValuesIn);
  const own = { valuesIn, secondValuesIn, valueBytes: widthOf(valuesIn) };
  return merge(host, first.keys, second.keys, own, order);
}
