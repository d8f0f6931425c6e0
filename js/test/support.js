import assert from "node:assert/strict";
import { after } from "node:test";
import { open } from "prefixa";
import { dawn } from "../dev/dawn.js";

const devices = [];
const uncaptured = [];
after(() => {
  for (const device of devices) device.destroy();
  assert.deepEqual(uncaptured, []);
});

/** Any validation error that the device leaves uncaptured fails the file. */
function watch(device) {
  device.addEventListener("uncapturederror", (event) => uncaptured.push(event.error.message));
  devices.push(device);
  return device;
}

/** Short strips make short kernels, which SwiftShader compiles sooner. The shared cases, the manual's
 * examples and the page use the default ones. */
export const QUICK = { tuning: "tile.words=4,sort.words=4,sort.small_words=4" };

export async function openGpu(options) {
  const gpu = await open({ gpu: dawn, ...QUICK, ...options });
  watch(gpu.device);
  return gpu;
}

/** With default limits and no optional feature. */
export async function plainDevice() {
  return watch(await (await dawn.requestAdapter()).requestDevice());
}

/** The object with some of its members replaced. */
export function disguise(object, members) {
  return new Proxy(object, {
    get(_, name) {
      if (Object.hasOwn(members, name)) return members[name];
      return typeof object[name] === "function" ? object[name].bind(object) : object[name];
    },
  });
}

/** A plain device whose kernels do nothing, and so compile at once. */
export async function idleDevice() {
  const device = await plainDevice();
  const code = "@compute @workgroup_size(1) fn main() {}";
  return disguise(device, { createShaderModule: () => device.createShaderModule({ code }) });
}

/** The device, and a list of each call of a `create` method on it. */
export function spyOn(device) {
  const calls = [];
  const members = {};
  for (const name in device) {
    if (!name.startsWith("create")) continue;
    members[name] = (descriptor) => {
      calls.push(name);
      return device[name](descriptor);
    };
  }
  return { device: disguise(device, members), calls };
}

/** Steps x -> scale * x + shift, which do not commute. */
export const AFFINE = {
  wgsl: `
    struct T { scale: u32, shift: u32 }
    fn identity() -> T { return T(1u, 0u); }
    fn combine(left: T, right: T) -> T {
        return T(left.scale * right.scale, left.shift * right.scale + right.shift);
    }`,
};

export async function readWords(gpu, range) {
  return Array.from(new Uint32Array(await gpu.read(range)));
}

/** Names the first difference, where deepEqual would print all of two long arrays. */
export function assertSame(actual, expected, what = "") {
  assert.equal(actual.length, expected.length, `${what}: length`);
  const i = expected.findIndex((value, i) => !Object.is(actual[i], value));
  assert.ok(i < 0, `${what}: element ${i} of ${actual.length} is ${actual[i]}, not ${expected[i]}`);
}
