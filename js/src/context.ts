// What the plans and jobs of one device share.
import { Cache } from "./cache.js";
import { type BufferSpec, Core, type Kernel } from "./core.js";
import { type Gpu, Usage } from "./gpu.js";
import { Pipeline } from "./pipeline.js";
import type { Planner, Target } from "./planner.js";

/** Plans hold on to their own, so this bounds only what is kept for plans to come. */
const KEPT_PIPELINES = 256;

export class Context {
  readonly gpu: Gpu;
  readonly planner: Planner;
  readonly buffers: GPUBuffer[];
  core: Core;
  readonly #pipelines = new Cache<Pipeline>(KEPT_PIPELINES);

  constructor(gpu: Gpu, planner: Planner, target: Target) {
    this.gpu = gpu;
    this.planner = planner;
    this.core = new Core(planner, target);
    this.buffers = this.createBuffers("constants", this.core.buffers);
  }

  /** Plans that were made before go on working. */
  retarget(changes: Partial<Target>): void {
    const core = new Core(this.planner, { ...this.core.target, ...changes });
    this.core.destroy();
    this.core = core;
  }

  pipeline(kernel: Kernel): Pipeline {
    return this.#pipelines.get(kernel.wgsl, () => new Pipeline(this.gpu, kernel));
  }

  createBuffers(label: string, specs: BufferSpec[]): GPUBuffer[] {
    const usage = Usage.STORAGE | Usage.UNIFORM | Usage.INDIRECT | Usage.COPY_SRC;
    return specs.map(({ bytes, contents }) =>
      this.gpu.createBuffer(
        label,
        bytes,
        usage,
        contents ? this.planner.wasm.bytes(contents, bytes) : undefined,
      ),
    );
  }

  destroy(): void {
    this.gpu.close();
    this.core.destroy();
    for (const buffer of this.buffers) buffer.destroy();
  }
}
