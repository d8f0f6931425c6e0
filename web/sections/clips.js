import { CLOSE, OPEN } from "prefixa";
import { same } from "../data.js";
import { follow, html } from "../dom.js";

export const title = "Nested clips, at any depth";
export const summary =
  "Three nests of clips share one frame. Each clip cuts a little from one side of those around " +
  "it, and is painted over all that the GPU finds left of it.";

const [WIDTH, HEIGHT, NESTS] = [1800, 600, 3];
const ALL = [-Infinity, -Infinity, Infinity, Infinity];

/** A push bounds one side only, so its box on screen depends on the whole stack. */
function makeScene(depth) {
  const scene = [{ event: OPEN, box: [0, 0, WIDTH, HEIGHT], hue: 240 }];
  for (let nest = 0; nest < NESTS; nest++) {
    const left = (nest * WIDTH) / NESTS;
    for (let level = 1; level < depth; level++) {
      const along = level / depth;
      const angle = 2 * Math.PI * (nest + 1) * along;
      const radius = (HEIGHT / 2) * (1 - along);
      const drift = (radius * along) / (2 * nest + 3);
      const [x, y] = [left + HEIGHT / 2, HEIGHT / 2];
      const [dx, dy] = [drift * Math.cos(angle), drift * Math.sin(angle)];
      const square = [x + dx - radius, y + dy - radius, x + dx + radius, y + dy + radius];
      const box = level === 1 ? square : ALL.with(level % 4, square[level % 4]);
      scene.push({ event: OPEN, box, hue: 240 + 100 * nest + 500 * along, side: level % 4 });
    }
    for (let level = 1; level < depth; level++) scene.push({ event: CLOSE, box: ALL });
  }
  return [...scene, { event: CLOSE, box: ALL }];
}

function clipInLoop(events, boxes) {
  const stack = [ALL];
  return Array.from(events).flatMap((event, i) => {
    const narrow = (edge, k) => (k < 2 ? Math.max : Math.min)(edge, boxes[4 * i + k]);
    if (event === OPEN) stack.push(stack.at(-1).map(narrow));
    else stack.pop();
    const [x0, y0, x1, y1] = stack.at(-1);
    return x0 < x1 && y0 < y1 ? [x0, y0, x1, y1] : [0, 0, 0, 0];
  });
}

function paint(context, scene, clipped) {
  for (const [i, { event, hue, side = 0 }] of scene.entries()) {
    if (event !== OPEN) continue;
    const [x0, y0, x1, y1] = clipped.subarray(4 * i, 4 * i + 4);
    context.fillStyle = `oklch(${0.55 + 0.08 * side} 0.13 ${hue})`;
    context.fillRect(x0, y0, x1 - x0, y1 - y0);
  }
}

export async function show(gpu, body, { track }) {
  const slider = html("input", { type: "range", min: 2, max: 5000, value: 40 });
  const canvas = html("canvas", { width: WIDTH, height: HEIGHT });
  const caption = html("p", { class: "caption claim" });
  body.append(html("label", {}, "Depth", slider), canvas, caption);

  async function draw(depth) {
    const scene = makeScene(depth);
    const events = Uint8Array.from(scene, ({ event }) => event);
    const boxes = Float32Array.from(scene.flatMap(({ box }) => box));
    const clipped = await gpu.clip(events, boxes);
    if (!same(clipped, clipInLoop(events, boxes))) throw new Error(`wrong at depth ${depth}`);
    paint(canvas.getContext("2d"), scene, clipped);
    const [length, deep] = [events.length, depth].map((number) => number.toLocaleString("en"));
    caption.textContent = `${length} pushes and pops, ${deep} deep: every box matches a plain loop.`;
  }

  await follow(slider, draw, track);
}
