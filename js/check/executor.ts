// The imports of tests/bridge: each does what a C case asks through the package, as a user would.
import type { Name } from "../src/host.js";
import type { Job } from "../src/job.js";
import { camelCase } from "../src/names.js";
import type { Plan } from "../src/plan.js";
import type { Prefixa } from "../src/prefixa.js";
import type { CollectivesDesc, Primitives } from "../src/primitives.js";
import type { Field, Pointer, Struct } from "../src/wasm.js";
import type { Module } from "./module.js";

export class Executor {
  readonly #gpu: Prefixa;
  readonly #module: Module;
  /** By the address that stands for each in C. */
  readonly #objects = new Map<Pointer, GPUBuffer | Plan | Job>();
  readonly #enqueued: { job: Job; count: number }[] = [];
  readonly #offered = new Map<string, { data: Pointer; bytes: number }>();

  constructor(gpu: Prefixa, module: Module) {
    this.#gpu = gpu;
    this.#module = module;
  }

  describeDevice(target: Pointer): void {
    const { planner, core } = this.#gpu.context;
    planner.wasm.withArguments((memory) => {
      const struct = planner.writeTarget(memory, { ...core.target, tuning: undefined });
      this.#module.bytes(target).set(planner.wasm.bytes(struct, planner.schema.target.size));
    });
  }

  tune(tuning: Pointer): void {
    this.#gpu.retune(this.#module.text(tuning));
  }

  countPipelines(count: Pointer): void {
    this.#module.view(count).setUint32(0, this.#gpu.context.gpu.pipelinesCompiled, true);
  }

  collectives(desc: Pointer, source: Pointer): void {
    const options = this.#read(this.#gpu.context.planner.schema.collectives, desc);
    const text = this.#module.newText(this.#gpu.collectives(options as object as CollectivesDesc));
    this.#module.view(source).setUint32(0, text, true);
  }

  createBuffer(buffer: Pointer, bytes: number): void {
    this.#objects.set(buffer, this.#gpu.createBuffer(bytes));
  }

  upload(to: Pointer, from: Pointer): void {
    const { buffer, offset, size } = this.#range(to);
    this.#gpu.context.gpu.write(buffer, this.#module.bytes(from, size), offset);
  }

  async download(to: Pointer, from: Pointer): Promise<void> {
    const bytes = new Uint8Array(await this.#gpu.read(this.#range(from)));
    this.#module.bytes(to).set(bytes);
  }

  async plan(plan: Pointer, primitive: Pointer, desc: Pointer): Promise<void> {
    const name = this.#module.text(primitive) as keyof Primitives;
    this.#objects.set(plan, await this.#gpu.plan(name, this.#description(name, desc) as never));
  }

  bind(job: Pointer, plan: Pointer, buffers: Pointer): void {
    const { schema } = this.#gpu.context.planner;
    const { paramsData, paramsSize, ...members } = this.#read(schema.buffers, buffers);
    if (paramsData)
      members.params = this.#module.bytes(paramsData as Pointer, paramsSize as number);
    for (const { name, offset } of schema.roles) {
      const range = this.#range(buffers + offset);
      if (range.buffer) members[name] = range;
    }
    this.#objects.set(job, (this.#objects.get(plan) as Plan).bind(members));
  }

  destroy(object: Pointer): void {
    this.#objects.get(object)?.destroy();
    this.#objects.delete(object);
  }

  /** For a case that ended part of the way through. */
  destroyAll(): void {
    for (const object of this.#objects.keys()) this.destroy(object);
  }

  run(job: Pointer, count: number): Promise<void> {
    return (this.#objects.get(job) as Job).run(count);
  }

  enqueue(job: Pointer, count: number): void {
    this.#enqueued.push({ job: this.#objects.get(job) as Job, count });
  }

  /** In one pass, since `run` already records into an encoder. */
  submit(): void {
    this.#gpu.context.gpu.submit((encoder) => {
      const pass = encoder.beginComputePass();
      for (const { job, count } of this.#enqueued.splice(0)) job.record(pass, count);
      pass.end();
    });
  }

  finish(): Promise<void> {
    return this.#gpu.device.queue.onSubmittedWorkDone();
  }

  offerArray(role: Pointer, data: Pointer, bytes: number): void {
    this.#offered.set(camelCase(this.#module.text(role)), { data, bytes });
  }

  /** Follows an offer of each array. */
  async callOnHost(primitive: Pointer, desc: Pointer, extents: Pointer): Promise<void> {
    const name = this.#module.text(primitive) as Name;
    const members: Record<string, unknown> = { ...this.#description(name, desc) };
    for (const [role, { data, bytes }] of this.#offered) {
      members[role] = this.#module.bytes(data, bytes);
    }
    this.#offered.clear();
    for (const [i, extent] of this.#gpu.context.planner.primitive(name).extents.entries()) {
      members[extent.name] ??= Number(this.#module.view(extents).getBigUint64(8 * i, true));
    }
    await this.#gpu.host.run(name, members);
  }

  #description(primitive: string, desc: Pointer): object {
    const { planner } = this.#gpu.context;
    const struct = planner.primitive(primitive).desc;
    const options = this.#read(struct, desc);
    for (const { name, kind } of struct.fields) {
      if (kind !== "value" || !options[name]) continue;
      const { bytes } = planner.valueLayout(primitive, options);
      options[name] = this.#module.bytes(options[name] as Pointer, bytes).slice();
    }
    return options;
  }

  #range(range: Pointer): Required<GPUBufferBinding> {
    const members = this.#read(this.#gpu.context.planner.schema.range, range);
    const buffer = this.#objects.get(members.buffer as Pointer) as GPUBuffer;
    return { buffer, offset: members.offset as number, size: members.size as number };
  }

  /** Both modules are built from the same C, so the planner's tables describe this one too. */
  #read({ fields }: Struct, struct: Pointer): Record<string, unknown> {
    return Object.fromEntries(fields.map((field) => [field.name, this.#member(field, struct)]));
  }

  #member({ kind, offset, values }: Field, struct: Pointer): unknown {
    const view = this.#module.view(struct + offset);
    if (kind === "bool") return view.getUint8(0) !== 0;
    if (kind === "u64") return Number(view.getBigUint64(0, true));
    if (kind === "f64") return view.getFloat64(0, true);
    const word = view.getUint32(0, true);
    if (kind === "enum") return values[word] ?? word;
    if (kind === "text") return word ? this.#module.text(word) : undefined;
    return kind === "value" ? word || undefined : word;
  }
}
