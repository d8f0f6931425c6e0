// The WebAssembly module, and the moving of structs and answers across its edge. See js/wasm/.
import { binary } from "./binary.js";
import { type ErrorCode, oneOf, PrefixaError, refuse, shown, wholeNumber } from "./error.js";
import { camelCase } from "./names.js";
import { readFlag } from "./options.js";

export type Pointer = number;

export interface Field {
  name: string;
  offset: number;
  kind: "bool" | "u32" | "u64" | "f64" | "enum" | "text" | "value";
  values: string[];
  /** It is about buffers, and changes no result. */
  isForPlans: boolean;
  /** The port that a value stands in for, or "". */
  role: string;
}

export interface Struct {
  size: number;
  fields: Field[];
}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(bytes: number): Pointer;
  free(memory: Pointer): void;
  schema(): Pointer;
  primitive(name: Pointer): Pointer;
  grant(target: Pointer, options: Pointer): Pointer;
  probe(target: Pointer): Pointer;
  collectives(target: Pointer, desc: Pointer): Pointer;
  layout(desc: Pointer, isMap: boolean): Pointer;
  inspect(wgsl: Pointer): Pointer;
  loopLimit(): Pointer;
  createCore(target: Pointer): Pointer;
  destroyCore(core: Pointer): void;
  makeRecipe(core: Pointer, primitive: Pointer, desc: Pointer): Pointer;
  freeRecipe(recipe: Pointer): void;
  kernel(kernel: Pointer): Pointer;
  ports(recipe: Pointer): Pointer;
  portBytes(port: Pointer, count: number): number;
  portCount(port: Pointer, bytes: number): number;
  makeCall(
    core: Pointer,
    recipe: Pointer,
    desc: Pointer,
    arrays: Pointer,
    extents: Pointer,
  ): Pointer;
  piece(call: Pointer, index: number): Pointer;
  countedBytes(call: Pointer, role: number, countOut: number): number;
  checkStatus(word: number): Pointer;
  checkOffsets(call: Pointer, first: number, part: Pointer, length: number, last: boolean): Pointer;
  makeSchedule(recipe: Pointer, buffers: Pointer, onlyCount: number): Pointer;
  freeSchedule(schedule: Pointer): void;
  acceptsCount(schedule: Pointer, count: number): number;
  checkCount(schedule: Pointer, count: number): Pointer;
  launch(schedule: Pointer, dispatch: number, count: number): number;
}

/** The members of an answer that point to strings. */
const TEXTS = new Set(["message", "label", "wgsl"]);
/** The members of an answer that hold C's spelling of a name. */
const NAMES = new Set(["name", "role", "option"]);

const outOfMemory = () => new PrefixaError("memory", "out of host memory");

export class Wasm {
  readonly exports: Exports;
  #words = new Uint32Array(0);

  constructor(instance: WebAssembly.Instance) {
    this.exports = instance.exports as unknown as Exports;
    this.exports._initialize();
  }

  static async load(): Promise<Wasm> {
    const packed = new Blob([Uint8Array.from(atob(binary), (byte) => byte.charCodeAt(0))]);
    const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
    // The C library links these for its streams, which the planner never uses.
    const unused = () => 0;
    const imports = {
      Math: Math as unknown as WebAssembly.ModuleImports,
      wasi_snapshot_preview1: { fd_close: unused, fd_seek: unused, fd_write: unused },
    };
    try {
      const { instance } = await WebAssembly.instantiate(await unpacked.arrayBuffer(), imports);
      return new Wasm(instance);
    } catch (cause) {
      throw new PrefixaError(
        "unsupported",
        "Prefixa needs WebAssembly: if the page has a content security policy, add " +
          `'wasm-unsafe-eval' to its script-src. The cause was: ${(cause as Error).message}`,
        { cause },
      );
    }
  }

  /** All of memory. Growth empties earlier views, so take this anew after each call. */
  get words(): Uint32Array<ArrayBuffer> {
    if (this.#words.length === 0) this.#words = new Uint32Array(this.exports.memory.buffer);
    return this.#words;
  }

  bytes(pointer: Pointer, length?: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, pointer, length);
  }

