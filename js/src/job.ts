import type { Context } from "./context.js";
import type { Binding, Schedule } from "./core.js";
import { bytesOf } from "./elements.js";
import { oneOf, PrefixaError, refuse, wholeNumber } from "./error.js";
import { requireUsage, resolveRange, Usage } from "./gpu.js";
import { Claim } from "./lifetime.js";
import { byRole, readMembers } from "./options.js";
import type { Pipeline } from "./pipeline.js";
import type { Plan } from "./plan.js";
import type { Planner, Range } from "./planner.js";
import type { BufferRange } from "./primitives.js";

/** The bits of the word that a job writes to `status`. */
export const Status = {
  /** A count on the GPU was too large. */
  COUNT_CLAMPED: 1,
  /** The offsets decrease or pass the count. The results mean nothing. */
  BAD_OFFSETS: 2,
  /** The driver cut loops short, as older releases of lavapipe do. The results mean nothing. */
  LOOP_LIMIT: 4,
  /** There were more results than `out` has room for. */
  OUT_CLAMPED: 8,
  /** A key named no group, or an index no element. */
  OUT_OF_RANGE: 16,
} as const;

interface Dispatch {
  pipeline: GPUComputePipeline;
  group: GPUBindGroup;
  immediateWords: number;
  indirect: Required<GPUBufferBinding> | undefined;
}

/** Gives each of the caller's buffers a number, by which the planner tells them apart. */
function numberBuffers({ schema }: Planner, members: object) {
  const roles = schema.roles.map((role) => role.name);
  const others = ["firstIndex", "carries", "dispatchSize"];
  const buffers: (GPUBuffer | undefined)[] = [undefined];
  const ranges = new Map<string, Range>();
  const rest: Record<string, unknown> = {};
  const given = readMembers("the buffers", members, [...roles, "extra", ...others]);
  for (const [name, value] of byRole(given)) {
    if (oneOf("a buffer's name", name, [...roles, ...others]) >= roles.length) {
      rest[name] = value;
      continue;
    }
    if (name === "params" && ArrayBuffer.isView(value)) {
      Object.assign(rest, { paramsData: bytesOf(name, value), paramsSize: value.byteLength });
      continue;
    }
    const { buffer, offset, size } = resolveRange(name, value as BufferRange);
    requireUsage(name, buffer, name === "params" ? "UNIFORM" : "STORAGE");
    if (!buffers.includes(buffer)) buffers.push(buffer);
    ranges.set(name, { buffer: buffers.indexOf(buffer), offset, size });
  }
  return { buffers, ranges, rest };
}

/** An input with more elements, within the capacity, than the other arrays leave room for. */
function findCutInput({ context, recipe }: Plan, ranges: Map<string, Range>, maxCount: number) {
  const { portCount } = context.planner.wasm.exports;
  for (const { role, followsCount, written, pointer } of recipe.ports) {
    const size = ranges.get(role)?.size;
    // A sort that borrows its input writes it too.
    if (!followsCount || (written && role !== "in") || !size) continue;
    // Up to three bytes at the end may be padding, and not elements.
    const unpadded = portCount(pointer, Math.max(size - 4, 0)) + 1;
    const count = Math.min(unpadded, portCount(pointer, size), recipe.capacity);
    if (count > maxCount) return { role, count };
  }
  return undefined;
}

/** A plan with its buffers attached, to be recorded any number of times. */
export class Job {
  /** The largest count that fits both the plan's capacity and the arrays. */
  readonly maxCount: number;

  readonly #plan: Plan;
  readonly #schedule: Schedule;
  readonly #scheduleClaim: Claim;
  readonly #recipeClaim: Claim;
  readonly #buffers: GPUBuffer[];
  readonly #callersBuffers: (GPUBuffer | undefined)[];
  #dispatches: Dispatch[] | undefined;
  readonly #cutInput: ReturnType<typeof findCutInput>;
  readonly #passDescriptor = { label: "prefixa" };

  /** @internal With `onlyCount`, it has only the dispatches of that count. Await `compile` then. */
  constructor(plan: Plan, members: object, onlyCount?: number) {
    const { context } = plan;
    const { planner } = context;
    const { buffers, ranges, rest } = numberBuffers(planner, members);
    const schedule = context.core.makeSchedule(plan.recipe, ranges, rest, onlyCount);
    this.#plan = plan;
    this.#schedule = schedule;
    this.#scheduleClaim = new Claim(planner.wasm.exports.freeSchedule.bind(null, schedule.pointer));
    this.#recipeClaim = new Claim(plan.claim);
    this.#buffers = context.createBuffers("job", schedule.buffers);
    this.maxCount = schedule.maxCount;
    this.#cutInput = findCutInput(plan, ranges, schedule.maxCount);
    this.#callersBuffers = buffers;
    if (onlyCount === undefined) this.#dispatches = this.#createBindGroups();
  }

