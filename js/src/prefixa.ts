import type { Context } from "./context.js";
import { arrayLike, bytesOf, type MonoidLayout, type TypedArray, typeOf } from "./elements.js";
import { PrefixaError, refuse, wholeNumber } from "./error.js";
import {
  type Counted,
  fold,
  type Reduced,
  type ReduceOptions,
  type Scanned,
  type ScanOptions,
} from "./folds.js";
import { type GatherOptions, moved, type ScatterOptions } from "./gather.js";
import { requireUsage, resolveRange, Usage } from "./gpu.js";
import {
  type GroupOffsetsOptions,
  type GroupOptions,
  type GroupReduced,
  type GroupReduceOptions,
  group,
  groupReduce,
  type RunOptions,
  type Runs,
  runs,
  words,
} from "./groups.js";
import { type Histogram, type HistogramOptions, histogram } from "./histogram.js";
import { Host, NEW } from "./host.js";
import { Job } from "./job.js";
import { type MapOptions, type Mapped, map } from "./map.js";
import {
  checkAlike,
  type MergeOptions,
  merge,
  mergePairs,
  type Pairs,
  type SearchOptions,
  twoArrays,
} from "./merge.js";
import { type Only, readList, readOptions } from "./options.js";
import { Plan } from "./plan.js";
import {
  type BufferRange,
  type BuffersFor,
  type CollectivesDesc,
  MONOID,
  type Monoid,
  type Order,
  type Primitives,
} from "./primitives.js";
import type { Report } from "./report.js";
import {
  type ByKeyOptions,
  foldSegments,
  type SegmentedOptions,
  type SegmentedScanOptions,
} from "./segments.js";
import { type Selected, type SelectOptions, select, type UniqueOptions } from "./select.js";
import { sort, valuesOf } from "./sort.js";
import { type KthOptions, kth, type TopKOptions, topK } from "./top.js";
import {
  type ClipOptions,
  clip,
  type FoldUpOptions,
  foldTree,
  type Matched,
  type MatchOptions,
  match,
  type ScanDownOptions,
  type TreeFolded,
} from "./trees.js";

/** The primitives on one device. Get one from `open` or `attach`. */
export class Prefixa {
  readonly device: GPUDevice;
  readonly report: Report;
  /** @internal */ readonly context: Context;
  /** @internal */ host: Host;
  readonly #owned: object | undefined;

  /** @internal `owned` is what must stay reachable for a device that Prefixa opened. */
  constructor(context: Context, report: Report, owned?: object) {
    this.device = context.gpu.device;
    this.report = report;
    this.context = context;
    this.host = new Host(context);
    this.#owned = owned;
  }

  /** The fold of the array, or of each line along an axis. Leave the arrays alone until the promise settles. */
  async reduce<Input extends Counted, const Options extends ReduceOptions = ReduceOptions>(
    input: Input,
    options?: Only<Options, ReduceOptions>,
  ) {
    const members = this.host.read<"reduce", ReduceOptions>("reduce", { in: input }, options, [
      "total",
    ]);
    return (await fold(this.host, "reduce", members)).reduced() as Reduced<Input, Options>;
  }

  /** Element i of the result is the fold of the array up to i. */
  async scan<Input extends Counted, const Options extends ScanOptions = ScanOptions>(
    input: Input,
    options?: Only<Options, ScanOptions>,
  ) {
    const members = this.host.read<"scan", ScanOptions>("scan", { in: input }, options, [
      "total",
      "out",
    ]);
    return (await fold(this.host, "scan", members)).scanned() as Scanned<Input, Options>;
  }

  /** Each element through your `lift` and `finish`, or converted to `outType`. */
  map<const Options extends MapOptions>(input: Counted, options: Only<Options, MapOptions>) {
    return map(this.host, input, options) as Promise<Mapped<Options>>;
  }

  /** A sorted copy of the keys. Every sort is stable, in both directions. */
  async sort<Keys extends ArrayBufferView>(keys: Keys, order?: Order): Promise<Keys> {
    return arrayLike(keys, (await sort(this.host, keys, {}, order)).out);
  }

  /** Copies of the keys and of their 32- or 64-bit values, in the order of the keys. */
  async sortPairs<Keys extends ArrayBufferView, Values extends ArrayBufferView>(
    keys: Keys,
    values: Values,
    order?: Order,
  ): Promise<{ keys: Keys; values: Values }> {
    const own = { valuesIn: values, values: valuesOf(values) };
    const { out, valuesOut } = await sort(this.host, keys, own, order);
    return { keys: arrayLike(keys, out), values: arrayLike(values, valuesOut) };
  }

