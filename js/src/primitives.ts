// The types of each primitive's options and buffers. At run time, the planner knows them.
import type { ScalarType, Value } from "./elements.js";
import type { Known } from "./options.js";

export type ArgOp = "argmin" | "argmax";
export type Op = "add" | "mul" | "min" | "max" | "and" | "or" | "xor" | ArgOp;

export interface Monoid {
  /** Default: "u32". */
  type?: ScalarType;
  /** Default: "add". */
  op?: Op;
  /** Your own monoid, in place of `type` and `op`. */
  wgsl?: string;
}

/** @internal */
export const MONOID: Known<Monoid> = { type: true, op: true, wgsl: true };

export interface PlanDesc {
  /** The largest count. */
  capacity: number;
  /** Arrays may start at any multiple of 4 bytes. */
  anyOffset?: boolean;
  /** Inputs may lie in a buffer that the job also writes. */
  sharedBuffer?: boolean;
}

export interface Fold extends Monoid {
  /** One `T` that goes before the first element. */
  initial?: Value;
}

export interface ReduceDesc extends Fold, PlanDesc {}

export interface ScanDesc extends Fold, PlanDesc {
  /** Leave element i out of result i. */
  exclusive?: boolean;
  /** `out` may be the same range as `in`. */
  inPlace?: boolean;
}

/** Floats are sorted as bits: -0 ties with +0, and NaNs tie with each other above infinity. */
export interface Order {
  /** Default: "u32", or the type of a typed array. */
  key?: ScalarType;
  descending?: boolean;
  /** Look only at the bits from `beginBit` up to `endBit`, which is faster. */
  beginBit?: number;
  endBit?: number;
}

export interface SortDesc extends Order, PlanDesc {
  /** What goes with each key to `valuesOut`: 32 or 64 bits of `valuesIn`, or its index. */
  values?: "none" | "u32" | "u64" | "indices";
  /** Only the values are wanted. There is no `out`. */
  discardKeys?: boolean;
  /** With `discardKeys`: the job may overwrite `in`, to need less scratch. */
  lendInput?: boolean;
  /** The outputs may be the same ranges as the inputs. */
  inPlace?: boolean;
}

/** A whole WGSL module of your own, whose `main` may use `in` (read) at binding 0 and `out`
 * (read_write) at binding 1 of group 0. A job's count is its number of workgroups. */
export interface ShaderDesc {
  wgsl: string;
  workgroupSize: number;
}

export interface CollectivesDesc extends Monoid {
  workgroupSize: number;
  /** Starts every name in the source. Default: "pfx_". */
  prefix?: string;
}

/** A whole buffer, or some of its bytes. */
export type BufferRange = GPUBuffer | GPUBufferBinding;

export interface CommonBuffers {
  /** A u32: the count, clamped to the one given when recording. */
  countIn?: BufferRange;
  /** A u32 that receives the bits of `Status`, or 0. */
  status?: BufferRange;
  /** `plan.scratchBytes` of anything. Default: the job's own. */
  scratch?: BufferRange;
  /** The `var<uniform>` of your WGSL. */
  params?: BufferRange;
  /** The `var<storage>`s of your WGSL, in the order of their declaration. */
  extra?: readonly BufferRange[];
  /** The index of the first element, for `lift`, `finish`, "argmin" and "argmax". */
  firstIndex?: number;
}

export interface FoldBuffers extends CommonBuffers {
  in: BufferRange;
  out: BufferRange;
  /** One `T`, in place of the plan's `initial`. */
  initial?: BufferRange;
  /** Receives one `T`: the fold of the initial value and all elements. */
  total?: BufferRange;
}

export interface SortBuffers extends CommonBuffers {
  in: BufferRange;
  out?: BufferRange;
  valuesIn?: BufferRange;
  valuesOut?: BufferRange;
}

export interface TreeDesc extends PlanDesc {
  /** May have `fn classify(event: E, index: u32) -> u32`. */
  wgsl?: string;
  /** Events are bytes, not u32s. */
  byteEvents?: boolean;
}

export interface ScanDownDesc extends Fold, TreeDesc {
  /** Each event gets the value in force before it. */
  exclusive?: boolean;
}

