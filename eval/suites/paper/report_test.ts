import assert from "node:assert/strict";
import { report } from "./report.ts";
import { settingsSchema } from "./settings.ts";

/** Of 3 blocks, where each method's score is its own and a little that varies with the seed. */
function reportOf(scores) {
  const episodes = Object.entries(scores).flatMap(([method, score]) =>
    [0, 1, 2, 3].map((seed) => {
      const value = score + 0.1 * ((seed * method.length) % 5), factors = { blocks: 3, variant: "present" };
      return {
        name: "3",
        method,
        seed,
        factors,
        status: "done",
        steps: 1,
        metrics: { searchScore: value, onlineReward: value },
      };
    })
  );
  return report(episodes, { settings: settingsSchema.parse({}), source: { kind: "recording" } });
}

Deno.test("the report opens with what the run says of the paper's ordering", () => {
  const verdictOn = (scores) => reportOf(scores)[0].note;
  assert.match(
    verdictOn({ full: 1, partial: 4, oracle: 8 }),
    /shows that ordering: partial is clearly above full in 2 of 2/,
  );
  assert.match(verdictOn({ full: 1, partial: 4, oracle: 4 }), /only in part/);
  assert.match(verdictOn({ full: 8, partial: 4, oracle: 8 }), /go against/);
  assert.match(verdictOn({ full: 4, partial: 4, oracle: 4 }), /neither shows/);
  assert.match(verdictOn({ full: 4 }), /no two of those methods/);
});

Deno.test("the paper's rows stand beside ours only for the same number of blocks, and the rest stand apart", () => {
  const sections = reportOf({ full: 1, partial: 4 });
  const sizesIn = (
    start,
  ) => [...new Set(sections.find(({ title }) => title.startsWith(start)).table.rows.map(([blocks]) => blocks))];
  assert.deepEqual(["Table 1", "Table 2", "The paper's Table 1", "The paper's Table 2"].map(sizesIn), [[3], [3], [5], [
    5,
    7,
  ]]);
});
