// The sort on typed arrays.
import { arrayLike, elementType } from "./elements.js";
import { refuse } from "./error.js";
import type { Host } from "./host.js";
import { type Known, readOptions } from "./options.js";
import type { Order, SortDesc } from "./primitives.js";

const ORDER: Known<Order> = { key: true, descending: true, beginBit: true, endBit: true };

function call<Result extends string>(
  host: Host,
  arrays: { in: ArrayBufferView; valuesIn?: ArrayBufferView },
  given: Order | undefined,
  values: Pick<SortDesc, "values" | "discardKeys">,
  results: Result[],
) {
  if (typeof given === "function")
    refuse("a sort takes options such as {descending: true}, and no comparison");
  const order = readOptions(given, ORDER);
  const desc = { ...order, ...values, key: elementType("key", arrays.in, order.key) };
  const countedBy = arrays.valuesIn ? ["in", "valuesIn"] : ["in"];
  return host.call({ primitive: "sort", desc, arrays, countedBy, results });
}

export async function sort<Keys extends ArrayBufferView>(host: Host, keys: Keys, order?: Order) {
  const { out } = await call(host, { in: keys }, order, {}, ["out"]);
  return arrayLike(keys, out);
}

export async function sortIndices(host: Host, keys: ArrayBufferView, order?: Order) {
  const desc = { values: "indices", discardKeys: true } as const;
  const { valuesOut } = await call(host, { in: keys }, order, desc, ["valuesOut"]);
  return new Uint32Array(valuesOut.buffer);
}

export async function sortPairs<Keys extends ArrayBufferView, Values extends ArrayBufferView>(
  host: Host,
  keys: Keys,
  values: Values,
  order?: Order,
) {
  const width = ArrayBuffer.isView(values) && Reflect.get(values, "BYTES_PER_ELEMENT");
  if (width !== 4 && width !== 8) refuse("values must be a typed array of 32- or 64-bit numbers");
  const desc = { values: width === 4 ? "u32" : "u64" } as const;
  const sorted = await call(host, { in: keys, valuesIn: values }, order, desc, [
    "out",
    "valuesOut",
  ]);
  return { keys: arrayLike(keys, sorted.out), values: arrayLike(values, sorted.valuesOut) };
}
