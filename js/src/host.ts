// Runs any primitive on typed arrays, going by the ports of its recipe.
import { Cache } from "./cache.js";
import type { Context } from "./context.js";
import { bytesOf, type Contents, checkScalars, type MonoidLayout } from "./elements.js";
import { PrefixaError, refuse } from "./error.js";
import { Usage } from "./gpu.js";
import type { Job } from "./job.js";
import { byRole, keyOf } from "./options.js";
import { Plan } from "./plan.js";
import type { Planner, Port } from "./planner.js";
import type { Monoid } from "./primitives.js";

export interface Call<Result extends string> {
  primitive: string;
  /** Without a capacity. */
  desc: object;
  /** By role: inputs, and the outputs that the caller has an array for. */
  arrays: Record<string, unknown>;
  /** The roles whose length is the count. Default: `in`. */
  countedBy?: readonly string[];
  /** The roles to give back. Those that `arrays` lacks are allocated. */
  results: readonly Result[];
  /** Long arrays may go in pieces, each piece's `total` being the next one's `initial`. */
  streams?: boolean;
}

/** One of the caller's arrays, and the port that it goes through. */
interface Transfer {
  port: Port;
  bytes: Uint8Array;
}

const KEPT_PLANS = 64;
/** Bounds the GPU memory of a streamed call. Longer pieces would be no faster. */
const PIECE_BYTES = 1 << 27;

const powerOfTwoFrom = (count: number) => 2 ** Math.ceil(Math.log2(Math.max(count, 1)));

const nameOf = (role: string) => (role === "in" ? "the input" : role);

function portOf(ports: Port[], role: string): Port {
  return ports.find((port) => port.role === role) ?? refuse(`this call has no use for ${role}`);
}

function countElements(
  { wasm }: Planner,
  { arrays, countedBy = ["in"] }: Call<string>,
  ports: Port[],
): number {
  const counts = countedBy.map((role) => {
    const name = nameOf(role);
    const { length } = bytesOf(name, arrays[role] as ArrayBufferView);
    const { bytes, pointer } = portOf(ports, role);
    if (length % bytes) refuse(`${name} has ${length} bytes, but each element has ${bytes}`);
    return wasm.exports.portCount(pointer, length);
  });
  if (new Set(counts).size > 1) {
    refuse(
      `${countedBy.join(" and ")} must be equally long, not of ${counts.join(" and ")} elements`,
    );
  }
  return counts[0] as number;
}

/** The planner could check them too, but only in a copy, and its memory never shrinks. */
function countSegments(array: ArrayBufferView, count: number): number {
  const { buffer, byteOffset, length } = bytesOf("offsets", array);
  const offsets = new Uint32Array(buffer, byteOffset, length / 4);
  const last = offsets.at(-1) ?? refuse("offsets is empty: give one more than there are segments");
  const fall = offsets.findIndex((offset, i) => i > 0 && offset < (offsets[i - 1] as number));
  if (fall > 0) refuse(`offset ${fall} is below the one before it: offsets must not decrease`);
  if (last > count) refuse(`the last offset is ${last}, but there are only ${count} elements`);
  return offsets.length - 1;
}

function listTransfers(
  call: Call<string>,
  ports: Port[],
  sizeOf: (port: Port) => number,
): Map<string, Transfer> {
  const transfers = new Map<string, Transfer>();
  for (const [role, array] of byRole(call.arrays)) {
    const port = portOf(ports, role);
    const bytes = bytesOf(role, array as ArrayBufferView);
    const size = sizeOf(port);
    if (bytes.length < size) refuse(`${role} has ${bytes.length} bytes, but needs ${size}`);
    transfers.set(role, { port, bytes: port.kind === "table" ? bytes : bytes.subarray(0, size) });
  }
  for (const role of call.results) {
    const port = portOf(ports, role);
    if (!transfers.has(role)) transfers.set(role, { port, bytes: new Uint8Array(sizeOf(port)) });
  }
  return transfers;
}

const overlap = (a: Uint8Array, b: Uint8Array) =>
  a.buffer === b.buffer &&
  a.byteOffset < b.byteOffset + b.length &&
  b.byteOffset < a.byteOffset + a.length;

