// Finds descriptions of every primitive from its declaration, so that no test keeps a list of them.
import { Planner } from "../dist/modules/planner.js";
import { AFFINE } from "./support.js";

export const planner = await Planner.load();

/** One of each kind of function that `wgsl` may hold. A primitive refuses those of the others. */
const SAMPLES = [
  AFFINE.wgsl,
  "fn classify(event: u32, index: u32) -> u32 { return event >> 1; }",
  "fn keep(x: vec3f, index: u32) -> bool { return x.z > 0.0; }",
  "var<storage> table: array<f32>;\nfn lift(x: u32, index: u32) -> f32 { return table[x]; }",
  "fn key(x: vec2f, index: u32) -> u32 { return u32(x.y); }",
  "fn bin(x: vec2f, index: u32) -> u32 { return u32(x.y); }",
  "fn less(a: vec3f, b: vec3f) -> bool { return a.z < b.z; }",
  "fn finish(owner: u32, rank: u32, index: u32) -> vec2u { return vec2u(owner, rank); }",
];

/** 12 will do for a size in bytes, a length or a bit, and 2,400 for a stride or many bins. */
const NUMBERS = [12, 2400];
const VALUES = { bool: [true], text: SAMPLES, u32: NUMBERS, u64: NUMBERS, f64: NUMBERS, value: [] };

/** Each way to change one option from its default, as an object of that option. */
export function settingsOf(primitive) {
  const { fields } = planner.primitive(primitive).desc;
  return fields
    .filter(({ name }) => name !== "capacity")
    .flatMap(({ name, kind, values }) =>
      (VALUES[kind] ?? values.slice(1)).map((value) => ({ [name]: value })),
    );
}

/** Its kernels and ports, or nothing if the description means nothing, as XOR of floats does. */
export function tryRecipe(core, primitive, desc) {
  try {
    const { pointer, kernels, ports } = core.makeRecipe(primitive, desc);
    planner.wasm.exports.freeRecipe(pointer);
    return { desc, kernels, ports };
  } catch (error) {
    // An error in a sample has its line and column. Any other in WGSL is the library's own.
    const isOfSample = error.code === "shader" && desc.wgsl && /^\d+:\d+: /.test(error.message);
    if (!["argument", "limit", "unsupported"].includes(error.code) && !isOfSample) throw error;
  }
}

/** `tryRecipe` with what `desc` needs to mean something: numbers, such as a length, and at most one
 * setting of another kind. It takes the fewest. */
export function complete(core, primitive, desc) {
  const settings = settingsOf(primitive);
  const numbers = settings.filter((setting) => Object.values(setting)[0] === NUMBERS[0]);
  const pairs = (list) => list.flatMap((one) => numbers.map((number) => ({ ...number, ...one })));
  for (const more of [{}, ...numbers, ...settings, ...pairs(settings)]) {
    const found = tryRecipe(core, primitive, { ...more, ...desc });
    if (found) return found;
  }
}
