// Pairs of u32s. PlayCanvas takes its OneSweep on NVIDIA with subgroups, and its portable sort
// elsewhere.
import { ComputeRadixSort } from "playcanvas";

export const takes = ({ options, changed }) =>
  options.values === "u32" && changed.every((name) => ["values", "capacity"].includes(name));

export function prepare(rig, { count }, inputs) {
  const [keys, values] = [inputs.in, inputs.values_in].map((input) => {
    const copy = rig.playCanvasBuffer(4 * count);
    rig.copy(input, copy.impl.buffer);
    return copy;
  });
  const sorter = rig.own(new ComputeRadixSort(rig.playCanvas));
  return {
    record: () => sorter.sort(keys, count, 32, values),
    outputs: () => ({
      out: { buffer: sorter.sortedKeys.impl.buffer },
      values_out: { buffer: sorter.sortedIndices.impl.buffer },
    }),
  };
}
