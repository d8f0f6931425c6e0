// What gather and scatter on typed arrays share.
import { elementType, typeOf } from "./elements.js";
import { refuse } from "./error.js";
import type { OptionsOf } from "./primitives.js";
import { checkElementBytes } from "./select.js";

export type GatherOptions = OptionsOf<"gather", "type">;
export type ScatterOptions = OptionsOf<"scatter", "type">;

export function moved(input: ArrayBufferView, indices: Uint32Array, options?: GatherOptions) {
  if (typeOf(indices) !== "u32") refuse("indices must be a Uint32Array");
  const elementBytes = checkElementBytes(input, options?.elementBytes);
  return {
    in: input,
    indices,
    type: elementBytes ? undefined : elementType("elementBytes", input),
  };
}
