// Outcomes in the words of `prefixa check`, for the terminal and the page alike.
import type { Outcome } from "./cases.js";

export function describeOutcome({ name, verdict, reason, seconds }: Outcome): string {
  const word = (verdict === "failed" ? "FAILED" : verdict).padEnd(10);
  return reason ? `${word}${name}: ${reason}` : `${word}${name} (${seconds.toFixed(2)} s)`;
}

export class Tally {
  readonly outcomes: Outcome[] = [];
  readonly #start = performance.now();

  count(verdict: Outcome["verdict"]): number {
    return this.outcomes.filter((outcome) => outcome.verdict === verdict).length;
  }

  /** A run in which no case could run is no success. */
  get succeeded(): boolean {
    return this.count("passed") > 0 && this.count("failed") === 0;
  }

  conclude(device: string): string {
    const [passed, failed] = [this.count("passed"), this.count("failed")];
    const seconds = Math.round((performance.now() - this.#start) / 1000);
    const leftOut = this.count("left out") ? ` Left out: ${this.count("left out")}.` : "";
    if (failed) return `${failed} of ${passed + failed} cases FAILED on ${device}.${leftOut}`;
    if (!passed) return `No case could run on ${device}.${leftOut}`;
    return `All ${passed} cases passed on ${device}, in ${seconds} s.${leftOut}`;
  }
}
