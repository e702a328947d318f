import { PAPER_METHODS } from "../../../agent/methods/paper/problem.ts";
import { type Case, defineSuite, type RunSetup } from "../../suite.ts";
import { type PaperCase, runPaperEpisode } from "./episode.ts";
import { BUDGETS, type LiftedCase, runLiftedEpisode } from "./lifted.ts";
import { report } from "./report.ts";
import { type Settings, settingsSchema } from "./settings.ts";
import { ERROR_KINDS } from "./simulated.ts";

function paperCases({ settings, source }: RunSetup<Settings>): (Case & PaperCase)[] {
  const methods = PAPER_METHODS.filter((method) => source.kind !== "none" && settings.methods.includes(method));
  const nextStates = settings.simulations * settings.depth * settings.real_steps;
  return settings.blocks.flatMap((blocks) =>
    settings.variants.flatMap((variant) =>
      methods.map((method) => ({
        name: `${blocks} blocks, ${variant}`,
        method,
        factors: { blocks, variant },
        calls: method === "partial" ? 2 * nextStates : nextStates,
      }))
    )
  );
}

function liftedCases({ settings, source }: RunSetup<Settings>): (Case & LiftedCase)[] {
  if (!settings.methods.includes("lifted")) return [];
  const models = "digest" in source ? ["yes", "none"] as const : ["none"] as const;
  return settings.blocks.flatMap((blocks) =>
    BUDGETS.flatMap((budget) =>
      models.map((model) => ({
        name: `${blocks} blocks, ${budget} budget${model === "none" ? ", no model" : ""}`,
        method: "lifted" as const,
        factors: { blocks, budget, model },
        calls: model === "none" ? 0 : 4,
      }))
    )
  );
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
    recorded: { seeds: 2, settings: { blocks: [3], real_steps: 1 } },
  },
  cases: (setup) => [...paperCases(setup), ...liftedCases(setup)],
  plansWith: "lifted",
  ownMethods: PAPER_METHODS,
  run: (one, context) => one.method === "lifted" ? runLiftedEpisode(one, context) : runPaperEpisode(one, context),
  report,
});
