import assert from "node:assert/strict";
import { countGroups, isWithin } from "../../../agent/methods/paper/blocks.ts";
import { scriptedModel } from "../../../agent/methods/paper/test_model.ts";
import { startSimulator } from "../../../sim/simulator.ts";
import { mean, ratio } from "../../../telemetry/statistics.ts";
import { runPaperEpisode, sceneOf, scoresOf } from "./episode.ts";
import { settingsSchema } from "./settings.ts";
import { squareFor, startOf } from "./start.ts";

const PERFECT = { afforded: 0, blocked: 0, absent: 0, listing: 0 };

function run(method, variant, { seed = 0, errorRates = PERFECT, settings = {}, ...context } = {}) {
  return runPaperEpisode({ method, factors: { blocks: 3, variant } }, {
    settings: settingsSchema.parse({ online: "rules", ...settings }),
    source: { kind: "simulated", errorRates },
    signal: new AbortController().signal,
    seed,
    ...context,
  });
}

const firstSearches = (count, method, variant, options) =>
  Promise.all(
    Array.from({ length: count }, async (_, seed) =>
      (await run(method, variant, { ...options, seed, settings: { real_steps: 1 } })).metrics),
  );

Deno.test("no two blocks start linked, and all start within the square", () => {
  for (const count of [2, 3, 5, 7, 8]) {
    for (let seed = 0; seed < 10; seed++) {
      const start = startOf(count, seed);
      assert.equal(countGroups(start, start.map(({ colour }) => colour)), count);
      assert.ok(start.every((block) => isWithin(squareFor(count), block)));
    }
  }
});

Deno.test("the scores of a search follow their definitions", () => {
  const node = (total, visits, children = []) => ({ total, visits, children });
  const root = node(14, 3, [node(13, 2, [node(11, 1)]), node(1, 1)]);
  const simulations = [{ total: 2, reached: false }, { total: 1, reached: false }, { total: 11, reached: true }];
  assert.deepEqual(scoresOf({ root, simulations }), {
    searchScore: 14 / 3,
    goalFound: 1,
    simulations: 3,
    leafScore: 6,
    treeScore: 18.5 / 3,
    accumulatedReward: 11,
  });
});

Deno.test("with a perfect world model, true affordances beat any option of the palette", async () => {
  const score = async (method) => mean((await firstSearches(30, method, "palette")).map((m) => m.searchScore));
  assert.ok((await score("oracle")).low > (await score("full")).high);
});

Deno.test("the audit finds the error rates that the simulated model was given", async () => {
  const errorRates = { afforded: 0.1, blocked: 0.7, absent: 0.25, listing: 0.4 };
  const metrics = [
    ...await firstSearches(40, "partial", "present", { errorRates }),
    ...await firstSearches(15, "full", "palette", { errorRates }),
  ];
  const found = [
    ...["afforded", "blocked", "absent"].map((kind) =>
      ratio(metrics, (m) => m[`${kind}Misplaced`], (m) => m[`${kind}Calls`])
    ),
    ratio(metrics, (m) => m.listedUnafforded, (m) => m.listed),
  ];
  Object.values(errorRates).forEach((rate, i) =>
    assert.ok(Math.abs(found[i].value - rate) < 0.06, `${found[i].value}`)
  );
});

Deno.test("every goal that a perfect model imagines is real, and not every one of a model that moves absent blocks", async () => {
  const realShare = async (errorRates) =>
    ratio(await firstSearches(10, "full", "palette", { errorRates }), (m) => m.realGoals, (m) => m.imaginedGoals).value;
  assert.equal(await realShare(PERFECT), 1);
  assert.ok(await realShare({ ...PERFECT, absent: 1 }) < 0.5);
});

Deno.test("replies that do not parse are counted, change nothing and spend the step", async () => {
  const context = { model: scriptedModel(() => "I think"), source: { kind: "live" }, settings: { real_steps: 1 } };
  const { metrics } = await run("full", "present", context);
  assert.deepEqual([metrics.unparsable, metrics.searchCalls, metrics.searchScore, metrics.replyTokens], [
    40,
    40,
    0,
    400,
  ]);
  const { status, llmCalls, metrics: { spentSteps } } = await run("partial", "present", context);
  assert.deepEqual([status, llmCalls > 0, spentSteps], ["failed", true, 1]);
});

Deno.test("the arm in the simulator gives the same episode as the true rules", async () => {
  await using kept = await startSimulator({ scene: sceneOf(startOf(3, 1)) });
  const simulator = (scene) => Promise.resolve((kept.reset(scene), kept));
  const withArm = await run("oracle", "present", { seed: 1, settings: { online: "arm" }, simulator });
  const withRules = await run("oracle", "present", { seed: 1 });
  assert.ok(kept.touches().length > 0);
  assert.deepEqual({ ...withArm, planningMs: 0 }, { ...withRules, planningMs: 0 });
});
