// Node's side of bench/turn.h. Node has no flock, so the command of that name holds the locks.
import { spawn } from "node:child_process";
import { once } from "node:events";

const path = process.env.PREFIXA_BENCH_LOCK;

export const takesTurns = Boolean(path);

/** Gives the function that unlocks. */
async function lock(file) {
  const holder = spawn("flock", [file, "cat"], { stdio: ["pipe", "pipe", "inherit"] });
  holder.stdin.write("held");
  await once(holder.stdout, "data");
  return () => holder.stdin.end();
}

/** Does some work alone on the GPU. */
export async function inTurn(work) {
  if (!takesTurns) return work();
  const leaveQueue = await lock(`${path}.queue`);
  const unlock = await lock(path);
  leaveQueue();
  try {
    return await work();
  } finally {
    unlock();
  }
}
