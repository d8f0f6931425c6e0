// A pfx_core: plans for one target, and remembers the kernels that it has composed.
import { Cache } from "./cache.js";
import { encodeValue, type Value } from "./elements.js";
import { wholeNumber } from "./error.js";
import { Claim } from "./lifetime.js";
import type { Planner, Range, Target } from "./planner.js";
import type { Pointer } from "./wasm.js";

export interface Kernel {
  label: string;
  wgsl: string;
  immediateBytes: number;
  bindings: ("read" | "write" | "uniform" | "dynamic")[];
}

export interface Port {
  /** Valid while its recipe is. */
  pointer: Pointer;
  role: string;
  /** It is an array whose length follows the count, and no other extent. */
  followsCount: boolean;
  /** Its size is the caller's to choose. */
  isTable: boolean;
  written: boolean;
  optional: boolean;
}

export interface Recipe {
  pointer: Pointer;
  capacity: number;
  largestCapacity: number;
  scratchBytes: number;
  kernels: Kernel[];
  /** Read it first while the recipe is valid. */
  readonly ports: Port[];
}

export interface Binding extends Range {
  owner: "caller" | "job" | "device";
}

/** `contents` points into the planner's memory, or is 0. */
export interface BufferSpec {
  bytes: number;
  contents: Pointer;
}

export interface Schedule {
  pointer: Pointer;
  maxCount: number;
  /** A word that is not 0 after a run whose loops the driver cut short. */
  alarm?: Binding;
  buffers: BufferSpec[];
  dispatches: { kernel: number; bindings: Binding[]; indirect?: Binding }[];
}

/** A pfx_passage. Only the roles that need a buffer have one. */
export interface Passage {
  /** The role's number. */
  id: number;
  role: string;
  bytes: number;
  bufferBytes: number;
  needsCopy: boolean;
  needsBackup: boolean;
  word: number;
  isOffsets: boolean;
  /** Its length follows from `countOut`. */
  isCounted: boolean;
}

export interface Call {
  pointer: Pointer;
  pieces: number;
  capacities: number[];
  passages: Passage[];
}

export interface Piece {
  count: number;
  firstIndex: number;
  carries: number;
  /** `buffer` is the `id` of a passage. */
  moves: { role: string; buffer: number; offset: number; sent: number; received: number }[];
}

export interface CallDesc {
  /** By role. */
  arrays: Map<string, Uint8Array>;
  /** Roles that are to have an array, though `arrays` may lack it. */
  wanted: string[];
  /** In the order of their declaration. Those that are undefined are measured. */
  extents: unknown[];
}

const KEPT_KERNELS = 256;
/** Offsets are checked in parts, since WebAssembly's memory never shrinks. */
const OFFSETS_AT_ONCE = 1 << 16;

export class Core {
  readonly target: Target;
  /** What each device has for all its jobs. */
  readonly buffers: BufferSpec[];
  readonly #planner: Planner;
  readonly #pointer: Pointer;
  readonly #claim: Claim;
  readonly #kernels = new Cache<Kernel>(KEPT_KERNELS);

  constructor(planner: Planner, target: Target) {
    const { exports } = planner.wasm;
    const { pointer, buffers } = planner.ask<{ pointer: Pointer; buffers: BufferSpec[] }>(
      (memory) => exports.createCore(planner.writeTarget(memory, target)),
    );
    this.target = target;
    this.buffers = buffers;
    this.#planner = planner;
    this.#pointer = pointer;
    this.#claim = new Claim(exports.destroyCore.bind(null, pointer));
  }

  /** Its recipes and calls go on working, but it makes no more. */
  destroy(): void {
    this.#claim.release();
  }

