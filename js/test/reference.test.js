// docs/javascript_reference.md names all that the package has.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as exported from "prefixa";
import { Planner } from "../dist/modules/planner.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const code = read("../../docs/javascript_reference.md").match(/`.*?`/g).join(" ");
const named = new Set(code.match(/\w+/g));
const missing = (names) => [...new Set(names)].filter((name) => name && !named.has(name));

test("the reference has every export, method and member", () => {
  // The types leave out what is internal.
  const classes = ["prefixa", "plan", "job"].map((name) => read(`../dist/modules/${name}.d.ts`));
  const members = classes.join("").match(/(?<=^ {4}(readonly |get )?)\w+(?=[<(:])/gm);
  assert.ok(members.includes("scan") && members.includes("maxCount"));
  assert.deepEqual(missing([...members, ...Object.keys({ ...exported, ...exported.Status })]), []);
});

test("the reference has every primitive, option and buffer", async () => {
  const planner = await Planner.load();
  const names = planner.schema.primitives.flatMap((primitive) => {
    const { desc, ports, extents } = planner.primitive(primitive);
    const options = desc.fields.flatMap(({ name, values }) => [name, ...values]);
    return [primitive, ...options, ...[...ports, ...extents].map(({ role }) => role)];
  });
  assert.deepEqual(missing(names), ["default", "none"]);
});
