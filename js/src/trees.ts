// Match, scan down, fold up and clip boxes on typed arrays.
import {
  boxLayout,
  checkScalars,
  decodeArray,
  encodeValue,
  type Layout,
  typeOf,
  WORDS,
} from "./elements.js";
import { refuse } from "./error.js";
import {
  checkedLayout,
  decodeScanned,
  RESOURCES,
  type Scanned,
  type ScanOptions,
  withType,
} from "./folds.js";
import type { Host } from "./host.js";
import { type Known, readFlag, readOptions } from "./options.js";
import { type ArgOp, MONOID } from "./primitives.js";

/** What an event is, as stored or as `classify` returns it. Any other value is a leaf too. */
export const [LEAF, OPEN, CLOSE] = [0, 1, 2] as const;

interface Resources extends Pick<ScanOptions, "params" | "extra"> {
  /** Has `fn classify(event: E, index: u32) -> u32`. */
  wgsl?: string;
}

export interface MatchOptions extends Resources {
  /** Also find how many nodes lie around each event. */
  depths?: boolean;
  /** Also find each open's close. */
  closes?: boolean;
}

export type Matched<Options> = {
  /** The innermost open before each event that is not yet closed, or -1. */
  parents: Int32Array;
  unmatched: { opens: number; closes: number };
} & (Options extends { depths: true } ? { depths: Uint32Array } : { depths?: Uint32Array }) &
  (Options extends { closes: true } ? { closes: Int32Array } : { closes?: Int32Array });

export interface ScanDownOptions extends Omit<ScanOptions, "total"> {
  /** Receives the counts of unmatched opens and closes. */
  unmatched?: Uint32Array;
}

/** Only its text tells whether `wgsl` takes the place of `op`, or just classifies. */
export type TreeFolded<Input, Options> = Options extends { wgsl: string; op: ArgOp }
  ? Scanned<Input, Options> | Scanned<Input, Omit<Options, "wgsl">>
  : Scanned<Input, Options>;

export type FoldUpOptions = Omit<ScanDownOptions, "initial" | "exclusive">;

export interface ClipOptions<Boxes = Float32Array | Int32Array>
  extends Resources,
    Pick<ScanDownOptions, "initial" | "unmatched"> {
  /** Receives the boxes and is returned, in place of a new array. It may be the input. */
  out?: Boxes;
}

const MATCH: Known<MatchOptions> = { ...RESOURCES, wgsl: true, depths: true, closes: true };
const FOLD_UP: Known<FoldUpOptions> = { ...MONOID, ...RESOURCES, out: true, unmatched: true };
const SCAN_DOWN: Known<ScanDownOptions> = { ...FOLD_UP, initial: true, exclusive: true };
const CLIP: Known<ClipOptions> = {
  ...RESOURCES,
  wgsl: true,
  initial: true,
  out: true,
  unmatched: true,
};

/** Arrays of bytes hold an event in each. Any other holds u32s, or what `classify` takes. */
function describeEvents(host: Host, events: ArrayBufferView, wgsl: string | undefined) {
  const byteEvents = (events as Uint8Array | undefined)?.BYTES_PER_ELEMENT === 1;
  if (byteEvents) return { byteEvents };
  const classified = host.declared({ wgsl }).events;
  checkScalars("events", events, classified);
  if (!classified && typeOf(events) !== "u32" && typeOf(events) !== "i32") {
    refuse("events must be a Uint8Array or a Uint32Array, unless wgsl classifies them");
  }
  return { byteEvents };
}

export async function match(host: Host, events: ArrayBufferView, options?: MatchOptions) {
  const { depths, closes, params, extra, ...desc } = readOptions(options, MATCH);
  const wanted = Object.entries({ depths, closes }).filter(([name, flag]) => readFlag(name, flag));
  const results = await host.call({
    primitive: "match",
    desc: { ...desc, ...describeEvents(host, events, desc.wgsl) },
    arrays: { events, params, extra },
    countedBy: ["events"],
    results: ["out", "unmatched", ...wanted.map(([role]) => role)],
  });
  const bufferOf = (role: string) => (results[role] as Uint8Array).buffer;
  const unmatched = new Uint32Array(bufferOf("unmatched"));
  return {
    parents: new Int32Array(bufferOf("out")),
    ...(depths && { depths: new Uint32Array(bufferOf("depths")) }),
    ...(closes && { closes: new Int32Array(bufferOf("closes")) }),
    unmatched: { opens: unmatched[0], closes: unmatched[1] },
  };
}

async function foldPayloads(
  host: Host,
  primitive: string,
  [events, payloads]: [ArrayBufferView, ArrayBufferView],
  { initial, params, extra, unmatched, out, ...desc }: ScanDownOptions,
  value: Layout,
) {
  checkScalars("unmatched", unmatched, WORDS);
  // Through a buffer, so that one plan serves every initial value.
  const root = initial === undefined ? undefined : encodeValue("initial", value, initial);
  const results = await host.call({
    primitive,
    desc: { ...desc, ...describeEvents(host, events, desc.wgsl) },
    arrays: { events, in: payloads, initial: root, params, extra, unmatched, out },
    countedBy: ["events", "in"],
    results: ["out"],
  });
  return results.out;
}

export async function foldTree(
  host: Host,
  primitive: "scan_down" | "fold_up",
  events: ArrayBufferView,
  payloads: ArrayBufferView,
  given?: ScanDownOptions,
) {
  const options: ScanDownOptions =
    primitive === "fold_up"
      ? readOptions<FoldUpOptions>(given, FOLD_UP)
      : readOptions(given, SCAN_DOWN);
  const { wgsl } = options;
  const monoid = withType(payloads, {
    ...options,
    wgsl: host.onlyClassifies(options) ? undefined : wgsl,
  });
  const layout = checkedLayout(host, payloads, monoid);
  const desc = { ...monoid, wgsl };
  const bytes = await foldPayloads(host, primitive, [events, payloads], desc, layout.value);
  return decodeScanned(payloads, monoid, layout.out, bytes);
}

export async function clip(
  host: Host,
  events: ArrayBufferView,
  boxes: ArrayBufferView,
  given?: ClipOptions,
) {
  const options = readOptions(given, CLIP);
  const type = typeOf(boxes);
  if (type !== "f32" && type !== "i32") refuse("boxes must be a Float32Array or an Int32Array");
  const layout = boxLayout(type);
  const desc = { ...options, type };
  checkScalars("out", options.out, layout);
  const bytes = await foldPayloads(host, "clip", [events, boxes], desc, layout);
  return options.out ?? decodeArray(layout, bytes);
}
