// Tint accepts the kernels of every option of every primitive. No pipeline is made, so any GPU can be the target.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Core } from "../dist/modules/core.js";
import { firstError } from "../dist/modules/open.js";
import { EVERY_CASE } from "./cases.js";
import { AFFINE, openGpu } from "./support.js";
import { complete, planner, settingsOf, tryRecipe } from "./variants.js";

const { device, report } = await openGpu({ require: ["subgroups", "immediates"] });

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

/** The same numbers below `limit` on every run. */
function seeded() {
  let state = 1;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

/** Adds to a recipe those of some random settings that go with it. */
function mix(core, primitive, recipe, roll) {
  const settings = settingsOf(primitive);
  const byOption = [...new Set(settings.flatMap(Object.keys))].map((name) =>
    settings.filter((setting) => name in setting),
  );
  let mixed = recipe;
  for (let tries = roll(6); tries > 0; tries--) {
    const values = byOption[roll(byOption.length)];
    mixed = tryRecipe(core, primitive, { ...values[roll(values.length)], ...mixed.desc }) ?? mixed;
  }
  return mixed;
}

/** Flags are tried on each target, and other settings on one each. A monoid is the same text in
 * every primitive, so the reduce alone has each pair of a type and an operator. */
function everyGoalOf(primitive) {
  const settings = [{}, ...settingsOf(primitive)];
  const having = (name) => (primitive === "reduce" ? settings.filter((one) => name in one) : []);
  const pairs = having("type").flatMap((type) => having("op").map((op) => ({ ...type, ...op })));
  return [...settings, ...pairs].flatMap((goal, i) => {
    const isFlag = Object.values(goal).every((value) => value === true);
    return (isFlag ? TARGETS : [TARGETS[i % TARGETS.length]]).map((on) => [primitive, on, goal]);
  });
}

/** Every fifth of those, or in a long run all, and then for each option that is still `unset` as many as it takes. */
function* goalsOf(family, unset) {
  const all = family.flatMap(everyGoalOf);
  // The targets come in turn, so the step shares no factor with their number.
  const isChosen = (_, i) => EVERY_CASE || i % 5 === 0;
  yield* all.filter(isChosen);
  for (const entry of all) if (Object.keys(entry[2]).some((name) => unset.has(name))) yield entry;
}

async function assertAccepted(wgsl, what) {
  const error = await firstError(device, wgsl);
  assert.ok(!error, `${what}: ${error?.message}\n${wgsl.split("\n")[error?.lineNum - 1]}`);
}

/** Primitives that share a descriptor go together, since each may refuse the other's options. */
const FAMILIES = new Map();
for (const primitive of planner.schema.primitives) {
  const key = JSON.stringify(planner.primitive(primitive).desc);
  FAMILIES.set(key, [...(FAMILIES.get(key) ?? []), primitive]);
}

for (const family of FAMILIES.values()) {
  test(`the kernels of ${family.join(" and ")}`, async (t) => {
    const unset = new Set(settingsOf(family[0]).flatMap(Object.keys));
    const [seen, roll] = [new Set(), seeded()];
    for (const [primitive, on, goal] of goalsOf(family, unset)) {
      const core = CORES.get(on);
      const simplest = complete(core, primitive, { ...goal, capacity: 1 << 20 });
      if (!simplest) continue;
      const { desc, kernels } = mix(core, primitive, simplest, roll);
      for (const name in desc) unset.delete(name);
      for (const { wgsl, label } of kernels.filter(({ wgsl }) => !seen.has(wgsl))) {
        seen.add(wgsl);
        await assertAccepted(wgsl, `${label} of ${JSON.stringify([desc, on])}`);
      }
    }
    t.diagnostic(`${seen.size} kernels`);
    assert.ok(seen.size > 0);
    assert.deepEqual([...unset], [], "no description with these options was accepted");
  });
}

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
