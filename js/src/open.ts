// Getting a Prefixa: on the caller's device, or on one opened for them.
import { Context } from "./context.js";
import { PrefixaError, refuse } from "./error.js";
import { Gpu, Usage } from "./gpu.js";
import { type Known, readMembers, readOptions } from "./options.js";
import { Plan } from "./plan.js";
import { Planner } from "./planner.js";
import { Prefixa } from "./prefixa.js";
import {
  type Capabilities,
  capabilitiesOf,
  type DeviceOptions,
  type Feature,
  identify,
  nameOf,
  WEBGPU_FEATURES,
} from "./report.js";

export interface OpenOptions extends DeviceOptions {
  /** Default: `navigator.gpu`. In Node, pass `create([])` from the `webgpu` package. */
  gpu?: GPU;
  /** Default: a high-performance adapter. */
  adapter?: GPURequestAdapterOptions;
}

const ATTACH: Known<DeviceOptions> = {
  require: true,
  requireF16: true,
  disable: true,
  minLimits: true,
  tuning: true,
};
const ADAPTER: Known<GPURequestAdapterOptions> = {
  featureLevel: true,
  powerPreference: true,
  forceFallbackAdapter: true,
  xrCompatible: true,
};
const OPEN: Known<OpenOptions> = { ...ATTACH, gpu: true, adapter: true };

const RAISED_LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxStorageBuffersPerShaderStage",
  "maxComputeWorkgroupStorageSize",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
  "maxComputeWorkgroupSizeY",
  "maxComputeWorkgroupSizeZ",
  "maxComputeWorkgroupsPerDimension",
] as const;

/** The limit, the method and the WGSL extension arrive in browsers one by one. */
async function immediatesWork(device: GPUDevice): Promise<boolean> {
  const pass = device.createCommandEncoder().beginComputePass();
  pass.end();
  if (typeof pass.setImmediates !== "function") return false;
  return !(await firstError(device, "requires immediate_address_space;"));
}

/** Why this device's subgroups cannot be trusted, or "" if they can. */
async function probeSubgroups(context: Context): Promise<string> {
  const { gpu, planner, core } = context;
  const plan = new Plan(context, "shader", planner.probe(core.target));
  // Not zero, so that a probe which never ran does not pass.
  const seen = new Uint32Array([0xffffffff]);
  const bytes = new Uint8Array(seen.buffer);
  const out = gpu.createBuffer("probe", 4, Usage.STORAGE | Usage.COPY_SRC, bytes);
  try {
    await plan.ready;
    const job = plan.bind({ out });
    await job.run(1).finally(() => job.destroy());
    await gpu.read(out, 0, bytes);
    return seen[0] ? `subgroups did not behave as reported: a probe saw ${seen[0]} lanes` : "";
  } catch (error) {
    gpu.checkAlive();
    return `a probe of subgroups failed: ${(error as Error).message}`;
  } finally {
    plan.destroy();
    out.destroy();
  }
}

function without({ features, limits }: Capabilities, unwanted: Feature): Capabilities {
  return {
    features: features.filter((feature) => feature !== unwanted),
    limits: unwanted === "subgroups" ? { ...limits, subgroupMin: 0, subgroupMax: 0 } : limits,
  };
}

async function start(device: GPUDevice, options: DeviceOptions, owned?: { offered: Capabilities }) {
  const planner = await Planner.load();
  const gpu = new Gpu(device);
  const info = device.adapterInfo;
  let usable = capabilitiesOf(device, info);
  const offered = owned?.offered ?? usable;
  if (usable.features.includes("immediates") && !(await gpu.wait(immediatesWork(device)))) {
    usable = without(usable, "immediates");
  }

  const granted = planner.grant(usable, options);
  const target = { ...identify(info), tuning: options.tuning, granted };
  const context = await gpu.checked(() => new Context(gpu, planner, target));
  let subgroupsNote = offered.features.includes("subgroups")
    ? "subgroups were disabled"
    : `the ${owned ? "adapter does not offer" : "device was not created with"} "subgroups"`;
  try {
    if (granted.features.includes("subgroups")) {
      subgroupsNote = await probeSubgroups(context);
      if (subgroupsNote) {
        context.retarget({ granted: planner.grant(without(usable, "subgroups"), options) });
      }
    }
  } catch (error) {
    context.destroy();
    throw error;
  }
  const report = {
    name: nameOf(info),
    info,
    offered,
    granted: context.core.target.granted,
    subgroupsNote,
  };
  return new Prefixa(context, report, owned);
}

async function requestAdapter(gpu: GPU, wanted: GPURequestAdapterOptions) {
  const options = readMembers("adapter", wanted, Object.keys(ADAPTER));
  try {
    return await gpu.requestAdapter({ powerPreference: "high-performance", ...options });
  } catch (cause) {
    const code = (cause as Error).name === "TypeError" ? "argument" : "no-device";
    throw new PrefixaError(code, `requestAdapter failed: ${(cause as Error).message}`, { cause });
  }
}

/** Works on your device, with the features and limits that you gave it. */
export async function attach(device: GPUDevice, options?: DeviceOptions): Promise<Prefixa> {
  if (typeof device?.createComputePipeline !== "function") refuse("attach takes a GPUDevice");
  return start(device, readOptions(options, ATTACH));
}

/** Opens a device with every feature and limit that the adapter offers to compute shaders. */
export async function open(given?: OpenOptions): Promise<Prefixa> {
  const options = readOptions(given, OPEN);
  const { gpu = globalThis.navigator?.gpu, adapter: wanted = {} } = options;
  if (gpu === undefined) {
    throw new PrefixaError(
      "no-device",
      "WebGPU is not available: use a browser that has it, on https or localhost, " +
        'or in Node pass {gpu: create([])} from the "webgpu" package',
    );
  }
  if (typeof gpu?.requestAdapter !== "function") refuse("gpu must be a GPU, as navigator.gpu is");
  const adapter = await requestAdapter(gpu, wanted);
  if (!adapter) {
    throw new PrefixaError(
      "no-device",
      "WebGPU found no adapter: update the GPU's driver, and turn on hardware acceleration",
    );
  }

  const offered = capabilitiesOf(adapter, adapter.info);
  const { features } = (await Planner.load()).grant(offered, options);
  const limits = options.minLimits ? [] : RAISED_LIMITS;
  const device = await adapter
    .requestDevice({
      label: "prefixa",
      requiredFeatures: WEBGPU_FEATURES.filter(([feature]) => features.includes(feature)).map(
        ([, name]) => name,
      ),
      requiredLimits: Object.fromEntries(limits.map((name) => [name, adapter.limits[name]])),
    })
    .catch((cause: Error) => {
      throw new PrefixaError("no-device", `the adapter gave no device: ${cause.message}`, {
        cause,
      });
    });

  // In Node, Dawn shuts down once `gpu` is collected.
  const owned = { gpu, offered };
  return start(device, options, owned).catch((error) => {
    device.destroy();
    throw error;
  });
}

/** @internal */
export async function firstError(device: GPUDevice, code: string) {
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  const [info] = await Promise.all([module.getCompilationInfo(), device.popErrorScope()]);
  return info.messages.find((message) => message.type === "error");
}
