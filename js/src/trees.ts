// Match, scan down, fold up and clip boxes on typed arrays.
import { boxLayout, checkScalars, decodeArray, typeOf, WORDS } from "./elements.js";
import { refuse } from "./error.js";
import { fold, type Scanned, type ScanOptions } from "./folds.js";
import { type Host, NEW } from "./host.js";
import { readFlag } from "./options.js";
import type { ArgOp, OptionsOf } from "./primitives.js";

/** What an event is, as stored or as `classify` returns it. Any other value is a leaf too. */
export const [LEAF, OPEN, CLOSE] = [0, 1, 2] as const;

export interface MatchOptions extends OptionsOf<"match", "byteEvents"> {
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

interface TreeOutputs extends Pick<ScanOptions, "out"> {
  /** Receives the counts of unmatched opens and closes. */
  unmatched?: Uint32Array;
}

export type ScanDownOptions = OptionsOf<"scan_down", "byteEvents"> & TreeOutputs;

/** Only its text tells whether `wgsl` takes the place of `op`, or just classifies. */
export type TreeFolded<Input, Options> = Options extends { wgsl: string; op: ArgOp }
  ? Scanned<Input, Options> | Scanned<Input, Omit<Options, "wgsl">>
  : Scanned<Input, Options>;

export type FoldUpOptions = OptionsOf<"fold_up", "byteEvents"> & TreeOutputs;

export interface ClipOptions<Boxes = Float32Array | Int32Array>
  extends OptionsOf<"clip", "byteEvents" | "type">,
    Pick<TreeOutputs, "unmatched"> {
  /** Receives the boxes and is returned, in place of a new array. It may be the input. */
  out?: Boxes;
}

/** Arrays of bytes hold an event in each. Any other holds u32s, or what `classify` takes. */
function describeEvents(host: Host, events: ArrayBufferView, { wgsl, unmatched }: ScanDownOptions) {
  checkScalars("unmatched", unmatched, WORDS);
  if (!ArrayBuffer.isView(events)) refuse("events must be a Uint8Array or a Uint32Array");
  const byteEvents = (events as Uint8Array | undefined)?.BYTES_PER_ELEMENT === 1;
  if (byteEvents) return { byteEvents };
  const classified = host.inspect(wgsl).roles.events;
  checkScalars("events", events, classified);
  if (!classified && typeOf(events) !== "u32" && typeOf(events) !== "i32") {
    refuse("events must be a Uint8Array or a Uint32Array, unless wgsl classifies them");
  }
  return { byteEvents };
}

export async function match(host: Host, events: ArrayBufferView, given?: MatchOptions) {
  const members = host.read("match", { events, byteEvents: undefined }, given, [
    "depths",
    "closes",
  ]);
  const wanted = (name: "depths" | "closes") => (readFlag(name, members[name]) ? NEW : undefined);
  const { out, depths, closes, unmatched } = await host.run("match", {
    ...members,
    ...describeEvents(host, events, { wgsl: members.wgsl }),
    depths: wanted("depths"),
    closes: wanted("closes"),
    unmatched: NEW,
  });
  const counts = new Uint32Array(unmatched.buffer);
  return {
    parents: new Int32Array(out.buffer),
    ...(depths && { depths: new Uint32Array(depths.buffer) }),
    ...(closes && { closes: new Int32Array(closes.buffer) }),
    unmatched: { opens: counts[0], closes: counts[1] },
  };
}

const OUTPUTS = ["out", "unmatched"] as const;

export async function foldTree(
  host: Host,
  primitive: "scan_down" | "fold_up",
  events: ArrayBufferView,
  payloads: ArrayBufferView,
  given?: ScanDownOptions,
) {
  const members = host.read(
    primitive,
    { events, in: payloads, byteEvents: undefined },
    given,
    OUTPUTS,
  );
  const described = { ...members, ...describeEvents(host, events, members) };
  return (await fold(host, primitive, described)).scanned();
}

export async function clip(
  host: Host,
  events: ArrayBufferView,
  boxes: ArrayBufferView,
  given?: ClipOptions,
) {
  const type = typeOf(boxes);
  const members = host.read(
    "clip",
    { events, in: boxes, type, byteEvents: undefined },
    given,
    OUTPUTS,
  );
  if (type !== "f32" && type !== "i32") refuse("boxes must be a Float32Array or an Int32Array");
  const layout = boxLayout(type);
  checkScalars("out", members.out, layout);
  const { wgsl, unmatched } = members;
  const { out } = await host.run("clip", {
    ...members,
    ...describeEvents(host, events, { wgsl, unmatched }),
  });
  return members.out ?? decodeArray(layout, out);
}
