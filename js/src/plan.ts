import type { Shaped } from "./axes.js";
import type { Context } from "./context.js";
import type { Recipe } from "./core.js";
import { refuse } from "./error.js";
import { Job } from "./job.js";
import { Claim } from "./lifetime.js";
import type { Pipeline } from "./pipeline.js";
import { readDescription } from "./planner.js";

/** A primitive's kernels, compiled for one description. Bind it to buffers to get a job. */
export class Plan<Buffers extends object = object> {
  /** The largest count. */
  readonly capacity: number;
  /** The largest capacity that this description could have on this device. */
  readonly largestCapacity: number;
  /** The size of `scratch`, should you bind your own. */
  readonly scratchBytes: number;

  /** @internal */ readonly context: Context;
  /** @internal */ readonly recipe: Recipe;
  /** @internal */ readonly pipelines: Pipeline[];
  /** @internal */ readonly claim: Claim;
  #ready: Promise<void> | undefined;
  #failure: unknown;

  /** @internal Compiles nothing yet. */
  constructor(context: Context, primitive: string, given: object) {
    context.gpu.checkAlive();
    const { planner } = context;
    const struct = planner.primitive(primitive).desc;
    const { fields } = struct;
    const desc = readDescription(struct, given);
    // A job runs as many elements as it can by default, so without this it would quietly run none.
    const isSized = desc.capacity !== undefined || desc.outer || (given as Shaped).shape;
    if (fields.some(({ name }) => name === "capacity") && !isSized) {
      refuse("give the plan a capacity: the largest count that it will run");
    }
    const recipe = context.core.makeRecipe(primitive, desc);
    this.claim = new Claim(planner.wasm.exports.freeRecipe.bind(null, recipe.pointer));
    this.context = context;
    this.recipe = recipe;
    this.capacity = recipe.capacity;
    this.largestCapacity = recipe.largestCapacity;
    this.scratchBytes = recipe.scratchBytes;
    this.pipelines = recipe.kernels.map((kernel) => context.pipeline(kernel));
  }

  /** Rejects if the kernels do not compile. Only a plan from `planSync` can be pending. */
  get ready(): Promise<void> {
    this.#ready ??= this.#compile();
    return this.#ready;
  }

  /** Compiles nothing and waits for nothing. The buffers must outlive the job. */
  bind(buffers: Buffers): Job {
    this.checkUsable();
    if (this.claim.released) refuse("this plan was destroyed: make another");
    return new Job(this, buffers);
  }

  /** Its jobs go on working. */
  destroy(): void {
    this.claim.release();
  }

  /** @internal */
  checkUsable(): void {
    this.context.gpu.checkAlive();
    if (this.#failure) throw this.#failure;
  }

  async #compile(): Promise<void> {
    try {
      await Promise.all(this.pipelines.map((pipeline) => pipeline.compile()));
    } catch (error) {
      this.#failure = error;
    }
    this.checkUsable();
  }
}