  /** Free it with `wasm.exports.freeRecipe`. */
  makeRecipe(name: string, desc: object): Recipe {
    const planner = this.#planner;
    const { wasm } = planner;
    const primitive = planner.primitive(name);
    const values: Record<string, unknown> = { ...desc };
    for (const { name: option, kind } of primitive.desc.fields) {
      if (kind === "value" && values[option] !== undefined) {
        values[option] = encodeValue(
          option,
          planner.valueLayout(name, desc),
          values[option] as Value,
        );
      }
    }
    const made = planner.ask<Omit<Recipe, "kernels"> & { kernels: [number, Pointer][] }>((memory) =>
      wasm.exports.makeRecipe(
        this.#pointer,
        primitive.pointer,
        memory.struct(primitive.desc, values),
      ),
    );
    let ports: Port[] | undefined;
    return {
      ...made,
      kernels: made.kernels.map(([id, kernel]) =>
        this.#kernels.get(String(id), () => wasm.answer(wasm.exports.kernel(kernel))),
      ),
      get ports() {
        ports ??= wasm.answer<Recipe>(wasm.exports.ports(made.pointer)).ports;
        return ports;
      },
    };
  }

  /** `ranges` go by role, and `rest` has the other members of pfx_buffers. */
  makeSchedule(recipe: Recipe, ranges: Map<string, Range>, rest: object, onlyCount = -1): Schedule {
    const planner = this.#planner;
    return planner.ask((memory) => {
      const buffers = planner.writeBuffers(memory, ranges, rest);
      return planner.wasm.exports.makeSchedule(recipe.pointer, buffers, onlyCount);
    });
  }

  makeCall(
    recipe: Recipe,
    name: string,
    desc: object,
    { arrays, wanted, extents }: CallDesc,
  ): Call {
    const planner = this.#planner;
    const primitive = planner.primitive(name);
    const blocks = [...arrays.values()].map(({ buffer }) => buffer);
    const ranges = new Map<string, Range>();
    for (const [i, role] of wanted.entries()) {
      ranges.set(role, { buffer: blocks.length + 1 + i, offset: 0, size: Number.MAX_SAFE_INTEGER });
    }
    for (const [role, { buffer, byteOffset, length }] of arrays) {
      ranges.set(role, { buffer: blocks.indexOf(buffer) + 1, offset: byteOffset, size: length });
    }
    const lengths = Float64Array.from(primitive.extents, ({ name }, i) =>
      extents[i] === undefined ? -1 : wholeNumber(name, extents[i]),
    );
    return planner.ask((memory) =>
      planner.wasm.exports.makeCall(
        this.#pointer,
        recipe.pointer,
        memory.struct(primitive.desc, desc),
        planner.writeBuffers(memory, ranges, {}),
        memory.copy(new Uint8Array(lengths.buffer)),
      ),
    );
  }

  checkOffsets(call: Call, arrays: Map<string, Uint8Array>): void {
    const { exports } = this.#planner.wasm;
    for (const { role, bytes } of call.passages.filter(({ isOffsets }) => isOffsets)) {
      const segments = bytes / 4 - 1;
      for (let first = 0; first <= segments; first += OFFSETS_AT_ONCE) {
        const length = Math.min(segments - first, OFFSETS_AT_ONCE);
        const part = (arrays.get(role) as Uint8Array).subarray(4 * first, 4 * (first + length + 1));
        this.#planner.ask((memory) =>
          exports.checkOffsets(
            call.pointer,
            first,
            memory.copy(part),
            length,
            first + length === segments,
          ),
        );
      }
    }
  }

  piece(call: Call, index: number): Piece {
    const { wasm } = this.#planner;
    return wasm.answer(wasm.exports.piece(call.pointer, index));
  }

  countedBytes(call: Call, { id }: Passage, countOut: number): number {
    return this.#planner.wasm.exports.countedBytes(call.pointer, id, countOut);
  }

  /** Throws if a call's job has flagged its input. */
  checkStatus(bytes: Uint8Array | undefined): void {
    const { wasm } = this.#planner;
    if (bytes) wasm.answer(wasm.exports.checkStatus(new Uint32Array(bytes.buffer)[0] as number));
  }

  freeCall(call: Call): void {
    this.#planner.wasm.exports.free(call.pointer);
  }
}
