// The cases of `prefixa check`, run on the JavaScript package. This works in Node and in browsers.
import type { PrefixaError } from "../src/error.js";
import type { Prefixa } from "../src/prefixa.js";
import type { Pointer } from "../src/wasm.js";
import { Executor } from "./executor.js";
import { MissingFunction, Module } from "./module.js";

export { describeOutcome, Tally } from "./tally.js";

export interface Selection {
  /** Patterns with commas between, as for `prefixa check`. Default: every case. */
  filter?: string;
  /** Patterns for cases to pass over. */
  except?: string;
  /** Only the cases that subgroups or limits could change. */
  structural?: boolean;
  /** How many random cases. */
  seeds?: number;
  /** Goes before each case's own tuning. */
  tuning?: string;
}

export interface Outcome {
  name: string;
  verdict: "passed" | "failed" | "left out";
  /** Why it failed or was left out. */
  reason?: string;
  seconds: number;
}

type Verdict = Pick<Outcome, "verdict" | "reason">;

/** A pfx_status is a code and then a message. */
const MESSAGE = { offset: 4, bytes: 508 };

/** These force a GPU's tiles on it, and it takes over 20 GB of memory without finishing. */
const BEYOND_SWIFTSHADER = ["match/bytes/large-tiles"];

const isSwiftShader = ({ report }: Prefixa) => /swiftshader/i.test(report.name);

/** One case on one device, in an instance of the module that no other case has touched. */
class Attempt {
  readonly #gpu: Prefixa;
  readonly #codes: string[];
  #module!: Module;
  #executor: Executor | undefined;
  /** Of the errors that the package gave the case. */
  readonly #codesSeen = new Set<string>();
  /** Anything else that it threw, which no case can expect. */
  #rawError: unknown;

  constructor(gpu: Prefixa) {
    this.#gpu = gpu;
    this.#codes = gpu.context.planner.schema.errors;
  }

  async run(compiled: WebAssembly.Module, name: string, selection: Selection): Promise<Verdict> {
    this.#module = await Module.start(compiled, (call, args) => this.#answer(call, args));
    this.#executor = new Executor(this.#gpu, this.#module);
    try {
      return await this.#judge(name, selection);
    } catch (error) {
      if (!(error instanceof MissingFunction)) return { verdict: "failed", reason: String(error) };
      return { verdict: "left out", reason: `it calls ${error.message}, which only C has` };
    } finally {
      this.#executor.destroyAll();
    }
  }

  async #judge(name: string, selection: Selection): Promise<Verdict> {
    const module = this.#module;
    const index = namesIn(module, selection).indexOf(name);
    if (index < 0) return { verdict: "failed", reason: "there is no such case" };
    const obstacle = module.exports.prepare(index, module.newText(selection.tuning ?? ""));
    if (isSwiftShader(this.#gpu) && BEYOND_SWIFTSHADER.includes(name)) {
      return { verdict: "left out", reason: "it is too large for SwiftShader's compiler" };
    }
    if (obstacle) return { verdict: "left out", reason: module.text(obstacle) };

    const status = await module.untilDone(() => module.exports.runCase(index));
    if (this.#rawError) throw this.#rawError;
    const number = module.view(status).getUint32(0, true);
    if (number === 0) return { verdict: "passed" };
    if (this.#codes[number] === "memory" && !this.#codesSeen.has("memory")) {
      return { verdict: "left out", reason: "its arrays do not fit in WebAssembly's memory" };
    }
    return { verdict: "failed", reason: module.text(status + MESSAGE.offset) };
  }

  #answer(call: string, [status = 0, ...args]: number[]): Promise<void> | undefined {
    const method = Reflect.get(this.#executor as Executor, call);
    try {
      return method.apply(this.#executor, args)?.catch((error: Error) => this.#fail(status, error));
    } catch (error) {
      this.#fail(status, error as Error);
      return undefined;
    }
  }

  #fail(status: Pointer, error: Error): void {
    const isOurs = error.name === "PrefixaError";
    if (!isOurs) this.#rawError ??= error;
    const code = isOurs ? (error as PrefixaError).code : "driver";
    this.#codesSeen.add(code);
    this.#module.view(status).setUint32(0, this.#codes.indexOf(code), true);
    const message = this.#module.bytes(status + MESSAGE.offset, MESSAGE.bytes - 1);
    new TextEncoder().encodeInto(error.message, message);
  }
}

function namesIn(module: Module, { filter, seeds = 0 }: Selection): string[] {
  const length = module.exports.listCases(module.newText(filter), seeds);
  return Array.from({ length }, (_, index) => module.text(module.exports.caseName(index)));
}

export class Cases {
  readonly #compiled: WebAssembly.Module;
  readonly #selection: Selection;

  /** `compiled` is cases.wasm, which lies beside this file once it is built. */
  constructor(compiled: WebAssembly.Module, selection: Selection) {
    this.#compiled = compiled;
    this.#selection = selection;
  }

  async names(): Promise<string[]> {
    const { except = "", structural } = this.#selection;
    const module = await Module.start(this.#compiled, () => undefined);
    const { isStructural, selects } = module.exports;
    const unwanted = module.newText(except);
    return namesIn(module, this.#selection).filter(
      (_, index) => !selects(unwanted, index) && (!structural || isStructural(index)),
    );
  }

  /** One at a time on each device. A complaint from WebGPU's validation fails the case. */
  async run(gpu: Prefixa, name: string): Promise<Outcome> {
    const start = performance.now();
    gpu.device.pushErrorScope("validation");
    let verdict = await new Attempt(gpu).run(this.#compiled, name, this.#selection);
    const complaint = await gpu.device.popErrorScope().catch((error: Error) => error);
    if (complaint) verdict = { verdict: "failed", reason: `WebGPU refused: ${complaint.message}` };
    return { name, ...verdict, seconds: (performance.now() - start) / 1000 };
  }
}
