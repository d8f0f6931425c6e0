// How the calls on typed arrays tell where segments start.
import { elementType, type ScalarType, typeOf } from "./elements.js";
import { refuse } from "./error.js";
import { fold } from "./folds.js";
import type { Host, Members } from "./host.js";
import type { OptionsOf } from "./primitives.js";
import { areBytes, type Flags } from "./select.js";

type Rows = "rowLength" | "inStride" | "outStride";

/** In a plan, rows need their length. */
export type Divided =
  { by: "rows"; rowLength: number } | { by?: "offsets" | "flags" | "keys" | undefined };

export type ByKeyOptions = Omit<SegmentedOptions, "offsets" | "flags" | "keys" | Rows>;

export type SegmentedOptions = Omit<SegmentedScanOptions, "exclusive">;

/** Give one of `offsets`, `flags`, `keys` and `rowLength`. */
export interface SegmentedScanOptions extends OptionsOf<"segmented_scan", "by" | "byteFlags"> {
  /** Segment i is from `offsets[i]` up to `offsets[i + 1]`. */
  offsets?: Uint32Array;
  /** Set where a segment starts. */
  flags?: Flags;
  /** Each run of equal keys is a segment. */
  keys?: ArrayBufferView;
}

/** `own` has the input. If it has `keysIn` too, the caller has no other way to choose. */
export function foldSegments(
  host: Host,
  primitive: "segmented_reduce" | "segmented_scan",
  own: Members<"segmented_reduce">,
  given: SegmentedScanOptions | undefined,
) {
  const ways = "keysIn" in own ? [] : (["offsets", "flags", "keys"] as const);
  const fixed = { ...own, by: undefined, byteFlags: undefined };
  const { keys = own.keysIn as ArrayBufferView, ...members } = host.read(
    primitive,
    fixed,
    given,
    ways,
  );
  const { offsets, flags, rowLength: rows, key } = members;
  const chosen = Object.entries({ offsets, flags, keys, rows }).filter(
    ([, way]) => way !== undefined,
  );
  const [by, other] = chosen.map(([way]) => way);
  if (!by || other) refuse("give one of offsets, flags, keys and rowLength");
  if (offsets !== undefined && typeOf(offsets) !== "u32") refuse("offsets must be a Uint32Array");
  return fold(host, primitive as "segmented_reduce", {
    ...members,
    by,
    byteFlags: flags !== undefined && areBytes(flags),
    keysIn: keys,
    key: keys === undefined ? key : elementType("key", keys, key as ScalarType),
  });
}
