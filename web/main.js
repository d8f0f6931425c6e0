// Starts the page, or tells the visitor why it cannot. It imports little, so that it can say so.
import { html } from "./dom.js";

const notice = document.querySelector("#notice");

function announce(heading, advice, cause) {
  const reload = html("button", { type: "button" }, "Reload the page");
  reload.addEventListener("click", () => location.reload());
  const details = html("details", {}, html("summary", {}, "Details"), cause);
  notice.replaceChildren(html("h2", {}, heading), html("p", {}, advice), reload, details);
  notice.setAttribute("role", "alert");
  notice.hidden = false;
}

function explain({ code }) {
  if (code === undefined) {
    return ["The page did not load", "A part of it is missing. Check your connection, and reload."];
  }
  if (code !== "no-device") {
    return ["The page cannot start", "Something here blocks it. Another browser may work."];
  }
  if (!isSecureContext) {
    return [
      "This address is not secure",
      "Browsers offer the GPU only over https, or on localhost.",
    ];
  }
  return navigator.gpu
    ? [
        "Your browser offers no GPU",
        "Turn on graphics acceleration in its settings, update it and your graphics driver, and reload.",
      ]
    : [
        "This browser has no WebGPU",
        "The page computes on your GPU. Open it in a current Chrome, Edge, Firefox or Safari.",
      ];
}

let page;
try {
  const [{ open }, { createPage }] = await Promise.all([import("prefixa"), import("./page.js")]);
  page = createPage(document.querySelector("main"));
  const gpu = await open();
  notice.hidden = true;
  gpu.device.lost.then(({ message, reason }) => {
    page.stop();
    const advice = "The browser took it away, as it may after sleep or a very long job.";
    announce("The GPU was lost", `${advice} Reload to go on.`, message || reason);
  });
  await page.start(gpu);
} catch (error) {
  page?.stop();
  announce(...explain(error), error.message);
}
