export type { Shaped } from "./axes.js";
export type {
  Layout,
  MonoidLayout,
  NumberArray,
  Scalar,
  ScalarType,
  TypedArray,
  Value,
} from "./elements.js";
export { type ErrorCode, PrefixaError } from "./error.js";
export type { Reduced, ReduceOptions, Scanned, ScanOptions } from "./folds.js";
export type { GatherOptions, ScatterOptions } from "./gather.js";
export type {
  GroupOffsetsOptions,
  GroupOptions,
  GroupReduced,
  GroupReduceOptions,
  RunOptions,
  Runs,
} from "./groups.js";
export type { Histogram, HistogramOptions } from "./histogram.js";
export { type Job, Status } from "./job.js";
export type { MapOptions, Mapped } from "./map.js";
export type { MergeOptions, Pairs, SearchOptions } from "./merge.js";
export { attach, type OpenOptions, open } from "./open.js";
export type { Plan } from "./plan.js";
export type { Prefixa } from "./prefixa.js";
export type * from "./primitives.js";
export type { Capabilities, DeviceOptions, Feature, Limits, Report } from "./report.js";
export type { ByKeyOptions, SegmentedOptions, SegmentedScanOptions } from "./segments.js";
export type { Flags, Selected, SelectOptions, UniqueOptions } from "./select.js";
export type { KthOptions, TopK, TopKOptions } from "./top.js";
export {
  CLOSE,
  type ClipOptions,
  type FoldUpOptions,
  LEAF,
  type Matched,
  type MatchOptions,
  OPEN,
  type ScanDownOptions,
  type TreeFolded,
} from "./trees.js";