/** The buffers of one call. Calls share none, so any number may be in flight. */
class Run {
  readonly #context: Context;
  readonly #transfers: Transfer[];
  readonly #buffers = new Map<string, GPUBuffer>();
  #job: Job | undefined;

  constructor(context: Context, transfers: Transfer[]) {
    this.#context = context;
    this.#transfers = transfers;
  }

  /** Uploads and submits `count` elements from `first` on. */
  submit(plan: Plan, first: number, count: number, carries: boolean): void {
    const { gpu } = this.#context;
    for (const transfer of this.#transfers) {
      const { role, kind, written, hasGaps } = transfer.port;
      const bytes = pieceOf(transfer, first, count);
      const buffer = this.#buffer(role, bytes.length);
      // An output with gaps between its rows goes both ways, so that they keep their contents.
      if ((!written || hasGaps) && (kind === "array" || first === 0)) gpu.write(buffer, bytes);
    }
    gpu.submit((encoder) => {
      if (carries) {
        const { bytes } = portOf(plan.recipe.ports, "total");
        const total = this.#buffer("total", bytes);
        if (first > 0)
          encoder.copyBufferToBuffer(total, 0, this.#buffer("initial", bytes), 0, total.size);
      }
      this.#job?.destroy();
      const firstIndex = plan.recipe.usesIndex ? first : 0;
      this.#job = plan.bind({ ...Object.fromEntries(this.#buffers), firstIndex });
      this.#job.record(encoder, count);
    });
  }

  async download(first: number, count: number, last: boolean): Promise<void> {
    await this.#job?.checkLoops();
    const due = this.#transfers.filter(
      ({ port }) => port.written && port.fill === "all" && (last || port.kind === "array"),
    );
    const { gpu } = this.#context;
    await Promise.all(
      due.map((transfer) =>
        gpu.read(this.#buffer(transfer.port.role, 0), 0, pieceOf(transfer, first, count)),
      ),
    );
    // With nothing to read, nothing else would keep the uploads from piling up.
    if (due.length === 0) await gpu.wait(gpu.device.queue.onSubmittedWorkDone());
  }

  /** Once `countOut` has arrived, cuts the other results to length and fetches them. */
  async downloadCounted(count: number, countOut: Uint8Array): Promise<void> {
    const counted = new DataView(countOut.buffer, countOut.byteOffset).getUint32(0, true);
    const due = this.#transfers.filter(({ port }) => port.fill !== "all");
    await Promise.all(
      due.map((transfer) => {
        const { role, fill, bytes } = transfer.port;
        transfer.bytes = new Uint8Array((fill === "counted" ? counted : count - counted) * bytes);
        return this.#context.gpu.read(this.#buffer(role, 0), 0, transfer.bytes);
      }),
    );
  }

  destroy(): void {
    this.#job?.destroy();
    for (const buffer of this.#buffers.values()) buffer.destroy();
  }

  /** Made by the first piece, which is the longest. */
  #buffer(role: string, bytes: number): GPUBuffer {
    const usage = Usage.STORAGE | Usage.UNIFORM | Usage.COPY_SRC;
    const buffer = this.#buffers.get(role) ?? this.#context.gpu.createBuffer(role, bytes, usage);
    this.#buffers.set(role, buffer);
    return buffer;
  }
}

function pieceOf({ port, bytes }: Transfer, first: number, count: number): Uint8Array {
  if (port.kind !== "array" || port.hasRows) return bytes;
  return bytes.subarray(first * port.bytes, (first + count) * port.bytes);
}

/** One piece's results must not land on input that a later piece has yet to upload. */
function protectInputs(transfers: Transfer[]): void {
  const outputs = transfers.filter(({ port }) => port.written);
  for (const input of transfers.filter(({ port }) => !port.written && port.kind === "array")) {
    const clobbers = ({ port, bytes }: Transfer) =>
      overlap(bytes, input.bytes) &&
      (bytes.byteOffset > input.bytes.byteOffset || port.bytes > input.port.bytes);
    if (outputs.some(clobbers)) input.bytes = input.bytes.slice();
  }
}

/** Results arrive a piece at a time. Gives a function that puts back the inputs they land on. */
function backUpInputs(transfers: Transfer[]): () => void {
  const copies = transfers
    .filter(({ port }) => port.written)
    .filter(({ bytes }) => transfers.some((it) => !it.port.written && overlap(bytes, it.bytes)))
    .map(({ bytes }) => ({ bytes, copy: bytes.slice() }));
  return () => {
    for (const { bytes, copy } of copies) bytes.set(copy);
  };
}

export class Host {
  readonly #context: Context;
  // Calls in flight may still use a plan that is dropped, so the collector is left to free it.
  readonly #plans = new Cache<Plan>(KEPT_PLANS);
  readonly #layouts = new Cache<MonoidLayout>(KEPT_PLANS);
  readonly #declarations = new Cache<Record<string, Contents>>(KEPT_PLANS);

