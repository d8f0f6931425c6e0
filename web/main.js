// A section is a module with a `title`, a `summary` and `show(gpu, body, track)`.
import { open } from "prefixa";
import { alert, html } from "./dom.js";
import * as adapter from "./sections/adapter.js";
import * as benchmark from "./sections/benchmark.js";
import * as check from "./sections/check.js";
import * as clips from "./sections/clips.js";
import * as cloud from "./sections/cloud.js";
import * as factorials from "./sections/factorials.js";

const SECTIONS = { adapter, factorials, cloud, clips, benchmark, check };

const main = document.querySelector("main");

/** Adds a section, and gives the function that fills it. */
function addSection([id, { title, summary, show }]) {
  const body = html("div");
  const section = html("section", { id }, html("h2", {}, title), html("p", {}, summary), body);
  main.append(section);

  /** Marks the section as busy during `work`, and shows its error there. */
  async function track(work) {
    section.dataset.state = "running";
    try {
      await work();
      section.dataset.state = "done";
    } catch (error) {
      body.append(alert(error));
      section.dataset.state = "failed";
    }
  }
  return (gpu) => track(() => show(gpu, body, track));
}

try {
  const gpu = await open();
  for (const fill of Object.entries(SECTIONS).map(addSection)) await fill(gpu);
} catch (error) {
  main.append(html("section", {}, html("h2", {}, "No GPU to run on"), alert(error)));
}
