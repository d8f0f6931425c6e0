// Runs any primitive on typed arrays. The core decides how they travel, and this follows it.
import { resolveShape, shapeNames } from "./axes.js";
import { Cache } from "./cache.js";
import type { Context } from "./context.js";
import type { Call, Passage, Piece, Recipe } from "./core.js";
import type { Primitives } from "./declarations.js";
import {
  bytesOf,
  checkScalars,
  elementType,
  encodeValue,
  type Layout,
  type MonoidLayout,
  type ScalarType,
  type Value,
} from "./elements.js";
import { refuse } from "./error.js";
import { Usage } from "./gpu.js";
import { Job } from "./job.js";
import { byRole, keyOf, readMembers } from "./options.js";
import { Plan } from "./plan.js";
import { type Inspected, monoidOf } from "./planner.js";
import type { Monoid } from "./primitives.js";

export type Name = Exclude<keyof Primitives, "shader">;

/** Stands for an array that the call is to make, such as an optional output. */
export const NEW = Symbol();

/** Options, arrays by role, and by its name any extent that no array shows. */
export type Members<Primitive extends Name> = {
  [Member in
    | keyof Primitives[Primitive]["options"]
    | keyof Primitives[Primitive]["buffers"]
    | Primitives[Primitive]["extents"]]?: unknown;
};

/** The bytes of each output. Those that the caller gave no array for fill their buffers. */
export type Results<Primitive extends Name> = Record<
  keyof Primitives[Primitive]["buffers"],
  Uint8Array
>;

const KEPT_PLANS = 64;

const nameOf = (role: string) => (role === "in" ? "the input" : role);

/** The buffers of one call. Calls share none, so any number may be in flight. */
class Run {
  readonly #context: Context;
  readonly #call: Call;
  readonly #arrays: Map<string, Uint8Array>;
  readonly #buffers = new Map<number, GPUBufferBinding>();
  #job: Job | undefined;

  constructor(context: Context, call: Call, arrays: Map<string, Uint8Array>) {
    this.#context = context;
    this.#call = call;
    this.#arrays = arrays;
  }

