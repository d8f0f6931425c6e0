// What prefixa/core.h gives without a core. Like the C behind it, this calls no GPU API.
import { resolveShape, shapeNames } from "./axes.js";
import { boxLayout, type Contents, type Layout, type MonoidLayout } from "./elements.js";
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

export interface Declaration {
  pointer: Pointer;
  desc: Struct;
  /** `role` is the optional u32 on the GPU that lowers it, or "". */
  extents: { name: string; option: string; role: string }[];
  /** A role may come several times, under different conditions: see pfx_when in core.h. */
  ports: { role: string; optional: boolean; option: string; values: number }[];
}

export interface Inspected {
  /** Such WGSL leaves a tree's monoid to `type` and `op`. */
  onlyClassifies: boolean;
  /** What its resources, its predicate and its classifier take. */
  roles: Record<string, Contents | undefined>;
}

/** `buffer` is any number but 0 that tells the caller's buffers apart. */
export interface Range {
  buffer: number;
  offset: number;
  size: number;
}

interface Schema
  extends Record<"target" | "options" | "collectives" | "monoid" | "range" | "buffers", Struct> {
  roles: { name: string; offset: number }[];
  features: Feature[];
  primitives: string[];
  /** By their numbers in C. */
  errors: string[];
  /** Where `launch` leaves its results, as indices into `Wasm.words`. */
  launch: { groups: number; immediates: number; offsetCount: number; offsets: number };
}

export function readDescription(struct: Struct, desc: unknown): Record<string, unknown> {
  const names = [...struct.fields.map(({ name }) => name), ...shapeNames(struct)];
  return resolveShape(readMembers("the description", desc, names)).options;
}

export const monoidOf = ({ type, op, wgsl, inType, outType }: Monoid) => ({
  type,
  op,
  wgsl,
  inType,
  outType,
});

let loading: Promise<Planner> | undefined;

export class Planner {
  readonly wasm: Wasm;
  readonly schema: Schema;
  readonly #declarations = new Map<string, Declaration>();

  constructor(wasm: Wasm) {
    this.wasm = wasm;
    this.schema = wasm.answer(wasm.exports.schema());
  }

  /** One planner serves every device. */
  static load(): Promise<Planner> {
    loading ??= Wasm.load().then((wasm) => new Planner(wasm));
    return loading;
  }

  primitive(name: string): Declaration {
    const declaration: Declaration =
      this.#declarations.get(name) ??
      this.ask((memory) => this.wasm.exports.primitive(memory.text("the primitive", name)));
    this.#declarations.set(name, declaration);
    return declaration;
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
    return this.ask((memory) => this.wasm.exports.probe(this.writeTarget(memory, target)));
  }

  collectives(target: Target, desc: CollectivesDesc): string {
    return this.ask<{ wgsl: string }>((memory) =>
      this.wasm.exports.collectives(
        this.writeTarget(memory, target),
        memory.struct(this.schema.collectives, readDescription(this.schema.collectives, desc)),
      ),
    ).wgsl;
  }

  /** Only the members of a `Monoid` count. */
  layout(desc: Monoid, isMap = false): MonoidLayout {
    return this.ask((memory) =>
      this.wasm.exports.layout(memory.struct(this.schema.monoid, monoidOf(desc)), isMap),
    );
  }

  /** That of the primitive's `initial`. */
  valueLayout(primitive: string, desc: Monoid): Layout {
    return primitive === "clip" ? boxLayout(desc.type ?? "f32") : this.layout(desc).value;
  }

  inspect(wgsl: unknown): Inspected {
    return this.ask((memory) => this.wasm.exports.inspect(memory.text("wgsl", wgsl)));
  }

  /** A pfx_buffers. `ranges` go by role, and `rest` has its other members. */
  writeBuffers(memory: Arguments, ranges: Map<string, Range>, rest: object): Pointer {
    const buffers = memory.struct(this.schema.buffers, rest);
    for (const { name, offset } of this.schema.roles) {
      const range = ranges.get(name);
      if (range) memory.write(this.schema.range, buffers + offset, range);
    }
    return buffers;
  }

  ask<Answer>(call: (memory: Arguments) => Pointer): Answer {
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
