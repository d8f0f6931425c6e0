// Map on typed arrays.
import { checkScalars, decodeArray, elementType, type NumberArray } from "./elements.js";
import { refuse } from "./error.js";
import type { Converted, Counted, ScanOptions } from "./folds.js";
import type { Host } from "./host.js";
import type { OptionsOf } from "./primitives.js";

/** Give `wgsl`, or `outType` for a conversion. */
export type MapOptions = OptionsOf<"map"> & Pick<ScanOptions, "out">;

export type Mapped<Options> = Options extends { out: infer Out }
  ? Out
  : Converted<Options, NumberArray>;

export async function map(host: Host, input: Counted, given: MapOptions) {
  const members = host.read("map", { in: input }, given, ["out"]);
  const { wgsl, outType, out } = members;
  if (wgsl === undefined && outType === undefined) refuse("give wgsl, or outType for a conversion");
  const array = members.in as ArrayBufferView;
  if (wgsl === undefined) members.inType = elementType("inType", array, members.inType);
  const layout = host.layout(members, true);
  checkScalars("the input", array, layout.in);
  checkScalars("out", out, layout.out);
  const { out: bytes } = await host.run("map", members);
  // There are no bytes if `finish` gives nothing.
  return out ?? (bytes && decodeArray(layout.out, bytes));
}
