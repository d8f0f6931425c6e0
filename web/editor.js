// A text area over a coloured copy of its text, with line numbers. The copy is built from text nodes.
import { html } from "./dom.js";

const TOKENS =
  /(?<comment>\/\/.*)|\b(?<keyword>alias|break|const|else|fn|for|if|let|loop|return|struct|var|while)\b|(?<number>\b\d[\w.]*)|\w+|./gu;

function colour(line, column) {
  // A column counts characters, of which some are two units of a string.
  const end = [...line].slice(0, column).join("").length;
  return Array.from(line.matchAll(TOKENS), ({ 0: token, index, groups }) => {
    const kind = Object.keys(groups).find((name) => groups[name]);
    const isWrong = index < end && end <= index + token.length;
    return isWrong || kind ? html("span", { class: isWrong ? "culprit" : kind }, token) : token;
  });
}

export function createEditor(name) {
  const area = html("textarea", {
    "aria-label": name,
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
    maxlength: 20_000,
  });
  const copy = html("ol", { "aria-hidden": true });

  /** Shows the text, and marks a place in it if one is given. Both numbers count from 1. */
  function paint(line = 0, column = 0) {
    const items = area.value.split("\n").map((text, i) => {
      const isWrong = i + 1 === line;
      return html("li", isWrong ? { class: "wrong" } : {}, colour(text, isWrong ? column : 0));
    });
    copy.replaceChildren(...items);
  }
  area.addEventListener("input", () => paint());
  return { element: html("div", { class: "editor" }, copy, area), area, paint };
}