  /** @internal Compiles the kernels that it runs, all at once. */
  compile(): Promise<unknown> {
    const { pipelines } = this.#plan;
    return Promise.all(this.#schedule.dispatches.map(({ kernel }) => pipelines[kernel]?.compile()));
  }

  /** Records the job over `count` elements, into your pass or into a new pass of your encoder.
   * It overwrites the pass's pipeline, immediates and bind group 0. The default count is that of
   * the inputs, up to the plan's capacity. */
  record(into: GPUComputePassEncoder | GPUCommandEncoder, count = this.#wholeCount()): void {
    this.#plan.checkUsable();
    if (this.#scheduleClaim.released) refuse("this job was destroyed: bind another");
    const { wasm } = this.#plan.context.planner;
    if (!wasm.exports.acceptsCount(this.#schedule.pointer, wholeNumber("count", count))) {
      wasm.answer(wasm.exports.checkCount(this.#schedule.pointer, count));
    }
    if (typeof (into as GPUCommandEncoder)?.beginComputePass === "function") {
      const pass = (into as GPUCommandEncoder).beginComputePass(this.#passDescriptor);
      this.#dispatch(pass, count);
      pass.end();
    } else if (typeof (into as GPUComputePassEncoder)?.dispatchWorkgroups === "function") {
      this.#dispatch(into as GPUComputePassEncoder, count);
    } else {
      refuse("record takes a GPUCommandEncoder or a GPUComputePassEncoder");
    }
  }

  /** Submits the job and waits. Rejects if WebGPU refuses it, or the driver cuts its loops short. */
  run(count?: number): Promise<void> {
    return Job.runAll(this.#plan.context, [[this, count]]);
  }

  /** @internal In order, and in one submission. */
  static async runAll(context: Context, steps: [Job, number | undefined][]): Promise<void> {
    const { gpu } = context;
    if (steps.some(([job]) => job.#plan.context !== context)) {
      refuse("a job runs only on the Prefixa that planned it");
    }
    // Each run resets its job's alarm, and a job may come again, so each alarm is saved at once.
    const alarms = steps.filter(([job]) => job.#schedule.alarm);
    const words = new Uint8Array(4 * alarms.length);
    let saved = undefined as GPUBuffer | undefined;
    const submitted = gpu.checked(() => {
      const to = words.length
        ? gpu.createBuffer("alarms", words.length, Usage.COPY_SRC)
        : undefined;
      saved = to;
      gpu.submit((encoder) => {
        for (const step of steps) {
          const [job, count] = step;
          const { alarm } = job.#schedule;
          job.record(encoder, count);
          if (!alarm || !to) continue;
          const from = job.#buffers[alarm.buffer] as GPUBuffer;
          encoder.copyBufferToBuffer(from, alarm.offset, to, 4 * alarms.indexOf(step), 4);
        }
      });
    });
    const outcomes = await Promise.allSettled([submitted, saved && gpu.read(saved, 0, words)]);
    saved?.destroy();
    // A kernel that did not compile is the cause of whatever else went wrong.
    await Promise.all(steps.map(([job]) => job.compile()));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    const { wasm } = context.planner;
    if (words.some(Boolean)) wasm.answer(wasm.exports.loopLimit());
    if (!saved) await gpu.wait(gpu.device.queue.onSubmittedWorkDone());
  }

  /** Submit what you recorded first. It need not have finished. */
  destroy(): void {
    for (const buffer of this.#buffers) buffer.destroy();
    this.#scheduleClaim.release();
    this.#recipeClaim.release();
  }

  #createBindGroups(): Dispatch[] {
    const { context, pipelines } = this.#plan;
    const owners = { caller: this.#callersBuffers, job: this.#buffers, device: context.buffers };
    const resource = ({ owner, buffer, offset, size }: Binding) => ({
      buffer: owners[owner][buffer] as GPUBuffer,
      offset,
      size,
    });
    return this.#schedule.dispatches.map(({ kernel, bindings, indirect }) => {
      const source = pipelines[kernel] as Pipeline;
      const { pipeline, groupLayout } = source.compileSync();
      const group = context.gpu.device.createBindGroup({
        label: pipeline.label,
        layout: groupLayout,
        entries: bindings.map((range, binding) => ({ binding, resource: resource(range) })),
      });
      const immediateWords = source.kernel.immediateBytes / 4;
      return { pipeline, group, immediateWords, indirect: indirect && resource(indirect) };
    });
  }

  #wholeCount(): number {
    if (!this.#cutInput) return this.maxCount;
    const { role, count } = this.#cutInput;
    throw new PrefixaError(
      "limit",
      `'${role}' has at least ${count} elements, but the job's other arrays have room for only ` +
        `${this.maxCount}: make them longer, or give a count`,
    );
  }

  /** WebGPU reads each launch straight from the planner's memory, so nothing is allocated. */
  #dispatch(pass: GPUComputePassEncoder, count: number): void {
    const { wasm, schema } = this.#plan.context.planner;
    const { groups, immediates, offsetCount, offsets } = schema.launch;
    this.#dispatches ??= this.#createBindGroups();
    const { words } = wasm;
    for (let i = 0; i < this.#dispatches.length; i++) {
      if (!wasm.exports.launch(this.#schedule.pointer, i, count)) continue;
      const { pipeline, group, immediateWords, indirect } = this.#dispatches[i] as Dispatch;
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group, words, offsets, words[offsetCount] as number);
      if (immediateWords) pass.setImmediates(0, words, immediates, immediateWords);
      if (indirect) pass.dispatchWorkgroupsIndirect(indirect.buffer, indirect.offset);
      else pass.dispatchWorkgroups(words[groups] as number, words[groups + 1], words[groups + 2]);
    }
  }
}
