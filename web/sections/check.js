// The cases run in check-worker.js. `?check=FILTER` in the page's address chooses the first run's.
import { html, withGpuAlone } from "../dom.js";

export const title = "Self-check";
export const summary =
  "The cases of the C library's own check, run here through the JavaScript package. " +
  "Every byte of every buffer is compared with what sequential C gives.";

/** Passes each of the worker's messages to `hear`, up to its last or until `signal` aborts. */
async function runWorker(selection, signal, hear) {
  const worker = new Worker(new URL("check-worker.js", import.meta.url), { type: "module" });
  try {
    return await new Promise((resolve) => {
      const failWith = (verdict) => resolve({ verdict, succeeded: false });
      const stop = () => resolve({ verdict: "Stopped before the end." });
      if (signal.aborted) stop();
      signal.onabort = stop;
      worker.onerror = () => failWith("The cases did not load: build them with make js.");
      worker.onmessage = ({ data }) => (data.verdict ? resolve(data) : hear(data));
      worker.postMessage(selection);
    });
  } finally {
    worker.terminate();
  }
}

export function show(_, body, track) {
  const asked = new URLSearchParams(location.search).get("check") ?? "";
  const extent = html(
    "select",
    { "aria-label": "Cases" },
    html("option", { value: "structural" }, "Structural cases"),
    html("option", { value: "all" }, "All cases"),
  );
  extent.value = asked ? "all" : "structural";
  const filter = html("input", {
    "aria-label": "Filter",
    placeholder: "Only names with, say, sort/u32",
    value: asked,
  });
  const [run, copy] = [html("button"), html("button", { type: "button" })];
  const controls = html("form", { class: "controls" }, extent, filter, run, copy);
  const [progress, verdict] = [html("progress"), html("p", { role: "status" })];
  const report = html("code");
  const scroller = html("pre", { class: "report", tabindex: 0 }, report);
  body.append(controls, progress, verdict, scroller);

  function hear({ line, running, done, total }) {
    if (line !== undefined) report.append(`${line}\n`);
    if (running) verdict.textContent = `Case ${done + 1} of ${total}: ${running}`;
    if (total) progress.value = done / total;
    scroller.scrollTop = scroller.scrollHeight;
  }

  let stopper;
  async function check() {
    stopper = new AbortController();
    [run.textContent, copy.textContent] = ["Stop", "Copy the report"];
    [verdict.className, verdict.textContent] = ["verdict", "Starting."];
    [report.textContent, progress.value] = ["", 0];
    const selection = {
      structural: extent.value === "structural",
      filter: filter.value.trim() || undefined,
    };
    const end = await withGpuAlone(() => runWorker(selection, stopper.signal, hear));
    hear({ line: end.verdict });
    verdict.textContent = end.verdict;
    if ("succeeded" in end) verdict.classList.add(end.succeeded ? "good" : "bad");
    [stopper, run.textContent] = [undefined, "Run again"];
  }

  controls.addEventListener("submit", (event) => {
    event.preventDefault();
    if (stopper) stopper.abort();
    else track(check);
  });
  copy.addEventListener("click", async () => {
    copy.textContent = await navigator.clipboard.writeText(report.textContent).then(
      () => "Copied",
      () => "The browser refused: select the text",
    );
  });
  return check();
}
