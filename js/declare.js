// Writes TypeScript's types of options and buffers from the declarations in the compiled planner.
// Their comments are those of the descriptors in the public headers.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn, root, scratch } from "./toolchain.js";

const camelCase = (name) => name.replace(/_(.)/g, (_, next) => next.toUpperCase());
const union = (names) => names.map((name) => `"${name}"`).join(" | ") || "never";
const TYPES = {
  bool: "boolean",
  u32: "number",
  u64: "number",
  f64: "number",
  text: "string",
  value: "Value",
};

async function readDeclarations(wasm) {
  const unused = () => 0;
  const imports = { Math, wasi_snapshot_preview1: new Proxy({}, { get: () => unused }) };
  const { exports } = (await WebAssembly.instantiate(wasm, imports)).instance;
  exports._initialize();
  const memory = (pointer) => Buffer.from(exports.memory.buffer, pointer);
  const parse = (at) => JSON.parse(memory(at).toString("utf8", 0, memory(at).indexOf(0)));
  return [...parse(exports.schema()).primitives, "shader"].map((name) => {
    const text = exports.allocate(name.length + 1);
    memory(text).write(name);
    return { name, ...parse(exports.primitive(text)) };
  });
}

/** Gives a function that finds the comment on a member of a struct, if it is a sentence that speaks
 * of nothing that only C has. */
function readComments() {
  const headers = filesIn(join(root, "include"), ".h").map((path) => readFileSync(path, "utf8"));
  const text = headers.join("");
  return (struct, member) => {
    const [, body = ""] =
      text.match(new RegExp(`struct ${struct} \\{(.*?)\\} ${struct};`, "s")) ?? [];
    const [, comment] = body.match(new RegExp(`[ *]${member}[,;].*/\\* ([A-Z\`].*\\.) \\*/`)) ?? [];
    if (!comment || /pfx_|NULL/i.test(comment)) return "";
    return `/** ${camelCase(comment)} */ `;
  };
}

/** The settings of an option that leave out a port whose `when` has these bits. */
function settingsWithout({ kind, values }, bits) {
  const named = { bool: ["false", "true"], enum: values.map((value) => `"${value}"`) };
  const all = named[kind] ?? (TYPES[kind] === "number" ? ["0", "number"] : ["never", TYPES[kind]]);
  const settings = all.filter((_, value) => !((bits >> value) & 1));
  return [...settings, ...(bits & 1 ? [] : ["undefined"])].join(" | ") || "never";
}

function declare({ name, desc, extents, ports }, struct, commentOn) {
  const hasAxis = desc.fields.some((field) => field.name === "inner");
  const option = ({ name, kind, values }) => {
    const mark = name === "capacity" && !hasAxis ? "" : "?";
    const type = TYPES[kind] ?? (values[0] === "default" ? "ScalarType" : union(values));
    return `${commentOn(struct, name)}${camelCase(name)}${mark}: ${type};`;
  };
  const needed = ports.filter(
    ({ role }) => !ports.some((way) => way.role === role && way.optional),
  );
  const buffer = (role) => {
    const mark = needed.some((way) => way.role === role && !way.option) ? "" : "?";
    return `${commentOn("pfx_buffers", role)}${camelCase(role)}${mark}: BufferRange;`;
  };
  const need = ({ role, option, values }) => {
    const unless = settingsWithout(
      desc.fields.find(({ name }) => name === option),
      values,
    );
    return `[role: "${camelCase(role)}", option: "${camelCase(option)}", unless: ${unless}]`;
  };
  const roles = new Set([...ports, ...extents.slice(1)].map(({ role }) => role).filter(Boolean));
  if (roles.has("count_out")) roles.add("dispatch_out");
  const block = (lines) => `{\n${lines.map((line) => `      ${line}\n`).join("")}    }`;
  return `  ${name}: {
    options: ${hasAxis ? "Shaped & " : ""}${block(desc.fields.filter((field) => !field.isForPlans).map(option))};
    desc: Primitives["${name}"]["options"] & ${block(desc.fields.filter((field) => field.isForPlans).map(option))}${hasAxis ? " & Sized" : ""}${desc.fields.some((field) => field.name === "by") ? " & Divided" : ""};
    buffers: ${name === "shader" ? "" : "CommonBuffers & "}${block([...roles].map(buffer))};
    needs: ${
      needed
        .filter((way) => way.option)
        .map(need)
        .join(" | ") || "never"
    };
    extents: ${union(extents.map((extent) => camelCase(extent.name)))};
  };\n`;
}

export async function declareTypes(wasm) {
  const list = readFileSync(join(scratch, "primitives.inc"), "utf8");
  const structs = new Map([...list.matchAll(/\((\w+), *(\w+)/g)].map(([, ...pair]) => pair));
  const commentOn = readComments();
  const declarations = await readDeclarations(wasm);
  const { fields } = declarations.find(({ name }) => name === "scan").desc;
  const scalarTypes = fields.find(({ name }) => name === "type").values.slice(1);
  const entries = declarations.map((declaration) =>
    declare(declaration, structs.get(declaration.name), commentOn),
  );
  return `// Written by js/declare.js, from each primitive's declaration.
import type { Shaped, Sized } from "./axes.js";
import type { Value } from "./elements.js";
import type { BufferRange, CommonBuffers } from "./primitives.js";
import type { Divided } from "./segments.js";

/** Integers wrap. "f16" and "bf16" are accumulated in f32. */
export type ScalarType = ${union(scalarTypes)};

/** \`options\` decide the results. \`desc\` adds those for plans. Each of \`needs\` is an optional
 * buffer that some descriptions cannot do without. */
export interface Primitives {
${entries.join("")}}
`;
}