  /** Makes a piece's job. Its kernels must have `compiled` before it starts. */
  bind(plan: Plan, { moves, count, firstIndex, carries }: Piece) {
    this.#job?.destroy();
    this.#job = undefined;
    const bound = this.#context.gpu.checked(() => {
      if (this.#buffers.size === 0)
        for (const passage of this.#call.passages) this.#create(passage);
      const ranges = moves.map(({ role, buffer }) => [role, this.#buffers.get(buffer)]);
      this.#job = new Job(plan, { ...Object.fromEntries(ranges), firstIndex, carries }, count);
    });
    return { bound, compiled: (this.#job as Job | undefined)?.compile() ?? bound };
  }

  /** Submits a piece and the copies of its results at once, and gives what to wait for. */
  start(piece: Piece): Promise<unknown>[] {
    const { gpu } = this.#context;
    let ran: Promise<void> | undefined;
    const submitted = gpu.checked(() => {
      for (const { role, buffer, offset, sent } of piece.moves) {
        if (sent) gpu.write(this.#buffer(buffer), this.#part(role, offset, sent));
      }
      ran = this.#job?.run(piece.count);
    });
    if (!ran) return [submitted];
    const reads = piece.moves
      .filter(({ received }) => received)
      .map(({ role, buffer, offset, received }) =>
        gpu.read(this.#buffer(buffer), 0, this.#part(role, offset, received)),
      );
    return [submitted, ran, ...reads];
  }

  /** Once `countOut` has arrived, fetches the results whose length it gives, into new arrays. */
  fetchCounted(): Promise<unknown>[] {
    const { gpu, core } = this.#context;
    const counted = this.#call.passages.filter(({ isCounted }) => isCounted);
    return counted.map((passage) => {
      const [count = 0] = new Uint32Array(Uint8Array.from(this.#part("countOut", 0, 4)).buffer);
      const bytes = core.countedBytes(this.#call, passage, count);
      const array = this.#arrays.get(passage.role)?.subarray(0, bytes) ?? new Uint8Array(bytes);
      this.#arrays.set(passage.role, array);
      return gpu.read(this.#buffer(passage.id), 0, array);
    });
  }

  destroy(): void {
    this.#job?.destroy();
    for (const { buffer } of this.#buffers.values()) buffer.destroy();
  }

  #create({ id, role, bufferBytes: size, word }: Passage): void {
    const usage = Usage.STORAGE | Usage.UNIFORM | Usage.COPY_SRC;
    const contents = word ? new Uint8Array(Uint32Array.of(word).buffer) : undefined;
    const buffer = this.#context.gpu.createBuffer(role, size, usage, contents);
    this.#buffers.set(id, { buffer, size });
  }

  #buffer(id: number): GPUBuffer {
    return (this.#buffers.get(id) as GPUBufferBinding).buffer;
  }

  #part(role: string, offset: number, bytes: number): Uint8Array {
    return (this.#arrays.get(role) as Uint8Array).subarray(offset, offset + bytes);
  }
}

/** Makes the new arrays and the copies that a call needs. Gives what restores the inputs. */
function prepareArrays({ passages }: Call, arrays: Map<string, Uint8Array>): () => void {
  const backups: [Uint8Array, Uint8Array][] = [];
  for (const { role, bytes, needsCopy, needsBackup, isCounted } of passages) {
    const given = arrays.get(role)?.subarray(0, bytes);
    if (given) arrays.set(role, needsCopy ? given.slice() : given);
    else if (!isCounted) arrays.set(role, new Uint8Array(bytes));
    if (given && needsBackup) backups.push([given, given.slice()]);
  }
  return () => {
    for (const [array, copy] of backups) array.set(copy);
  };
}

export class Host {
  readonly #context: Context;
  // Calls in flight may still use a plan that is dropped, so the collector is left to free it.
  readonly #plans = new Cache<Plan>(KEPT_PLANS);
  readonly #layouts = new Cache<MonoidLayout>(KEPT_PLANS);
  readonly #inspected = new Cache<Inspected>(KEPT_PLANS);
  readonly #values = new Cache<Layout>(KEPT_PLANS);

  constructor(context: Context) {
    this.#context = context;
  }

  layout(desc: Monoid, isMap = false): MonoidLayout {
    const monoid = monoidOf(desc);
    const { planner } = this.#context;
    return this.#layouts.get(keyOf({ ...monoid, isMap }), () => planner.layout(monoid, isMap));
  }

  inspect(wgsl: unknown): Inspected {
    if (wgsl === undefined) return { onlyClassifies: false, roles: {} };
    return this.#inspected.get(keyOf({ wgsl }), () => this.#context.planner.inspect(wgsl));
  }

  /** Checks the array that a function in `wgsl` takes, whose elements may be of a narrow `type`. */
  checkInput(input: ArrayBufferView, wgsl: unknown, type: ScalarType | undefined): void {
    if (type !== undefined) elementType("type", input, type);
    if (!/(8|16)$/.test(type ?? "")) checkScalars("the input", input, this.inspect(wgsl).roles.in);
  }

  /** Joins a method's own members to the caller's options. The caller may give the names in `more`,
   * the resources of WGSL, and each option that the primitive declares and `own` does not name.
   *
   * In `own`, an array in the place of a type is a default: the type of that array. */
  read<Primitive extends Name, Options extends object>(
    primitive: Primitive,
    own: Members<Primitive>,
    given: Options | undefined,
    more: readonly (keyof Options & string)[] = [],
  ): Options & Members<Primitive> {
    const members: Record<string, unknown> = { ...own };
    const { desc } = this.#context.planner.primitive(primitive);
    const isDefault = (name: string) => ArrayBuffer.isView(members[name]);
    const open = desc.fields
      .filter(({ name, isForPlans }) => !isForPlans && (!(name in own) || isDefault(name)))
      .map(({ name }) => name);
    const resources = open.includes("wgsl") ? ["params", "extra"] : [];
    const names = [...open, ...resources, ...("inner" in own ? [] : shapeNames(desc)), ...more];
    const { options, size }: { options: Record<string, unknown>; size: number | undefined } =
      resolveShape(readMembers("the options", given === undefined ? {} : given, names));
    for (const name of open.filter(isDefault)) {
      options[name] = elementType(
        name,
        members[name] as ArrayBufferView,
        options[name] as ScalarType,
      );
    }
    if (typeof members.in === "number" && options.wgsl !== undefined) {
      // A count stands for an input that `lift` does not read.
      Object.assign(members, { in: undefined, elements: members.in });
    } else if ("in" in own) {
      bytesOf("the input", members.in as ArrayBufferView);
    }
    if (size !== undefined) {
      if ((members.elements ?? size) !== size) {
        refuse(`the count is ${members.elements}, but the shape has ${size} elements`);
      }
      members.elements = size;
    }
    return { ...members, ...options } as Options & Members<Primitive>;
  }

  /** `read`, and then `run`. */
  call<Primitive extends Name, Options extends object>(
    primitive: Primitive,
    own: Members<Primitive>,
    given: Options | undefined,
    more?: readonly (keyof Options & string)[],
  ): Promise<Results<Primitive>> {
    return this.run(primitive, this.read(primitive, own, given, more));
  }

  /** It makes an array for each output that is `NEW`, or that the primitive cannot do without. */
  async run<Primitive extends Name>(
    primitive: Primitive,
    members: Members<Primitive>,
  ): Promise<Results<Primitive>> {
    const { gpu, core } = this.#context;
    gpu.checkAlive();
    const { desc, extents, given } = this.#sort(primitive, members);
    const { recipe } = this.#plan(primitive, desc, [1]);
    const declared = this.inspect(desc.wgsl).roles;
    const wanted = [...given.keys()];
    for (const [role, array] of given) if (array === NEW) given.delete(role);
    for (const { role, written, optional, isTable } of recipe.ports) {
      if (isTable) checkScalars(role, given.get(role), declared[role]);
      else if (written && !optional) wanted.push(role);
    }
    // The caller's arrays are read and filled after waits, by when they may have been transferred.
    const attached = () =>
      new Map(
        [...given].map(([role, array]) => [role, bytesOf(nameOf(role), array as ArrayBufferView)]),
      );
    const arrays = attached();
    if (desc.outer || desc.length) this.#checkShape(recipe, desc, arrays.get("in"), extents[0]);
    const call = core.makeCall(recipe, primitive, desc, { arrays, wanted, extents });

    const run = new Run(this.#context, call, arrays);
    const started: Promise<unknown>[] = [];
    const track = (promises: Promise<unknown>[]) => {
      const all = Promise.all(promises);
      started.push(Promise.allSettled([all, ...promises]));
      return all;
    };
    let restoreInputs = () => {};
    try {
      core.checkOffsets(call, arrays);
      const plan = this.#plan(primitive, desc, call.capacities);
      restoreInputs = prepareArrays(call, arrays);
      let previous: Promise<unknown> | undefined;
      for (let index = 0; index < call.pieces; index++) {
        const piece = core.piece(call, index);
        const { bound, compiled } = run.bind(plan, piece);
        track([bound]);
        await compiled;
        attached();
        // The GPU works on this piece while the last one's results come back.
        const current = track([bound, ...run.start(piece)]);
        await previous;
        previous = current;
      }
      await previous;
      core.checkStatus(arrays.get("status"));
      await track(run.fetchCounted());
    } catch (error) {
      await Promise.all(started);
      attached();
      restoreInputs();
      throw error;
    } finally {
      run.destroy();
      core.freeCall(call);
    }
    return Object.fromEntries(arrays) as Results<Primitive>;
  }

  /** An input that outgrows its shape is a mistake, unless it has gaps, since it may end in one. */
  #checkShape({ ports }: Recipe, desc: object, input: Uint8Array | undefined, size: unknown): void {
    const port = ports.find(({ role }) => role === "in");
    if (!port || !input || size === undefined) return;
    const bytes = this.#context.planner.wasm.exports.portBytes(port.pointer, size as number);
    const hasGaps = Object.entries(desc).some(([name, value]) => value && /^in.*Stride/.test(name));
    if (input.length < bytes || (input.length > bytes && !hasGaps)) {
      refuse(
        `the shape has ${size} elements, or ${bytes} bytes, but the input has ${input.length}`,
      );
    }
  }

  /** Tells options, extents and arrays apart. */
  #sort(primitive: Name, members: object) {
    const { planner } = this.#context;
    const declaration = planner.primitive(primitive);
    const rest: Record<string, unknown> = { ...members };
    const take = (name: string) => {
      const value = rest[name];
      delete rest[name];
      return value;
    };
    const { fields } = declaration.desc;
    const options = fields.filter(({ role }) => !role).map(({ name }) => [name, take(name)]);
    const desc: Record<string, unknown> = Object.fromEntries(options);
    const extents = declaration.extents.map(({ name }) => take(name));
    // Values go through buffers, so that one plan serves them all.
    for (const { name, role } of fields.filter(({ name, role }) => role && name in rest)) {
      const value = take(name) as Value | undefined;
      if (value === undefined) continue;
      const layout = this.#value(primitive, desc);
      // Along an axis, a typed array may hold a value for each line.
      const isPerLine = (desc.outer || desc.length) && ArrayBuffer.isView(value);
      if (isPerLine) checkScalars(name, value, layout);
      rest[role] = isPerLine ? value : encodeValue(name, layout, value);
    }
    return { desc, extents, given: new Map(byRole(rest)) };
  }

  #value(primitive: Name, desc: Monoid): Layout {
    const key = primitive + keyOf(desc);
    const { planner } = this.#context;
    return this.#values.get(key, () => planner.valueLayout(primitive, desc));
  }

  #plan(primitive: Name, desc: object, capacities: number[]): Plan {
    const full: Record<string, unknown> = { ...desc };
    for (const [i, { option }] of this.#context.planner.primitive(primitive).extents.entries()) {
      if (capacities[i]) full[option] = capacities[i];
    }
    const key = primitive + keyOf(full);
    return this.#plans.get(key, () => new Plan(this.#context, primitive, full));
  }
}
