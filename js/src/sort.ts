// What the sorts of typed arrays share.
import { checkScalars } from "./elements.js";
import { refuse } from "./error.js";
import type { Host, Members } from "./host.js";
import type { Order } from "./primitives.js";

/** These follow from the arrays. */
const NOT_OPTIONS = { byOffsets: undefined, valueBytes: undefined };

/** Keys have their array's type, unless the caller's WGSL gives them one. */
export function keysIn(host: Host, keys: ArrayBufferView, options?: { wgsl?: string | undefined }) {
  if (options?.wgsl === undefined) return { in: keys, key: keys };
  checkScalars("the input", keys, host.inspect(options.wgsl).roles.in);
  return { in: keys };
}

export function sort(host: Host, keys: ArrayBufferView, own: Members<"sort">, order?: Order) {
  if (typeof order === "function") {
    refuse("a sort takes options such as {descending: true}, and no comparison");
  }
  const defaults = { ...keysIn(host, keys, order), values: undefined, discardKeys: undefined };
  const members = host.read("sort", { ...defaults, ...own, ...NOT_OPTIONS }, order, ["offsets"]);
  const byOffsets = members.offsets !== undefined;
  if (byOffsets && !(members.offsets instanceof Uint32Array)) {
    refuse("offsets must be a Uint32Array");
  }
  return host.run("sort", { ...members, byOffsets });
}

/** The option `values` that suits an array of them. */
export function valuesOf(values: ArrayBufferView) {
  const width = ArrayBuffer.isView(values) && Reflect.get(values, "BYTES_PER_ELEMENT");
  if (width !== 4 && width !== 8) refuse("values must be a typed array of 32- or 64-bit numbers");
  return width === 4 ? "u32" : "u64";
}
