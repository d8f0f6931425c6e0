// Inputs, and the plain loops that results are compared with.

export const randomWords = (count) => new Uint32Array(count).map(() => Math.random() * 2 ** 32);

export function runningSums(words, sums = new Uint32Array(words.length)) {
  for (let i = 0, sum = 0; i < words.length; i++) {
    sum = (sum + words[i]) | 0;
    sums[i] = sum;
  }
  return sums;
}

export const same = (a, b) => a.length === b.length && a.every((value, i) => value === b[i]);

/** A file of the project, by its path from the root. */
export async function fetchText(path) {
  const response = await fetch(new URL(`../${path}`, import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error(`${path} did not load. Check your connection, and reload.`);
  return response.text();
}
