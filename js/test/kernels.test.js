// Tint accepts every variant of every kernel. No pipeline is made, so any GPU can be the target.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Core } from "../dist/modules/core.js";
import { firstError } from "../dist/modules/open.js";
import { Planner } from "../dist/modules/planner.js";
import { AFFINE, openGpu } from "./support.js";

const PRIMITIVES = [
  "reduce",
  "scan",
  "map",
  "sort",
  "select",
  "unique",
  "match",
  "scan_down",
  "clip",
  "fold_up",
];

const CLASSIFY = "fn classify(event: u32, index: u32) -> u32 { return event >> 1; }";
const KEEP = "fn keep(x: vec3f, index: u32) -> bool { return x.z > 0.0; }";
const GATHER =
  "var<storage> table: array<f32>;\nfn lift(x: u32, index: u32) -> f32 { return table[x]; }";
/** For the primitives whose `wgsl` is not a monoid. */
const WGSL = { match: CLASSIFY, clip: CLASSIFY, select: KEEP, map: GATHER };

const { device, report } = await openGpu({ require: ["subgroups", "immediates"] });
const planner = await Planner.load();

function target(kind, vendor, features, limits) {
  const granted = { features, limits: { ...report.granted.limits, ...limits } };
  return { kind, vendor, granted };
}

const lanes = (subgroupMin, subgroupMax) => ({ subgroupMin, subgroupMax });
const roomy = { workgroupThreads: 1024, workgroupBytes: 49152 };
const least = { workgroupThreads: 128, workgroupBytes: 16384 };
const TARGETS = [
  target("other", 0x10de, ["subgroups", "immediates"], { ...roomy, ...lanes(32, 32) }),
  target("other", 0x8086, ["subgroups"], { ...roomy, ...lanes(8, 32) }),
  target("software", 0, ["immediates"], lanes(0, 0)),
  target("other", 0, [], { ...least, ...lanes(0, 0) }),
];

const CORES = new Map(TARGETS.map((on) => [on, new Core(planner, on)]));

/** Every pair of these two options would be thousands of kernels. */
const MIXED_TYPES = [
  { inType: "u8", outType: "bf16" },
  { inType: "f16", outType: "f64" },
  { inType: "f64", outType: "f16" },
  { inType: "i16", outType: "i16" },
];
const isMixed = ({ name }) => name in MIXED_TYPES[0];

/** Every combination of the values of the fields of one kind. */
function combinations(fields, kind) {
  return fields
    .filter((field) => field.kind === kind)
    .reduce(
      (descs, { name, values }) =>
        descs.flatMap((desc) =>
          (kind === "bool" ? [false, true] : values).map((value) => ({ ...desc, [name]: value })),
        ),
      [{}],
    );
}

/** Each choice of enums, and each choice of flags on each target, as a list of ways to complete
 * it, since not all go together. The lists start at different places, to mix the choices. */
function variants(fields, wgsl = AFFINE.wgsl) {
  const flags = combinations(fields, "bool");
  const custom = fields.some(({ name }) => name === "wgsl") ? [{ wgsl }] : [];
  const plain = fields.filter((field) => !isMixed(field));
  const mixed = fields.some(isMixed) ? MIXED_TYPES : [];
  const enums = [...custom, ...mixed, ...combinations(plain, "enum")];
  const complete = (desc, list, start) =>
    list.map((_, i) => ({ ...desc, ...list[(start + i) % list.length] }));
  return [
    ...enums.map((desc, i) => [TARGETS[i % TARGETS.length], complete(desc, flags, i >> 2)]),
    ...TARGETS.flatMap((on, t) => flags.map((desc, i) => [on, complete(desc, enums, t * i)])),
  ];
}

async function assertAccepted(wgsl, what) {
  const error = await firstError(device, wgsl);
  assert.ok(!error, `${what}: ${error?.message}\n${wgsl.split("\n")[error?.lineNum - 1]}`);
}

/** Passes over descriptions that mean nothing, such as XOR of floats. */
function firstRecipe(on, primitive, descs) {
  for (const desc of descs) {
    try {
      const recipe = CORES.get(on).makeRecipe(primitive, { ...desc, capacity: 1 << 20 });
      planner.wasm.exports.freeRecipe(recipe.pointer);
      return { desc, kernels: recipe.kernels };
    } catch (error) {
      if (error.code !== "argument") throw error;
    }
  }
  return { desc: {}, kernels: [] };
}

for (const primitive of PRIMITIVES) {
  test(`the kernels of ${primitive}`, async (t) => {
    const { fields } = planner.primitive(primitive).desc;
    const unset = new Set(fields.filter(({ kind }) => kind === "bool" || kind === "enum"));
    const seen = new Set();
    for (const [on, descs] of variants(fields, WGSL[primitive])) {
      const { desc, kernels } = firstRecipe(on, primitive, descs);
      for (const field of unset) if (desc[field.name]) unset.delete(field);
      for (const { wgsl, label } of kernels.filter(({ wgsl }) => !seen.has(wgsl))) {
        seen.add(wgsl);
        await assertAccepted(wgsl, `${label} of ${JSON.stringify([desc, on])}`);
      }
    }
    t.diagnostic(`${seen.size} kernels`);
    assert.deepEqual([...unset], []);
  });
}

/** Too many options go together here to try them all, so monoids and targets take turns. */
test("the kernels of segments", async () => {
  const ways = [
    { by: "offsets" },
    { by: "flags", byteFlags: true },
    { by: "keys", key: "f64" },
    { by: "keys", key: "i16" },
    { by: "rows", rowLength: 3 },
    { by: "rows", rowLength: 3, inStride: 5, outStride: 5 },
  ];
  const monoids = [{}, { type: "f16" }, { wgsl: AFFINE.wgsl }];
  const primitives = { segmented_reduce: {}, segmented_scan: { exclusive: true, inPlace: true } };
  for (const [primitive, options] of Object.entries(primitives)) {
    for (const [i, way] of ways.entries()) {
      for (const [t, on] of TARGETS.entries()) {
        const desc = { ...options, ...way, ...monoids[(i + t) % 3], sharedBuffer: t % 2 === 1 };
        const { kernels } = firstRecipe(on, primitive, [desc]);
        assert.ok(kernels.length > 0, JSON.stringify(desc));
        for (const { wgsl, label } of kernels) {
          await assertAccepted(wgsl, `${label} of ${JSON.stringify([desc, on])}`);
        }
      }
    }
  }
});

test("the probe and the collectives", async () => {
  for (const on of TARGETS) {
    if (on.granted.features.includes("subgroups")) {
      await assertAccepted(planner.probe(on).wgsl, "the probe");
    }
    for (const monoid of [{}, { type: "f32", op: "max" }, { wgsl: AFFINE.wgsl }]) {
      await assertAccepted(
        planner.collectives(on, { ...monoid, workgroupSize: 100 }),
        "collectives",
      );
    }
  }
});
