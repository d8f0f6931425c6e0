// One kernel on one device, compiled in whichever way is first asked for.

import type { Kernel } from "./core.js";
import { COMPUTE_STAGE, type Gpu } from "./gpu.js";

const BUFFER_LAYOUTS: Record<Kernel["bindings"][number], GPUBufferBindingLayout> = {
  read: { type: "read-only-storage" },
  write: { type: "storage" },
  uniform: { type: "uniform" },
  dynamic: { type: "uniform", hasDynamicOffset: true },
};

export interface Compiled {
  pipeline: GPUComputePipeline;
  groupLayout: GPUBindGroupLayout;
}

export class Pipeline {
  readonly kernel: Kernel;
  readonly #gpu: Gpu;
  #compiled: Compiled | undefined;
  #ready: Promise<unknown> | undefined;

  constructor(gpu: Gpu, kernel: Kernel) {
    this.#gpu = gpu;
    this.kernel = kernel;
  }

  /** Compiles in the background, unless that is done or begun. */
  compile(): Promise<unknown> {
    this.#ready ??= this.#compileAsync();
    return this.#ready;
  }

  /** WebGPU gives a pipeline at once, and says later whether it is valid: see `compile`. */
  compileSync(): Compiled {
    if (!this.#compiled) {
      const ready = this.#gpu.checked(() => {
        const { descriptor, groupLayout } = this.#describe();
        const pipeline = this.#gpu.device.createComputePipeline(descriptor);
        this.#compiled = { pipeline, groupLayout };
      });
      ready.catch(() => {});
      this.#ready = ready;
    }
    return this.#compiled as Compiled;
  }

  async #compileAsync(): Promise<void> {
    const gpu = this.#gpu;
    const { descriptor, groupLayout } = await gpu.checked(() => this.#describe());
    const pipeline = await gpu.wait(gpu.device.createComputePipelineAsync(descriptor));
    this.#compiled ??= { pipeline, groupLayout };
  }

  #describe() {
    const { device } = this.#gpu;
    this.#gpu.pipelinesCompiled++;
    const { wgsl, bindings, immediateBytes } = this.kernel;
    const label = `prefixa ${this.kernel.label}`;
    const module = device.createShaderModule({ label, code: wgsl });
    const groupLayout = device.createBindGroupLayout({
      label,
      entries: bindings.map((kind, binding) => ({
        binding,
        visibility: COMPUTE_STAGE,
        buffer: BUFFER_LAYOUTS[kind],
      })),
    });
    const layout = device.createPipelineLayout({
      label,
      bindGroupLayouts: [groupLayout],
      immediateSize: immediateBytes,
    });
    return { descriptor: { label, layout, compute: { module, entryPoint: "main" } }, groupLayout };
  }
}