  /** The indices of the keys, in the order of the keys. */
  async sortIndices(keys: ArrayBufferView, order?: Order): Promise<Uint32Array> {
    const { valuesOut } = await sort(
      this.host,
      keys,
      { values: "indices", discardKeys: true },
      order,
    );
    return new Uint32Array(valuesOut.buffer);
  }

  /** Two sorted arrays as one. On a tie, the key of `first` goes first. */
  async merge<Keys extends ArrayBufferView>(first: Keys, second: Keys, order?: MergeOptions) {
    return arrayLike(first, (await merge(this.host, first, second, {}, order)).out);
  }

  /** What `merge` gives, and the values that go with those keys. */
  async mergePairs<Keys extends ArrayBufferView, Values extends ArrayBufferView>(
    first: Pairs<Keys, Values>,
    second: Pairs<Keys, Values>,
    order?: MergeOptions,
  ): Promise<Pairs<Keys, Values>> {
    const { out, valuesOut } = await mergePairs(this.host, first, second, order);
    return { keys: arrayLike(first.keys, out), values: arrayLike(first.values, valuesOut) };
  }

  /** For each value, how many keys of `sorted` go before it. */
  async search<Keys extends ArrayBufferView>(sorted: Keys, values: Keys, options?: SearchOptions) {
    const own = twoArrays(this.host, values, sorted, options);
    return new Uint32Array((await this.host.call("search", own, options)).out.buffer);
  }

  /** How many elements fall in each bin, and how many in none. */
  histogram<const Options extends HistogramOptions>(
    input: ArrayBufferView,
    options: Only<Options, HistogramOptions>,
  ) {
    return histogram(this.host, input, options) as Promise<Histogram<Options>>;
  }

  /** The element of `table` at each index. */
  async gather<Table extends ArrayBufferView>(
    table: Table,
    indices: Uint32Array,
    options?: GatherOptions,
  ): Promise<Table> {
    const { out } = await this.host.call("gather", moved(table, indices, options), options);
    return arrayLike(table, out);
  }

  /** Writes each value to `table` at its index, and gives `table`. Of equal indices the last wins. */
  async scatter<Table extends ArrayBufferView>(
    table: Table,
    indices: Uint32Array,
    values: Table,
    options?: ScatterOptions,
  ): Promise<Table> {
    checkAlike("the table and the values", table, values);
    await this.host.call("scatter", { ...moved(values, indices, options), out: table }, options);
    return table;
  }

  /** Owner i has `counts[i]` outputs. Gives each one's owner, and its place among the owner's. */
  async expand(counts: Uint32Array): Promise<Record<"owners" | "ranks", Uint32Array>> {
    bytesOf("counts", counts);
    if (typeOf(counts) !== "u32") refuse("counts must be a Uint32Array");
    const outCapacity = counts.reduce((sum, count) => sum + count, 0);
    const own = { in: counts, outCapacity, ranks: true };
    const { out, ranksOut } = await this.host.run("expand", own);
    return { owners: new Uint32Array(out.buffer), ranks: new Uint32Array(ranksOut.buffer) };
  }

  /** The `k` largest keys, or smallest, and their indices, the best first. */
  topK<Keys extends ArrayBufferView>(keys: Keys, k: number, options?: TopKOptions) {
    return topK(this.host, keys, k, options);
  }

  /** The key that a sort would put at the index `k`, if there is one, and its own index. */
  kth<Keys extends TypedArray>(keys: Keys, k: number, options?: KthOptions) {
    return kth(this.host, keys, k, options);
  }

  /** The elements that a predicate or flags keep, or their indices, in order. */
  select<Input extends ArrayBufferView, const Options extends SelectOptions>(
    input: Input,
    options: Only<Options, SelectOptions>,
  ) {
    return select(this.host, input, options, false) as Promise<Selected<Input, Options>>;
  }

  /** What `select` gives, and what it leaves out, also in order. */
  partition<Input extends ArrayBufferView, const Options extends SelectOptions>(
    input: Input,
    options: Only<Options, SelectOptions>,
  ) {
    const sides = select(this.host, input, options, true);
    return sides as Promise<Record<"kept" | "rejected", Selected<Input, Options>>>;
  }

