// What a user's compiler should infer. This is checked, not run.
import { attach, type Job } from "prefixa";

export async function use(device: GPUDevice, buffer: GPUBuffer) {
  const gpu = await attach(device);
  const floats: Float32Array = await gpu.scan(new Float32Array(1), { exclusive: true });
  const sum: bigint = await gpu.reduce(new BigInt64Array(1));
  const best: { value: number; index: number } = await gpu.reduce(floats, { op: "argmax" });
  const job: Job = gpu.planSync("scan", { capacity: 1 }).bind({ in: buffer, out: { buffer } });
  gpu.planSync("scan", { shape: [2, 3], axis: 0 });
  // @ts-expect-error Without a shape, a plan needs a capacity.
  gpu.planSync("scan", { length: 3 });
  // @ts-expect-error Only a scan can be exclusive.
  gpu.planSync("reduce", { capacity: 1, exclusive: true });
  return [sum, best, job];
}
