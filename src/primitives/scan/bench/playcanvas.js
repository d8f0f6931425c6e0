// PlayCanvas has only the exclusive sum of u32s, and only in place.
import { PrefixSumKernel } from "playcanvas/build/playcanvas/src/scene/graphics/prefix-sum-kernel.js";

const HEEDED = ["type", "exclusive", "capacity", "in_place"];

export const takes = ({ options, changed, gpu_count }) =>
  ["default", "u32"].includes(options.type) &&
  options.exclusive &&
  !gpu_count &&
  changed.every((name) => HEEDED.includes(name));

export function prepare(rig, { count }, inputs) {
  const data = rig.playCanvasBuffer(4 * count);
  const kernel = rig.own(new PrefixSumKernel(rig.playCanvas));
  kernel.resize(data, count);
  return {
    reset: () => rig.copy(inputs.in, data.impl.buffer),
    record: () => kernel.dispatch(rig.playCanvas),
    outputs: () => ({ out: { buffer: data.impl.buffer } }),
  };
}
