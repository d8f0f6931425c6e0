// Building elements. Strings become text, never markup.
import { sharingGpu } from "./timing.js";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat());
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const row = (cells, tag = "td") =>
  html(
    "tr",
    {},
    cells.map((cell) => html(tag, {}, cell)),
  );

export const table = (headings, rows = []) =>
  html(
    "table",
    {},
    row(headings, "th"),
    rows.map((cells) => row(cells)),
  );

/** Gives a function that asks for `work` on a value. One is worked on at a time, and of those that
 * come meanwhile only the last. */
export function latest(work, track) {
  let [waiting, running] = [[], undefined];
  async function catchUp() {
    while (waiting.length) await work(waiting.pop());
  }
  return (value) => {
    waiting = [value];
    running ??= track(catchUp).finally(() => {
      running = undefined;
    });
    return running;
  };
}

/** Draws now, and whenever the slider moves. */
export async function follow(slider, draw, track) {
  const drawInTurn = (value) => sharingGpu(() => draw(value));
  const request = latest(drawInTurn, track);
  const first = slider.valueAsNumber;
  await drawInTurn(first);
  slider.addEventListener("input", () => request(slider.valueAsNumber));
  if (slider.valueAsNumber !== first) await drawInTurn(slider.valueAsNumber);
}
