// Building elements. Strings become text, never markup.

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

export const alert = (error) => html("p", { class: "bad", role: "alert" }, error.message);

/** Draws now and whenever the slider moves: one drawing at a time, always of its latest value. */
export function follow(slider, draw, track) {
  let [drawn, busy] = [undefined, false];
  async function catchUp() {
    busy = true;
    try {
      while (drawn !== slider.valueAsNumber) {
        drawn = slider.valueAsNumber;
        await draw(drawn);
      }
    } finally {
      busy = false;
    }
  }
  slider.addEventListener("input", () => busy || track(catchUp));
  return catchUp();
}

/** The self-check and the benchmark take turns, since the one would spoil the other's times. */
export const withGpuAlone = (work) => navigator.locks.request("prefixa-gpu", work);
