// A section is a module with a `title`, a `summary` and `show(gpu, body, {track, lost})`. `lost` is a
// signal that aborts with the device. What has the class "claim" is hidden once it may be untrue.
import { html } from "./dom.js";
import * as adapter from "./sections/adapter.js";
import * as benchmark from "./sections/benchmark.js";
import * as check from "./sections/check.js";
import * as clips from "./sections/clips.js";
import * as cloud from "./sections/cloud.js";
import * as factorials from "./sections/factorials.js";
import * as monoid from "./sections/monoid.js";

const SECTIONS = { monoid, clips, cloud, factorials, benchmark, check, adapter };
/** These compile nothing until they are asked to, so they need not wait their turn. */
const AT_ONCE = ["adapter", "benchmark", "check"];

function createSection(id, { title, summary, show }, lost) {
  const body = html("fieldset");
  const note = html("p", { class: "note" }, "Waiting its turn on the GPU…");
  const element = html(
    "section",
    { id },
    html("h2", {}, title),
    html("p", {}, summary),
    note,
    body,
  );
  element.dataset.state = "waiting";

  function enter(state, words = "") {
    element.dataset.state = state;
    note.textContent = words;
    note.role = state === "failed" ? "alert" : null;
  }
  lost.addEventListener("abort", () => {
    enter("stopped", "This needs a working GPU.");
    body.disabled = true;
  });

  /** Marks the section as busy during `work`, and shows its error there. */
  async function track(work, words) {
    if (lost.aborted) return;
    enter("running", words);
    try {
      await work();
      if (!lost.aborted) enter("done");
    } catch (error) {
      if (!lost.aborted) enter("failed", `This failed: ${error.message}`);
    }
  }
  const start = (gpu) =>
    track(
      () => show(gpu, body, { track, lost }),
      AT_ONCE.includes(id) ? "" : "Compiling its kernels…",
    );
  return { id, element, start };
}

export function createPage(main) {
  const loss = new AbortController();
  const sections = Object.entries(SECTIONS).map((entry) => createSection(...entry, loss.signal));
  main.append(...sections.map(({ element }) => element));
  return {
    async start(gpu) {
      const { true: quick, false: slow } = Object.groupBy(sections, ({ id }) =>
        AT_ONCE.includes(id),
      );
      for (const section of quick) section.start(gpu);
      for (const section of slow) await section.start(gpu);
    },
    stop: () => loss.abort(),
  };
}