  /** Parses what an export returned, and throws if that is an error. */
  answer<Answer>(pointer: Pointer): Answer {
    if (!pointer) throw outOfMemory();
    const answer = JSON.parse(this.#text(pointer), (key, value) => {
      if (TEXTS.has(key)) return this.#text(value);
      return NAMES.has(key) ? camelCase(value) : value;
    });
    if (!answer.error) return answer;
    const code: ErrorCode = answer.error;
    // Messages name options as C spells them, but quote the user's WGSL as it is.
    throw new PrefixaError(code, code === "shader" ? answer.message : camelCase(answer.message));
  }

  /** Calls `use` with memory for arguments, which is freed when it returns. */
  withArguments<Result>(use: (memory: Arguments) => Result): Result {
    const memory = new Arguments(this);
    try {
      return use(memory);
    } finally {
      memory.free();
    }
  }

  /** The integer fields of a struct. */
  readNumbers({ fields }: Struct, pointer: Pointer): Record<string, number> {
    const view = new DataView(this.exports.memory.buffer, pointer);
    const numbers: Record<string, number> = {};
    for (const { name, offset, kind } of fields) {
      if (kind === "u32") numbers[name] = view.getUint32(offset, true);
      if (kind === "u64") numbers[name] = Number(view.getBigUint64(offset, true));
      if (kind === "f64") numbers[name] = view.getFloat64(offset, true);
    }
    return numbers;
  }

  #text(pointer: Pointer): string {
    const rest = this.bytes(pointer);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }
}

export class Arguments {
  readonly #wasm: Wasm;
  readonly #pointers: Pointer[] = [];

  constructor(wasm: Wasm) {
    this.#wasm = wasm;
  }

  text(name: string, text: unknown): Pointer {
    if (typeof text !== "string") refuse(`${name} must be a string, not ${shown(text)}`);
    if (text.includes("\0")) refuse(`${name} must not contain a NUL character`);
    return this.copy(new TextEncoder().encode(`${text}\0`));
  }

  /** A zeroed struct with `values` written into it. */
  struct(struct: Struct, values: object): Pointer {
    const pointer = this.#allocate(struct.size);
    this.write(struct, pointer, values);
    return pointer;
  }

  write({ fields }: Struct, pointer: Pointer, values: object): void {
    const names = fields.map((field) => field.name);
    for (const [name, value] of Object.entries(values)) {
      if (value === undefined) continue;
      const field = fields[oneOf("an option", name, names)] as Field;
      const number = this.#asNumber(field, value);
      const view = new DataView(this.#wasm.exports.memory.buffer, pointer + field.offset);
      if (field.kind === "bool") view.setUint8(0, number);
      else if (field.kind === "u64") view.setBigUint64(0, BigInt(number), true);
      else if (field.kind === "f64") view.setFloat64(0, number, true);
      else view.setUint32(0, number, true);
    }
  }

  free(): void {
    for (const pointer of this.#pointers.splice(0)) this.#wasm.exports.free(pointer);
  }

  #asNumber({ name, kind, values }: Field, value: unknown): number {
    switch (kind) {
      case "bool":
        return Number(readFlag(name, value));
      case "u32":
        return wholeNumber(name, value, 2 ** 32 - 1);
      case "u64":
        return wholeNumber(name, value);
      case "f64":
        return typeof value === "number"
          ? value
          : refuse(`${name} must be a number, not ${shown(value)}`);
      case "enum":
        return oneOf(name, value, values);
      case "text":
        return this.text(name, value);
      case "value":
        return this.copy(value as Uint8Array);
    }
  }

  copy(bytes: Uint8Array): Pointer {
    const pointer = this.#allocate(bytes.length);
    this.#wasm.bytes(pointer).set(bytes);
    return pointer;
  }

  #allocate(bytes: number): Pointer {
    const pointer = this.#wasm.exports.allocate(bytes);
    if (!pointer) throw outOfMemory();
    this.#pointers.push(pointer);
    return pointer;
  }
}
