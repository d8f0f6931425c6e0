// src/plan/plan.h in JavaScript's terms. Like the C behind it, this calls no GPU API.
import {
  boxLayout,
  type Contents,
  encodeValue,
  type Layout,
  type MonoidLayout,
  type Value,
} from "./elements.js";
import { oneOf } from "./error.js";
import { readFlag, readList, readMembers } from "./options.js";
import type { CollectivesDesc, Monoid, ShaderDesc } from "./primitives.js";
import type { Capabilities, DeviceOptions, Feature } from "./report.js";
import { type Arguments, type Pointer, type Struct, Wasm } from "./wasm.js";

export interface Target {
  kind: "other" | "discrete" | "integrated" | "software";
  vendor: number;
  tuning?: string;
  granted: Capabilities;
}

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
  kind: "array" | "value" | "table" | "segments" | "offsets";
  bytes: number;
  written: boolean;
  /** How much of an output is written: all, what `countOut` says, or the rest of the count. */
  fill: "all" | "counted" | "uncounted";
  /** Its elements are not one to one with those of the count. */
  hasRows: boolean;
  /** Some bytes lie between its rows. */
  hasGaps: boolean;
}

export interface Recipe {
  pointer: Pointer;
  capacity: number;
  largestCapacity: number;
  scratchBytes: number;
  usesIndex: boolean;
  /** Elements in each piece of a host array, if the tuning sets that. Otherwise 0. */
  hostPiece: number;
  ports: Port[];
  kernels: Kernel[];
}

/** `buffer` is any number but 0 that tells the caller's buffers apart. */
export interface Range {
  buffer: number;
  offset: number;
  size: number;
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

interface Schema
  extends Record<"target" | "options" | "collectives" | "range" | "buffers", Struct> {
  roles: { name: string; offset: number }[];
  features: Feature[];
  /** By their numbers in C. */
  errors: string[];
  /** Where `launch` leaves its results, as indices into `Wasm.words`. */
  launch: { groups: number; immediates: number; offsetCount: number; offsets: number };
}

export const readDescription = ({ fields }: Struct, desc: unknown) =>
  readMembers(
    "the description",
    desc,
    fields.map(({ name }) => name),
  );

let loading: Promise<Planner> | undefined;

export class Planner {
  readonly wasm: Wasm;
  readonly schema: Schema;

  constructor(wasm: Wasm) {
    this.wasm = wasm;
    this.schema = wasm.answer(wasm.exports.schema());
  }

  /** One planner serves every device. */
  static load(): Promise<Planner> {
    loading ??= Wasm.load().then((wasm) => new Planner(wasm));
    return loading;
  }

  primitive(name: string): { pointer: Pointer; desc: Struct } {
    return this.#ask((memory) => this.wasm.exports.primitive(memory.text("the primitive", name)));
  }

  grant(offered: Capabilities, options: DeviceOptions): Capabilities {
    const { wasm, schema } = this;
    return wasm.withArguments((memory) => {
      const target = this.writeTarget(memory, {
        kind: "other",
        vendor: 0,
        tuning: options.tuning,
        granted: offered,
      });
      const halves = readFlag("requireF16", options.requireF16) ? ["f16"] : [];
      const asked = memory.struct(schema.options, {
        require: this.#bits([...readList("require", options.require), ...halves]),
        disable: this.#bits(readList("disable", options.disable)),
        minLimits: options.minLimits,
      });
      wasm.answer(wasm.exports.grant(target, asked));
      const { vendor: _, features = 0, ...limits } = wasm.readNumbers(schema.target, target);
      const granted = schema.features.filter((_, bit) => features & (1 << bit));
      return { features: granted, limits: limits as Capabilities["limits"] };
    });
  }

  probe(target: Target): ShaderDesc {
    return this.#ask((memory) => this.wasm.exports.probe(this.writeTarget(memory, target)));
  }

  collectives(target: Target, desc: CollectivesDesc): string {
    return this.#ask<{ wgsl: string }>((memory) =>
      this.wasm.exports.collectives(
        this.writeTarget(memory, target),
        memory.struct(this.schema.collectives, readDescription(this.schema.collectives, desc)),
      ),
    ).wgsl;
  }

  layout({ type, op, wgsl }: Monoid): MonoidLayout {
    return this.#ask((memory) =>
      this.wasm.exports.layout(memory.struct(this.schema.collectives, { type, op, wgsl })),
    );
  }

  /** That of the primitive's `initial`. */
  valueLayout(primitive: string, desc: Monoid): Layout {
    return primitive === "clip" ? boxLayout(desc.type ?? "f32") : this.layout(desc).value;
  }

  /** Such WGSL leaves a tree's monoid to `type` and `op`. */
  onlyClassifies(wgsl: string): boolean {
    const { exports } = this.wasm;
    const { verdict } = this.#ask<{ verdict: number }>((memory) =>
      exports.onlyClassifies(memory.text("wgsl", wgsl)),
    );
    return verdict !== 0;
  }

  /** What the caller's WGSL says that each role holds, apart from what its monoid says. */
  declared(wgsl: string): Record<string, Contents> {
    return this.#ask((memory) => this.wasm.exports.declared(memory.text("wgsl", wgsl)));
  }

  /** Free it with `wasm.exports.freeRecipe`. */
  makeRecipe(target: Target, name: string, desc: object): Recipe {
    const primitive = this.primitive(name);
    const values: Record<string, unknown> = { ...desc };
    for (const { name: option, kind } of primitive.desc.fields) {
      if (kind === "value" && values[option] !== undefined) {
        values[option] = encodeValue(option, this.valueLayout(name, desc), values[option] as Value);
      }
    }
    return this.#ask((memory) =>
      this.wasm.exports.makeRecipe(
        this.writeTarget(memory, target),
        primitive.pointer,
        memory.struct(primitive.desc, values),
      ),
    );
  }

  /** `ranges` go by role, and `rest` has the other members of pfx_buffers. */
  makeSchedule(recipe: Recipe, ranges: Map<string, Range>, rest: object): Schedule {
    return this.#ask((memory) => {
      const buffers = memory.struct(this.schema.buffers, rest);
      for (const { name, offset } of this.schema.roles) {
        memory.write(this.schema.range, buffers + offset, ranges.get(name) ?? {});
      }
      return this.wasm.exports.makeSchedule(recipe.pointer, buffers);
    });
  }

  /** Their contents last until the next call. */
  deviceBuffers(): BufferSpec[] {
    return this.wasm.answer<{ buffers: BufferSpec[] }>(this.wasm.exports.deviceBuffers()).buffers;
  }

  #ask<Answer>(call: (memory: Arguments) => Pointer): Answer {
    return this.wasm.withArguments((memory) => this.wasm.answer<Answer>(call(memory)));
  }

  writeTarget(memory: Arguments, { granted, ...rest }: Target): Pointer {
    const features = this.#bits(granted.features);
    return memory.struct(this.schema.target, { ...rest, ...granted.limits, features });
  }

  #bits(features: readonly string[]): number {
    const bitOf = (feature: string) => 1 << oneOf("a feature", feature, this.schema.features);
    return features.reduce((bits, feature) => bits | bitOf(feature), 0);
  }
}