export interface ClipDesc extends TreeDesc {
  type: "f32" | "i32";
  /** The box in force at the root. */
  initial?: Value;
}

export interface TreeBuffers extends CommonBuffers {
  events: BufferRange;
  out: BufferRange;
  /** Receives two u32s: the counts of unmatched opens and closes. */
  unmatched?: BufferRange;
}

export interface MatchBuffers extends TreeBuffers {
  depths?: BufferRange;
  closes?: BufferRange;
}

export type ScanDownBuffers = TreeBuffers & Pick<FoldBuffers, "in" | "initial">;

export interface SelectDesc extends PlanDesc {
  /** Declares `fn keep(x: In, index: u32) -> bool`. Without it, `flags` decide. */
  wgsl?: string;
  /** Of the elements that go with flags. Default: "u32". */
  type?: ScalarType;
  /** In place of `type`: a multiple of 4. */
  elementBytes?: number;
  /** Flags are bytes, not u32s. */
  byteFlags?: boolean;
  /** Give u32 indices in place of elements. */
  indices?: boolean;
  /** Write the other elements to `rejected`. */
  partition?: boolean;
}

/** Outputs have room for every element. */
export interface SelectBuffers extends CommonBuffers {
  in?: BufferRange;
  flags?: BufferRange;
  out: BufferRange;
  rejected?: BufferRange;
  /** A u32 that receives the number of results. */
  countOut: BufferRange;
}

export interface UniqueDesc extends PlanDesc {
  /** Default: "u32", or the type of a typed array. */
  type?: ScalarType;
}

export interface UniqueBuffers extends Omit<SelectBuffers, "flags" | "rejected"> {
  in: BufferRange;
  /** Receives a u32 for each run. */
  lengths?: BufferRange;
}

export interface SegmentedDesc extends Monoid, PlanDesc {
  /** Default: "offsets". */
  by?: "offsets" | "flags" | "keys" | "rows";
  /** The most segments in `offsets`. Default: `capacity`. */
  segmentCapacity?: number;
  /** Flags are bytes, not u32s. */
  byteFlags?: boolean;
  /** Default: "u32", or the type of a typed array. */
  key?: ScalarType;
  rowLength?: number;
  /** Elements from row to row. Default: no gaps. */
  inStride?: number;
  outStride?: number;
}

export type SegmentedScanDesc = SegmentedDesc & Pick<ScanDesc, "exclusive" | "inPlace">;

export interface SegmentedBuffers extends CommonBuffers {
  in: BufferRange;
  out: BufferRange;
  /** u32s. Its size sets the number of segments: one less. */
  offsets?: BufferRange;
  /** A u32: the number of segments, clamped to that of `offsets`. */
  segmentsIn?: BufferRange;
  flags?: BufferRange;
  keysIn?: BufferRange;
}

export interface SegmentedReduceBuffers extends SegmentedBuffers {
  /** Receives the first key of each run. */
  keysOut?: BufferRange;
  /** A u32 that receives the number of segments. Flags and keys need it. */
  countOut?: BufferRange;
}

export interface Primitives {
  reduce: { desc: ReduceDesc; buffers: FoldBuffers };
  scan: { desc: ScanDesc; buffers: FoldBuffers };
  sort: { desc: SortDesc; buffers: SortBuffers };
  select: { desc: SelectDesc; buffers: SelectBuffers };
  unique: { desc: UniqueDesc; buffers: UniqueBuffers };
  segmented_reduce: { desc: SegmentedDesc; buffers: SegmentedReduceBuffers };
  segmented_scan: { desc: SegmentedScanDesc; buffers: SegmentedBuffers };
  match: { desc: TreeDesc; buffers: MatchBuffers };
  scan_down: { desc: ScanDownDesc; buffers: ScanDownBuffers };
  clip: { desc: ClipDesc; buffers: ScanDownBuffers };
  fold_up: { desc: Monoid & TreeDesc; buffers: TreeBuffers & { in: BufferRange } };
  shader: { desc: ShaderDesc; buffers: { in?: BufferRange; out: BufferRange } };
}
