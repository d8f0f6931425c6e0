// Names for the types of options and buffers. The build writes declarations.ts from the C.
import type { Primitives } from "./declarations.js";
import type { Known } from "./options.js";

export type { Primitives };

/** A whole buffer, or some of its bytes. */
export type BufferRange = GPUBuffer | GPUBufferBinding;

type Desc<Name extends keyof Primitives> = Primitives[Name]["desc"];
type Buffers<Name extends keyof Primitives> = Primitives[Name]["buffers"];

type Setting<Given, Option> = Option extends keyof Given ? Given[Option] : undefined;

type Needed<Need, Given> = Need extends [infer Role extends string, infer Option, infer Unless]
  ? [Setting<Given, Option> & Unless] extends [never]
    ? Role
    : never
  : never;

/** What `bind` takes for this description. An option whose type leaves it open requires nothing. */
export type BuffersFor<Name extends keyof Primitives, Given> = Buffers<Name> &
  Record<Needed<Primitives[Name]["needs"], Given>, BufferRange>;

export interface Resources {
  /** The bytes of your WGSL's `var<uniform>`. */
  params?: ArrayBufferView;
  /** The bytes of its `var<storage>`s, in the order of their declaration. */
  extra?: readonly ArrayBufferView[];
}

/** What a call on typed arrays takes: the primitive's options, but for those that it sets itself. */
export type OptionsOf<Name extends keyof Primitives, Own extends string = never> = Omit<
  Primitives[Name]["options"],
  Own
> &
  ("wgsl" extends keyof Primitives[Name]["options"] ? Resources : unknown);

export type Monoid = Pick<Desc<"scan">, "type" | "op" | "wgsl" | "inType" | "outType">;
export type Op = NonNullable<Monoid["op"]>;
export type ArgOp = Extract<Op, `arg${string}`>;
export type Fold = Monoid & Pick<Desc<"scan">, "initial">;
export type PlanDesc = Pick<Desc<"map">, "capacity" | "anyOffset" | "sharedBuffer">;

/** @internal */
export const MONOID: Known<Monoid> = {
  type: true,
  op: true,
  wgsl: true,
  inType: true,
  outType: true,
};

/** Floats are sorted as bits: -0 ties with +0, and NaNs tie with each other above infinity. */
export type Order = OptionsOf<"sort", "values" | "valueBytes" | "discardKeys" | "byOffsets"> & {
  /** Sorts each segment alone. Indices then count from its start. */
  offsets?: Uint32Array;
};

/** A whole WGSL module of your own, whose `main` may use `in` (read) at binding 0 and `out`
 * (read_write) at binding 1 of group 0. A job's count is its number of workgroups. */
export type ShaderDesc = Required<Desc<"shader">>;

export interface CollectivesDesc extends Omit<Monoid, "inType" | "outType"> {
  workgroupSize: number;
  /** Starts every name in the source. Default: "pfx_". */
  prefix?: string;
}

export interface CommonBuffers {
  /** A u32: the count, clamped to the one given when recording. */
  countIn?: BufferRange;
  /** A u32 that receives the bits of `Status`, or 0. */
  status?: BufferRange;
  /** `plan.scratchBytes` of anything. Default: the job's own. */
  scratch?: BufferRange;
  /** The `var<uniform>` of your WGSL, or its bytes, which binding copies. */
  params?: BufferRange | ArrayBufferView;
  /** The `var<storage>`s of your WGSL, in the order of their declaration. */
  extra?: readonly BufferRange[];
  /** The index of the first element, for `lift`, `finish`, "argmin" and "argmax". */
  firstIndex?: number;
  /** With `dispatchOut`: the results that one of your workgroups takes. */
  dispatchSize?: number;
}

export type ReduceDesc = Desc<"reduce">;
export type ScanDesc = Desc<"scan">;
export type MapDesc = Desc<"map">;
export type SortDesc = Desc<"sort">;
export type SelectDesc = Desc<"select">;
export type UniqueDesc = Desc<"unique">;
export type SegmentedDesc = Desc<"segmented_reduce">;
export type SegmentedScanDesc = Desc<"segmented_scan">;
export type TreeDesc = Desc<"match">;
export type ScanDownDesc = Desc<"scan_down">;
export type ClipDesc = Desc<"clip">;
export type FoldBuffers = Buffers<"scan">;
export type SortBuffers = Buffers<"sort">;
export type SelectBuffers = Buffers<"select">;
export type UniqueBuffers = Buffers<"unique">;
export type SegmentedBuffers = Buffers<"segmented_scan">;
export type SegmentedReduceBuffers = Buffers<"segmented_reduce">;
export type MatchBuffers = Buffers<"match">;
export type ScanDownBuffers = Buffers<"scan_down">;
export type TreeBuffers = Omit<MatchBuffers, "depths" | "closes">;
