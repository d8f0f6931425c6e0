// WebGPU in Node, from the `webgpu` package or from its one binary.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json";

export async function loadDawn(file) {
  // Dawn refuses older versions of lavapipe, so a machine with no GPU borrows Chromium's driver.
  if (existsSync(SWIFTSHADER)) process.env.VK_ADD_DRIVER_FILES ??= SWIFTSHADER;
  const { create, globals } = file
    ? createRequire(import.meta.url)(resolve(file))
    : await import("webgpu");
  Object.assign(globalThis, globals);
  return create(["disable-dawn-features=timestamp_quantization"]);
}