  /** The first element of each run of equal ones. -0 equals +0, and all NaNs are equal. */
  async unique<Input extends ArrayBufferView>(
    input: Input,
    options?: UniqueOptions,
  ): Promise<Input> {
    const own = { in: input, type: input, firsts: false, inverse: false };
    const { out } = await this.host.call("unique", own, options);
    return arrayLike(input, out);
  }

  /** What `unique` gives, and the length of each run. */
  runLengths<Input extends ArrayBufferView, const Options extends RunOptions = RunOptions>(
    input: Input,
    options?: Only<Options, RunOptions>,
  ) {
    return runs(this.host, input, options, false) as Promise<Runs<Input, Options>>;
  }

  /** Each distinct element once, in rising order, and as `lengths` how often it occurs. */
  distinct<Input extends ArrayBufferView, const Options extends RunOptions = RunOptions>(
    input: Input,
    options?: Only<Options, RunOptions>,
  ) {
    return runs(this.host, input, options, true) as Promise<Runs<Input, Options>>;
  }

  /** The indices of the keys, group after group, and the offset of each group among those. */
  group(keys: ArrayBufferView, options: GroupOptions) {
    return group(this.host, keys, options);
  }

  /** Where each group starts in keys that are sorted by group, and where the last one ends. */
  async groupOffsets(keys: ArrayBufferView, options: GroupOffsetsOptions): Promise<Uint32Array> {
    const own = { in: keys, key: keys };
    return words((await this.host.call("group_offsets", own, options)).offsetsOut);
  }

  /** The fold of the values that share each key: by rising key, or for each of `groups`. */
  groupReduce<
    Keys extends ArrayBufferView,
    Input extends ArrayBufferView,
    const Options extends GroupReduceOptions = GroupReduceOptions,
  >(keys: Keys, values: Input, options?: Only<Options, GroupReduceOptions>) {
    const results = groupReduce(this.host, keys, values, options);
    return results as Promise<GroupReduced<Keys, Input, Options>>;
  }

  /** The fold of each segment. An empty one gives the identity. */
  async segmentedReduce<Input extends ArrayBufferView, const Options extends SegmentedOptions>(
    input: Input,
    options: Only<Options, SegmentedOptions>,
  ) {
    const own = { in: input, exclusive: undefined };
    const { scanned } = await foldSegments(this.host, "segmented_reduce", own, options);
    return scanned() as Scanned<Input, Options>;
  }

  /** A scan that starts afresh in each segment. */
  async segmentedScan<Input extends ArrayBufferView, const Options extends SegmentedScanOptions>(
    input: Input,
    options: Only<Options, SegmentedScanOptions>,
  ) {
    const { scanned } = await foldSegments(this.host, "segmented_scan", { in: input }, options);
    return scanned() as Scanned<Input, Options>;
  }

  /** The first key of each run of equal keys, and the fold of the run's values. */
  async reduceByKey<
    Keys extends ArrayBufferView,
    Input extends ArrayBufferView,
    const Options extends ByKeyOptions = ByKeyOptions,
  >(keys: Keys, values: Input, options?: Only<Options, ByKeyOptions>) {
    bytesOf("keys", keys);
    const own = { in: values, keysIn: keys, keysOut: NEW, exclusive: undefined };
    const { results, scanned } = await foldSegments(this.host, "segmented_reduce", own, options);
    return { keys: arrayLike(keys, results.keysOut), values: scanned() as Scanned<Input, Options> };
  }

  /** The tree that a stream of OPEN, CLOSE and LEAF events describes. */
  match<const Options extends MatchOptions = MatchOptions>(
    events: ArrayBufferView,
    options?: Only<Options, MatchOptions>,
  ) {
    return match(this.host, events, options) as Promise<Matched<Options>>;
  }

  /** For each event, the fold of the payloads from the root to it. */
  scanDown<Input extends ArrayBufferView, const Options extends ScanDownOptions = ScanDownOptions>(
    events: ArrayBufferView,
    payloads: Input,
    options?: Only<Options, ScanDownOptions>,
  ) {
    const results = foldTree(this.host, "scan_down", events, payloads, options);
    return results as Promise<TreeFolded<Input, Options>>;
  }

