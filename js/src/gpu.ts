// A GPUDevice, with its errors and its loss turned into exceptions.
import { PrefixaError, refuse, wholeNumber } from "./error.js";
import { readMembers } from "./options.js";
import type { BufferRange } from "./primitives.js";

// Node has WebGPU's constants as globals only if the user installs them.
export const Usage = {
  MAP_READ: 0x1,
  COPY_SRC: 0x4,
  COPY_DST: 0x8,
  UNIFORM: 0x40,
  STORAGE: 0x80,
  INDIRECT: 0x100,
} as const;
export const COMPUTE_STAGE = 0x4;
const MAP_MODE_READ = 0x1;

export const padded = (bytes: number) => Math.ceil(bytes / 4) * 4;

const isBuffer = (value: unknown): value is GPUBuffer =>
  typeof (value as GPUBuffer)?.usage === "number";

export function resolveRange(name: string, range: BufferRange): Required<GPUBufferBinding> {
  if (isBuffer(range)) return { buffer: range, offset: 0, size: range.size };
  if (!isBuffer(range?.buffer)) refuse(`${name} must be a GPUBuffer or {buffer, offset, size}`);
  const { buffer } = range;
  const { offset = 0, size } = readMembers(name, range, ["buffer", "offset", "size"]);
  const start = wholeNumber(`the offset of ${name}`, offset, buffer.size);
  const rest = buffer.size - start;
  return {
    buffer,
    offset: start,
    size: size === undefined ? rest : wholeNumber(`the size of ${name}`, size, rest),
  };
}

export function requireUsage(name: string, buffer: GPUBuffer, usage: keyof typeof Usage): void {
  if (!(buffer.usage & Usage[usage])) refuse(`${name} needs a buffer with GPUBufferUsage.${usage}`);
}

export class Gpu {
  readonly device: GPUDevice;
  /** For the cases that check what compiles nothing. */
  pipelinesCompiled = 0;
  #end: PrefixaError | undefined;

  constructor(device: GPUDevice) {
    this.device = device;
    device.lost.then(({ reason, message }) => {
      const advice = "open or attach a new one, and make plans and buffers again";
      this.#end ??= new PrefixaError(
        "device-lost",
        `the GPU device was lost (${message || reason}): ${advice}`,
      );
    });
  }

  close(): void {
    this.#end = new PrefixaError("argument", "this Prefixa was destroyed: open or attach another");
  }

  /** Most WebGPU calls seem to succeed on a lost device, so every entry point asks here. */
  checkAlive(): void {
    if (this.#end) throw this.#end;
  }

  /** Rejects if WebGPU objects to what `work` does. `work` must not wait, or the error scopes
   * would take in other callers' errors. */
  async checked<Result>(work: () => Result): Promise<Result> {
    const { device } = this;
    this.checkAlive();
    device.pushErrorScope("validation");
    device.pushErrorScope("out-of-memory");
    let result: Result;
    let scopes: Promise<(GPUError | null)[]>;
    try {
      result = work();
    } finally {
      scopes = Promise.all([device.popErrorScope(), device.popErrorScope()]);
    }
    const [memory, validation] = await this.wait(scopes);
    if (memory) throw new PrefixaError("memory", `out of GPU memory: ${memory.message}`);
    if (validation) throw new PrefixaError("driver", `WebGPU refused: ${validation.message}`);
    return result;
  }

  /** Waits for WebGPU, and puts the device's loss before whatever else came of it. */
  async wait<Result>(promise: Promise<Result>): Promise<Result> {
    try {
      return await promise;
    } catch (cause) {
      // The notice of a loss can come after the failures that it causes.
      await this.device.queue.onSubmittedWorkDone().catch(() => {});
      throw new PrefixaError("driver", `WebGPU failed: ${(cause as Error).message}`, { cause });
    } finally {
      this.checkAlive();
    }
  }

  createBuffer(label: string, bytes: number, usage: number, contents?: Uint8Array): GPUBuffer {
    const buffer = this.device.createBuffer({
      label: `prefixa ${label}`,
      size: Math.max(padded(bytes), 4),
      usage: usage | Usage.COPY_DST,
    });
    if (contents) this.write(buffer, contents);
    return buffer;
  }

  /** Pads the last word with zeros. */
  write(buffer: GPUBuffer, bytes: Uint8Array, offset = 0): void {
    const whole = bytes.length - (bytes.length % 4);
    // Browsers stage a write in one block of memory, and may fail to find a large one.
    const step = 1 << 26;
    for (let start = 0; start < whole; start += step) {
      const piece = bytes.subarray(start, Math.min(start + step, whole));
      // Dawn's Node binding crashes the process on shared memory.
      const isShared = piece.buffer[Symbol.toStringTag] === "SharedArrayBuffer";
      this.device.queue.writeBuffer(buffer, offset + start, isShared ? piece.slice() : piece);
    }
    if (whole === bytes.length) return;
    const last = new Uint8Array(4);
    last.set(bytes.subarray(whole));
    this.device.queue.writeBuffer(buffer, offset + whole, last);
  }

  submit(record: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.device.createCommandEncoder();
    record(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  /** Fills `to` from `offset` in the buffer, as it is after all that has been submitted. */
  async read(buffer: GPUBuffer, offset: number, to: Uint8Array): Promise<void> {
    let staging = undefined as GPUBuffer | undefined;
    try {
      const copy = await this.checked(() => {
        const copy = this.createBuffer("readback", to.length, Usage.MAP_READ);
        staging = copy;
        this.submit((encoder) =>
          encoder.copyBufferToBuffer(buffer, offset, copy, 0, padded(to.length)),
        );
        return copy;
      });
      await this.wait(copy.mapAsync(MAP_MODE_READ));
      to.set(new Uint8Array(copy.getMappedRange(), 0, to.length));
    } finally {
      staging?.destroy();
    }
  }
}
