import { PAPER_METHODS } from "../../../agent/methods/paper/problem.ts";
import { combinations, defineSuite, type RunSetup } from "../../suite.ts";
import { BUDGETS, type LiftedCase, type PaperCase, runLiftedEpisode, runPaperEpisode } from "./episode.ts";
import { report } from "./report.ts";
import { type Settings, settingsSchema } from "./settings.ts";
import { ERROR_KINDS } from "./simulated.ts";

function paperCases({ settings, source }: RunSetup<Settings>): PaperCase[] {
  const methods = PAPER_METHODS.filter((method) => source.kind !== "none" && settings.methods.includes(method));
  const nextStates = settings.simulations * settings.depth * settings.real_steps;
  const all = combinations({ blocks: settings.blocks, variant: settings.variants, method: methods });
  return all.map(({ method, ...factors }) => ({
    name: `${factors.blocks} blocks, ${factors.variant}`,
    method,
    factors,
    calls: method === "partial" ? 2 * nextStates : nextStates,
  }));
}

function liftedCases({ settings, source }: RunSetup<Settings>): LiftedCase[] {
  if (!settings.methods.includes("lifted")) return [];
  const models = "digest" in source ? ["yes", "none"] as const : ["none"] as const;
  return combinations({ blocks: settings.blocks, budget: BUDGETS, model: models }).map((factors) => ({
    name: `${factors.blocks} blocks, ${factors.budget} budget${factors.model === "none" ? ", no model" : ""}`,
    method: "lifted",
    factors,
    calls: factors.model === "none" ? 0 : 4,
  }));
}

export default defineSuite({
  name: "paper",
  summary: 'Tables 1 and 2 of "Affordances Enable Partial World Modeling with LLMs": move the blocks close together.',
  settings: settingsSchema,
  seeds: 4,
  model: {
    usual: "recording",
    errorKinds: ERROR_KINDS,
    callTokens: [40, 28],
    recorded: { settings: { blocks: [3] } },
  },
  cases: (setup) => [...paperCases(setup), ...liftedCases(setup)],
  plansWith: "lifted",
  ownMethods: PAPER_METHODS,
  run: (one, context) => one.method === "lifted" ? runLiftedEpisode(one, context) : runPaperEpisode(one, context),
  report,
});