  constructor(context: Context) {
    this.#context = context;
  }

  layout({ type, op, wgsl }: Monoid): MonoidLayout {
    const monoid = { type, op, wgsl };
    return this.#layouts.get(keyOf(monoid), () => this.#context.planner.layout(monoid));
  }

  /** By role, what the resources, the predicate and the classifier in the WGSL take. */
  declared({ wgsl }: Monoid): Record<string, Contents | undefined> {
    if (wgsl === undefined) return {};
    return this.#declarations.get(keyOf({ wgsl }), () => this.#context.planner.declared(wgsl));
  }

  onlyClassifies({ wgsl }: Monoid): boolean {
    return typeof wgsl === "string" && this.#context.planner.onlyClassifies(wgsl);
  }

  async call<Result extends string>(call: Call<Result>): Promise<Record<Result, Uint8Array>> {
    const { gpu, planner } = this.#context;
    gpu.checkAlive();
    const { ports, largestCapacity, usesIndex, hostPiece } = this.#plan(call, 1).recipe;
    const declared = this.declared(call.desc);
    const given = byRole(call.arrays) as [string, ArrayBufferView][];
    for (const [role, array] of given) {
      if (portOf(ports, role).kind === "table") checkScalars(role, array, declared[role]);
    }
    const count = countElements(planner, call, ports);
    if (usesIndex && count >= 2 ** 32) {
      throw new PrefixaError("limit", `indices have 32 bits: pass at most ${2 ** 32 - 1} elements`);
    }
    const offsets = call.arrays.offsets as ArrayBufferView | undefined;
    const segments = offsets ? countSegments(offsets, count) : 0;
    const transfers = listTransfers(call, ports, ({ pointer }) =>
      planner.wasm.exports.portBytes(pointer, count, segments),
    );

    const widest = Math.max(...ports.map((port) => (port.kind === "array" ? port.bytes : 1)));
    const longest = Math.min(largestCapacity, hostPiece || Math.floor(PIECE_BYTES / widest));
    const piece = call.streams ? Math.min(count, longest) : count;
    const capacity = Math.max(piece, Math.min(powerOfTwoFrom(piece), largestCapacity));
    const plan = this.#plan(call, capacity, segments > capacity ? segments : undefined);
    const carries = piece < count;
    const restoreInputs = backUpInputs([...transfers.values()]);
    if (carries) protectInputs([...transfers.values()]);
    await plan.ready;

    // The caller's arrays are read and filled after waits, by when they may have been transferred.
    const checkAttached = () => {
      for (const [role, array] of given) bytesOf(nameOf(role), array);
    };
    const run = new Run(this.#context, [...transfers.values()]);
    try {
      let first = 0;
      do {
        const length = Math.min(piece, count - first);
        checkAttached();
        await gpu.checked(() => run.submit(plan, first, length, carries));
        await run.download(first, length, first + length === count);
        first += length;
      } while (first < count);
      const countOut = transfers.get("countOut");
      if (countOut) await run.downloadCounted(count, countOut.bytes);
    } catch (error) {
      checkAttached();
      restoreInputs();
      throw error;
    } finally {
      run.destroy();
    }
    const results = call.results.map((role) => [role, transfers.get(role)?.bytes]);
    return Object.fromEntries(results);
  }

  #plan({ primitive, desc }: Call<string>, capacity: number, segmentCapacity?: number): Plan {
    const full = { ...desc, capacity, segmentCapacity };
    const key = primitive + keyOf(full);
    return this.#plans.get(key, () => new Plan(this.#context, primitive, full));
  }
}
