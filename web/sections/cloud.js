import { fetchText } from "../data.js";
import { follow, html } from "../dom.js";
import { sharingGpu } from "../timing.js";

export const title = "Cull, sort and draw";
export const summary =
  "A select keeps the points in view and counts them into an indirect draw. A sort reads that " +
  "count and orders them back to front, so that they blend rightly with no depth buffer. All " +
  "three are one submission.";

const [WIDTH, HEIGHT, POINTS, DISTANCE] = [1792, 700, 60_000, 2.4];
const FORMAT = "rgba8unorm";

/** A tube along a knot. A point is three floats and four bytes of colour. */
function makeCloud() {
  const floats = new Float32Array(4 * POINTS);
  const bytes = new Uint8Array(floats.buffer);
  for (let i = 0; i < POINTS; i++) {
    const [along, around] = [Math.random(), Math.random()].map((part) => 2 * Math.PI * part);
    const radius = 2.2 + 0.8 * Math.cos(7 * along) + 0.16 * Math.cos(around);
    const height = 0.9 * Math.sin(7 * along) + 0.16 * Math.sin(around);
    floats.set([radius * Math.cos(3 * along), height, radius * Math.sin(3 * along)], 4 * i);
    const light = 0.75 + 0.25 * Math.sin(around);
    const colour = [0, 2, 4].map((phase) => light * (160 + 95 * Math.cos(2 * along + phase)));
    bytes.set(colour, 16 * i + 12);
  }
  return floats;
}

function makePipelines(device, code) {
  const module = device.createShaderModule({ code });
  const over = { operation: "add", srcFactor: "one", dstFactor: "one-minus-src-alpha" };
  return Promise.all([
    device.createComputePipelineAsync({ layout: "auto", compute: { module } }),
    device.createRenderPipelineAsync({
      layout: "auto",
      vertex: { module },
      fragment: { module, targets: [{ format: FORMAT, blend: { color: over, alpha: over } }] },
      primitive: { topology: "triangle-strip" },
    }),
  ]);
}

const bind = (device, pipeline, buffers) =>
  device.createBindGroup({
    layout: pipeline.getBindGroupLayout(0),
    entries: buffers.map((buffer, binding) => ({ binding, resource: { buffer } })),
  });

async function makeRenderer(gpu, cloud) {
  const { device } = gpu;
  // Not a canvas's own texture: without a GPU, Chromium destroys a device that asks for one.
  const texture = device.createTexture({
    size: [WIDTH, HEIGHT],
    format: FORMAT,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  const pixels = gpu.createBuffer(4 * WIDTH * HEIGHT, GPUBufferUsage.COPY_DST);
  const [viewWgsl, drawWgsl] = await Promise.all(
    ["view", "draw"].map((name) => fetchText(`examples/point_cloud/${name}.wgsl`)),
  );
  const view = gpu.createBuffer(16, GPUBufferUsage.COPY_DST);
  const points = gpu.createBuffer(cloud);
  const [visible, depths, order] = [0, 1, 2].map(() => gpu.createBuffer(4 * POINTS));
  const drawArguments = gpu.createBuffer(Uint32Array.of(4, 0, 0, 0), GPUBufferUsage.INDIRECT);
  const instances = { buffer: drawArguments, offset: 4, size: 4 };

  const [cullPlan, sortPlan, [findDepths, drawPoints]] = await Promise.all([
    gpu.plan("select", {
      wgsl: `${viewWgsl} var<uniform> view: View;`,
      indices: true,
      capacity: POINTS,
    }),
    gpu.plan("sort", {
      key: "f32",
      values: "u32",
      descending: true,
      discardKeys: true,
      lendInput: true,
      capacity: POINTS,
    }),
    makePipelines(device, viewWgsl + drawWgsl),
  ]);
  const cull = cullPlan.bind({ in: points, params: view, out: visible, countOut: instances });
  const sort = sortPlan.bind({
    in: depths,
    valuesIn: visible,
    valuesOut: order,
    countIn: instances,
  });
  const forDepths = bind(device, findDepths, [view, points, visible, drawArguments, depths]);
  const forDrawing = bind(device, drawPoints, [view, points, order]);

  function render(camera) {
    device.queue.writeBuffer(view, 0, camera);
    const encoder = device.createCommandEncoder();
    const compute = encoder.beginComputePass();
    cull.record(compute);
    compute.setPipeline(findDepths);
    compute.setBindGroup(0, forDepths);
    compute.dispatchWorkgroups(Math.ceil(POINTS / 64));
    sort.record(compute);
    compute.end();

    const target = { view: texture.createView(), storeOp: "store" };
    const drawing = encoder.beginRenderPass({
      colorAttachments: [{ ...target, loadOp: "clear", clearValue: [0.04, 0.04, 0.08, 1] }],
    });
    drawing.setPipeline(drawPoints);
    drawing.setBindGroup(0, forDrawing);
    drawing.drawIndirect(drawArguments, 0);
    drawing.end();
    encoder.copyTextureToBuffer({ texture }, { buffer: pixels, bytesPerRow: 4 * WIDTH }, [
      WIDTH,
      HEIGHT,
    ]);
    device.queue.submit([encoder.finish()]);
  }

  /** The finished frame, to show, and the points in it, to check. */
  async function read() {
    const picture = new ImageData(new Uint8ClampedArray(await gpu.read(pixels)), WIDTH);
    const [count] = new Uint32Array(await gpu.read(instances));
    return { picture, drawn: new Uint32Array(await gpu.read(order), 0, count) };
  }
  return { render, read };
}

/** Whether just the points in view were drawn, once each and farthest first, up to rounding. */
function agreesWithLoop(cloud, [cos, sin, distance, aspect], drawn) {
  const ROUNDING = 1e-4;
  const depth = (i) => cloud[4 * i + 2] * cos - cloud[4 * i] * sin + distance;
  const kept = new Set(drawn);
  for (let i = 0; i < POINTS; i++) {
    const x = (cloud[4 * i] * cos + cloud[4 * i + 2] * sin) / aspect;
    const sideways = Math.max(Math.abs(x), Math.abs(cloud[4 * i + 1]));
    const inside = depth(i) - Math.max(0.2, sideways - 0.035);
    if (kept.has(i) ? inside < -ROUNDING : inside > ROUNDING) return false;
  }
  const recedes = (point, rank) => rank === 0 || depth(point) < depth(drawn[rank - 1]) + ROUNDING;
  return kept.size === drawn.length && drawn.every(recedes);
}

export async function show(gpu, body, { track }) {
  const slider = html("input", { type: "range", min: 0, max: 360, value: 20 });
  const canvas = html("canvas", { width: WIDTH, height: HEIGHT });
  const caption = html("p", { class: "caption claim" });
  body.append(html("label", {}, "Angle", slider), canvas, caption);
  const cloud = makeCloud();
  const { render, read } = await sharingGpu(() => makeRenderer(gpu, cloud));

  async function draw(degrees) {
    const angle = (degrees * Math.PI) / 180;
    const camera = Float32Array.of(Math.cos(angle), Math.sin(angle), DISTANCE, WIDTH / HEIGHT);
    render(camera);
    const { picture, drawn } = await read();
    canvas.getContext("2d").putImageData(picture, 0, 0);
    if (!agreesWithLoop(cloud, camera, drawn)) throw new Error(`wrong at ${degrees}°`);
    const [some, all] = [drawn.length, POINTS].map((number) => number.toLocaleString("en"));
    caption.textContent = `At ${degrees}°, ${some} of ${all} points are drawn, and a plain loop agrees with their order.`;
  }
  await follow(slider, draw, track);
}
