// What the tests that run the shared cases have in common.
import assert from "node:assert/strict";

/** `npm run test-all` sets this, for the whole list in place of a few. */
export const EVERY_CASE = process.env.PREFIXA_EVERY_CASE === "1";

/** The options of a test that takes too long for `npm test`. */
export const LONG = { skip: !EVERY_CASE && "`npm run test-all` runs this" };

/** A case may be left out for its device's sake, but not for want of something in the bridge. */
export function assertAllPassed(report) {
  const notPassed = report.match(/^(FAILED|left out) .*/gm) ?? [];
  const excused =
    /^left out .*: (it is too (long|large) for|the device lacks|its arrays do not fit)/;
  assert.deepEqual(
    notPassed.filter((line) => !excused.test(line)),
    [],
  );
  assert.match(report, /^All \d+ cases passed/m);
}
