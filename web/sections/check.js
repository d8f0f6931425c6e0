// The cases run in check-worker.js. `?check=FILTER` in the page's address starts those at once.
import { html } from "../dom.js";
import { createRunner } from "../worker.js";

export const title = "Self-check";
export const summary =
  "The cases of the C library's own check, run here through the JavaScript package. " +
  "Every byte of every buffer is compared with what sequential C gives.";

export function show(_, body, section) {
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
  const copy = html("button", { type: "button", hidden: "" });
  const report = html("code");
  const scroller = html("pre", { class: "report", tabindex: 0, hidden: "" }, report);

  function begin() {
    [copy.textContent, report.textContent] = ["Copy the report", ""];
    [copy.hidden, scroller.hidden] = [false, false];
    return { structural: extent.value === "structural", filter: filter.value.trim() || undefined };
  }

  function hear({ verdict, line = verdict }) {
    if (line !== undefined) report.append(`${line}\n`);
    scroller.scrollTop = scroller.scrollHeight;
  }

  const url = new URL("check-worker.js", import.meta.url);
  const runner = createRunner({ url, name: "Run the check", begin, hear }, section);
  const controls = html("form", { class: "controls" }, extent, filter, runner.button, copy);
  body.append(controls, runner.progress, runner.status, scroller);
  controls.addEventListener("submit", (event) => {
    event.preventDefault();
    runner.toggle();
  });
  copy.addEventListener("click", async () => {
    copy.textContent = await navigator.clipboard.writeText(report.textContent).then(
      () => "Copied",
      () => "The browser refused: select the text",
    );
  });
  return asked && runner.toggle();
}
