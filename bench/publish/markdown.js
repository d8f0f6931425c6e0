// Figures and tables as Markdown.

export const plain = (text) => String(text).replace(/[^\w ().,/^+-]/g, " ");
export const ratio = (value) => (Number.isNaN(value) ? "" : `${value.toFixed(2)}×`);

export function microseconds(value) {
  if (value === undefined) return "";
  if (Number.isNaN(value)) return "failed";
  const digits = value < 100 ? 1 : 0;
  return value.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

/** A column with nothing in it is left out. */
export function table(headings, rows) {
  const rule = headings.map((_, column) => (column === 0 ? "---" : "---:"));
  const isUsed = (_, column) => rows.some((cells) => cells[column] !== "");
  return [headings, rule, ...rows]
    .map((cells) => `| ${cells.filter(isUsed).join(" | ")} |`)
    .join("\n");
}

export const list = (notes) => notes.flatMap((note) => (note ? [`- ${note}`] : [])).join("\n");
