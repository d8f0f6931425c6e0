// One device, shared by Prefixa and PlayCanvas.
import { StorageBuffer, WebgpuGraphicsDevice } from "playcanvas";
import { attach, open } from "prefixa";

/** Default limits, and no feature but the timestamps that the benchmark itself needs. */
async function openBare(dawn, options) {
  const adapter = await dawn.requestAdapter({ powerPreference: "high-performance" });
  const device = await adapter.requestDevice({ requiredFeatures: ["timestamp-query"] });
  return attach(device, { ...options, disable: ["immediates"] });
}

function startPlayCanvas(dawn, device) {
  const canvas = {
    width: 1,
    height: 1,
    getContext: () => null,
    getBoundingClientRect: () => ({ width: 1, height: 1 }),
    ownerDocument: { defaultView: { navigator: { gpu: dawn } } },
  };
  const adapter = { info: device.adapterInfo, limits: device.limits, features: device.features };
  return new WebgpuGraphicsDevice(canvas).initFromGpuDevice(adapter, device);
}

export class Rig {
  #owned = [];

  constructor(dawn, gpu) {
    this.gpu = gpu;
    this.device = gpu.device;
    this.playCanvas = startPlayCanvas(dawn, gpu.device);
    this.software = gpu.report.info.isFallbackAdapter;
  }

  static async open(dawn, { bare, tuning }) {
    const options = { require: ["timestamps"], tuning };
    return new Rig(dawn, await (bare ? openBare(dawn, options) : open({ gpu: dawn, ...options })));
  }

  /** PlayCanvas records only into its own encoder, so everything does. */
  get encoder() {
    return this.playCanvas.getCommandEncoder();
  }

  submit() {
    this.playCanvas.submit();
  }

  /** Keeps something until the contender is done. */
  own(resource) {
    this.#owned.push(resource);
    return resource;
  }

  release() {
    for (const resource of this.#owned.splice(0)) resource.destroy();
    this.submit();
  }

  buffer(source) {
    return this.own(this.gpu.createBuffer(source));
  }

  /** Its GPUBuffer is `impl.buffer`. */
  playCanvasBuffer(bytes) {
    const usage = GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    return this.own(new StorageBuffer(this.playCanvas, bytes, usage));
  }

  copy(from, to, offset = 0) {
    this.encoder.copyBufferToBuffer(from, 0, to, offset, from.size);
  }
}
