// One instance of cases.wasm, whose C can wait for promises. tests/bridge has its other side.
import type { Pointer } from "../src/wasm.js";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(bytes: number): Pointer;
  listCases(filter: Pointer, seeds: number): number;
  caseName(index: number): Pointer;
  isStructural(index: number): number;
  selects(filter: Pointer, index: number): number;
  prepare(index: number, tuning: Pointer): Pointer;
  runCase(index: number): Pointer;
  asyncify_start_unwind(record: Pointer): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(record: Pointer): void;
  asyncify_stop_rewind(): void;
}

/** What the module calls, by the name that it imports. It waits if this gives a promise. */
export type Answerer = (name: string, args: number[]) => Promise<void> | undefined;

/** Thrown through a case that calls a C function with no counterpart here. */
export class MissingFunction extends Error {}

/** For the locals of the C functions that are waiting. */
const UNWOUND_BYTES = 1 << 18;

export class Module {
  exports!: Exports;
  /** The promise for which C has unwound, until it has been wound up again. */
  #awaited: Promise<void> | undefined;
  #unwound: Pointer = 0;

  static async start(compiled: WebAssembly.Module, answer: Answerer): Promise<Module> {
    const module = new Module();
    const imports: WebAssembly.Imports = {};
    for (const { module: from, name } of WebAssembly.Module.imports(compiled)) {
      imports[from] ??= {};
      imports[from][name] = (...args: number[]) => {
        if (from !== "executor") throw new MissingFunction(name);
        // Addresses from 2 GiB on arrive negative. Nothing else can be.
        const unsigned = args.map((number) => (number < 0 ? number >>> 0 : number));
        module.#callOut(() => answer(name, unsigned));
      };
    }
    const instance = await WebAssembly.instantiate(compiled, imports);
    module.exports = instance.exports as unknown as Exports;
    module.exports._initialize();

    // Asyncify's record holds the next free address and the end, and the room follows it.
    const record = module.exports.allocate(UNWOUND_BYTES);
    module.view(record).setUint32(0, record + 8, true);
    module.view(record).setUint32(4, record + UNWOUND_BYTES, true);
    module.#unwound = record;
    return module;
  }

  /** Calls an export, and again each time that what it waited for has come. */
  async untilDone(call: () => Pointer): Promise<Pointer> {
    let result = call();
    while (this.#awaited) {
      this.exports.asyncify_stop_unwind();
      await this.#awaited;
      this.exports.asyncify_start_rewind(this.#unwound);
      result = call();
    }
    return result;
  }

  bytes(pointer: Pointer, length?: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.exports.memory.buffer, pointer >>> 0, length);
  }

  view(pointer: Pointer): DataView {
    return new DataView(this.exports.memory.buffer, pointer >>> 0);
  }

  text(pointer: Pointer): string {
    const rest = this.bytes(pointer);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** A C string, or NULL for no text. */
  newText(text: string | undefined): Pointer {
    if (text === undefined) return 0;
    const bytes = new TextEncoder().encode(`${text}\0`);
    const pointer = this.exports.allocate(bytes.length);
    this.bytes(pointer).set(bytes);
    return pointer;
  }

  #callOut(answer: () => Promise<void> | undefined): void {
    if (this.#awaited) {
      this.#awaited = undefined;
      this.exports.asyncify_stop_rewind();
      return;
    }
    this.#awaited = answer();
    if (this.#awaited) this.exports.asyncify_start_unwind(this.#unwound);
  }
}
