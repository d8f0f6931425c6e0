// Long work runs off the page's thread, on a device of its own, and can be stopped at any time.
import { html } from "./dom.js";

/** Passes each of the worker's messages to `hear`, up to the one with a `verdict`. */
async function runWorker(url, request, signal, hear) {
  const worker = new Worker(url, { type: "module" });
  try {
    return await new Promise((resolve) => {
      const verdict = "Its code did not load. Check your connection, and try again.";
      signal.onabort = () => resolve({ verdict: "Stopped before the end." });
      worker.onerror = () => resolve({ verdict, succeeded: false });
      worker.onmessage = ({ data }) => (data.verdict ? resolve(data) : hear(data));
      worker.postMessage(request);
    });
  } finally {
    worker.terminate();
  }
}

/** A button that starts a worker and then stops it, with its progress and its verdict. `begin`
 * gives the request. A message may have `doing`, and `done` of a `total`. */
export function createRunner({ url, name, begin, hear }, { track, lost }) {
  const button = html("button", {}, name);
  const progress = html("progress", { hidden: "" });
  const status = html("p", { class: "verdict claim", role: "status" });
  let stopper;

  async function run() {
    stopper = new AbortController();
    button.textContent = "Stop";
    [status.className, status.textContent] = ["verdict claim", "Starting."];
    [progress.hidden, progress.value] = [false, 0];
    const signal = AbortSignal.any([stopper.signal, lost]);
    const end = await runWorker(url, begin(), signal, (message) => {
      if (message.doing) status.textContent = message.doing;
      if (message.total) progress.value = message.done / message.total;
      hear(message);
    });
    hear(end);
    status.textContent = end.verdict;
    if ("succeeded" in end) status.classList.add(end.succeeded ? "good" : "bad");
    [stopper, button.textContent, progress.hidden] = [undefined, "Run again", true];
  }
  return { button, progress, status, toggle: () => (stopper ? stopper.abort() : track(run)) };
}