  /** For each open, the fold of the payloads from it to its close. */
  foldUp<Input extends ArrayBufferView, const Options extends FoldUpOptions = FoldUpOptions>(
    events: ArrayBufferView,
    payloads: Input,
    options?: Only<Options, FoldUpOptions>,
  ) {
    const results = foldTree(this.host, "fold_up", events, payloads, options);
    return results as Promise<TreeFolded<Input, Options>>;
  }

  /** The clip box in force at each event. A box is x0, y0, x1, y1. */
  clip<Boxes extends Float32Array | Int32Array>(
    events: ArrayBufferView,
    boxes: Boxes,
    options?: ClipOptions<Boxes>,
  ) {
    return clip(this.host, events, boxes, options) as Promise<Boxes>;
  }

  /** Compiles in the background. Another capacity for the same description compiles nothing. */
  async plan<
    Name extends keyof Primitives,
    const Desc extends Primitives[Name]["desc"] = Primitives[Name]["desc"],
  >(
    primitive: Name,
    desc: Only<Desc, Primitives[Name]["desc"]>,
  ): Promise<Plan<BuffersFor<Name, Desc>>> {
    const plan = new Plan(this.context, primitive, desc);
    try {
      await plan.ready;
    } catch (error) {
      plan.destroy();
      throw error;
    }
    return plan;
  }

  /** Gives a plan that can be bound and recorded at once. What only WebGPU's compiler can find
   * comes later: `plan.ready` rejects, and from then on the plan and its jobs throw. */
  planSync<
    Name extends keyof Primitives,
    const Desc extends Primitives[Name]["desc"] = Primitives[Name]["desc"],
  >(primitive: Name, desc: Only<Desc, Primitives[Name]["desc"]>): Plan<BuffersFor<Name, Desc>> {
    const plan = new Plan(this.context, primitive, desc);
    for (const pipeline of plan.pipelines) pipeline.compileSync();
    plan.ready.catch(() => {});
    return plan;
  }

  /** Runs jobs in order, in one submission, and waits. Each sees what those before it wrote. Give
   * `[job, count]` for another count than the job's default. */
  async run(steps: readonly (Job | readonly [job: Job, count: number])[]): Promise<void> {
    const pairs = Array.from(
      readList("the jobs", steps ?? null),
      (step): [Job, number | undefined] => {
        const [job, count] = Array.isArray(step) ? step : [step];
        return job instanceof Job ? [job, count] : refuse("run takes jobs, or [job, count] pairs");
      },
    );
    await Job.runAll(this.context, pairs);
  }

  /** WGSL for subgroup and workgroup reduce and scan, to go at the top of your own shader. */
  collectives(desc: CollectivesDesc): string {
    return this.context.planner.collectives(this.context.core.target, desc);
  }

  /** Where the scalars of a monoid's elements lie in memory. */
  layout(monoid: Monoid): MonoidLayout {
    return this.context.planner.layout(readOptions(monoid, MONOID));
  }

  /** A buffer that suits every role, of so many zero bytes or with these contents. */
  createBuffer(source: number | ArrayBufferView, moreUsage = 0): GPUBuffer {
    const { gpu } = this.context;
    gpu.checkAlive();
    const contents = typeof source === "number" ? undefined : bytesOf("the contents", source);
    const bytes = contents?.length ?? wholeNumber("the size", source);
    const most = this.device.limits.maxBufferSize;
    if (bytes > most) {
      throw new PrefixaError("limit", `a buffer here holds at most ${most} bytes, not ${bytes}`);
    }
    const usage =
      Usage.STORAGE |
      Usage.UNIFORM |
      Usage.COPY_SRC |
      wholeNumber("the usage", moreUsage, 2 ** 31 - 1);
    return gpu.createBuffer("buffer", bytes, usage, contents);
  }

  /** The bytes of a range, after all that has been submitted. */
  async read(range: BufferRange): Promise<ArrayBuffer> {
    const { buffer, offset, size } = resolveRange("the range", range);
    requireUsage("reading", buffer, "COPY_SRC");
    const bytes = new Uint8Array(size);
    await this.context.gpu.read(buffer, offset, bytes);
    return bytes.buffer;
  }

  /** @internal For the cases of check/, which each have their own tuning. */
  retune(tuning: string): void {
    this.context.retarget({ tuning });
    this.host = new Host(this.context);
  }

  /** Also destroys the device if `open` made it. */
  destroy(): void {
    this.context.destroy();
    if (this.#owned) this.device.destroy();
  }
}
