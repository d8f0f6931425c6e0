// What a set of cases comes to, when each has a score such as its speed-up.
import { plain, ratio } from "./markdown.js";

/** The cases that have a score, the lowest first. */
export const ranked = (names, score) =>
  names
    .map((name) => ({ name, score: score(name) }))
    .filter(({ score }) => Number.isFinite(score))
    .sort((a, b) => a.score - b.score);

/** Of ranked cases. NaN if there are none. */
export function median(cases) {
  const [low, high] = [Math.floor, Math.ceil].map((round) => cases[round((cases.length - 1) / 2)]);
  return (low?.score + high?.score) / 2;
}

export const geometricMean = (cases) =>
  Math.exp(cases.reduce((sum, { score }) => sum + Math.log(score), 0) / cases.length);

export const cite = ({ name, score }) => `\`${plain(name)}\` (${ratio(score)})`;

/** The end of a sentence on ranked speed-ups. */
export const standing = (cases) =>
  `faster in ${cases.filter(({ score }) => score > 1).length} of ${cases.length} cases, ` +
  `with a median of ${ratio(median(cases))} and a geometric mean of ${ratio(geometricMean(cases))}.`;
