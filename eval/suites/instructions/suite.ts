import { z } from "zod";
import type { Emit, Status } from "../../../agent/events.ts";
import type { Preference } from "../../../agent/language/preferences.ts";
import { endedAs, type Turn } from "../../../agent/language/turn.ts";
import { understand } from "../../../agent/language/understand.ts";
import { ModelClient } from "../../../agent/models/client.ts";
import { describeGoal, type Goal } from "../../../intents/goals/goal.ts";
import { readGoal } from "../../../intents/goals/ground.ts";
import { loadScene } from "../../../sim/tabletop.ts";
import { type Section, tabulate } from "../../../telemetry/pages/sections.ts";
import { groupsBy, quantile, share } from "../../../telemetry/statistics.ts";
import { actOn } from "../../acting.ts";
import { type EpisodeGroup, valuesOf } from "../../results/measures.ts";
import { type Case, defineSuite, type Episode, type EpisodeContext, type EpisodeOutcome } from "../../suite.ts";
import { type InstructionCase, loadCases } from "./cases.ts";
import { faultsOf } from "./checks.ts";

const VERDICTS = ["right", "wrong, called done", "wrong answer", "wrong decline", "failed"] as const;

export type Verdict = typeof VERDICTS[number];

/** Declining is right only where the case asks for it, even if the table happens to pass the check. */
export function verdictOf(status: Status, faults: readonly string[], shouldDecline: boolean): Verdict {
  if (status === "done") return faults.length === 0 ? "right" : "wrong, called done";
  if (status === "answered") return faults.length === 0 ? "right" : "wrong answer";
  if (status !== "declined" && status !== "impossible") return "failed";
  return shouldDecline && faults.length === 0 ? "right" : "wrong decline";
}

const detailsOf = ({ details }: Episode) => details as { verdict: Verdict; say: string[] };
const is = (verdict: Verdict) => (episode: Episode) => detailsOf(episode).verdict === verdict;
const tally = (episodes: readonly Episode[]) =>
  episodes.length === 0 ? undefined : `${episodes.filter(is("right")).length}/${episodes.length}`;

export function report(episodes: readonly Episode[]): Section[] {
  // Seeds repeat the same instructions, so pooling them would narrow the intervals for nothing.
  const groupOf = ({ method, factors, seed }: Episode) =>
    `${method === "reference" ? "reference goals" : factors.part}${seed > 0 ? `, seed ${seed}` : ""}`;
  const groups = groupsBy(episodes, groupOf), names = groups.map(([first]) => groupOf(first));
  return [{
    title: "How instructions ended",
    note:
      "The instructions and their checks are model-labelled. Reference goals use no LLM, and nor does any planning. " +
      "Seconds are the median that the model took for an instruction when it was really asked.",
    table: tabulate(groups, {
      "part": ([first]) => groupOf(first),
      "episodes": (group) => group.length,
      "share right": (group) => share(group, is("right")),
      "share wrong, called done": (group) => share(group, is("wrong, called done")),
      ...Object.fromEntries(VERDICTS.map((it) => [it, (group: EpisodeGroup) => group.filter(is(it)).length])),
      "model seconds": (group) => quantile(valuesOf(group, "modelSeconds"), 0.5),
    }),
  }, {
    title: "Right, by kind",
    table: {
      columns: ["kind", ...names],
      rows: groupsBy(episodes, ({ factors }) => factors.kind).map((kind) => [
        kind[0].factors.kind,
        ...names.map((name) => tally(kind.filter((episode) => groupOf(episode) === name))),
      ]),
    },
  }, {
    title: "Errors",
    table: tabulate(episodes.filter((episode) => !is("right")(episode)), {
      "case": ({ name }) => name,
      "part": groupOf,
      "verdict": (episode) => detailsOf(episode).verdict,
      "instruction": (episode) => episode.factors.part === "set-aside" ? undefined : detailsOf(episode).say.join(" / "),
    }),
  }];
}

const settings = z.strictObject({
  part: z.enum(["all", "set-aside", "tuning"]).default("set-aside"),
  /** Keeps the cases whose names begin so. */
  only: z.string().default(""),
});

type CaseEnding = Pick<EpisodeOutcome, "status" | "reason"> & { readonly answer?: string };

/** Takes one case through the simulator. */
async function run(
  one: InstructionCase & Case,
  context: EpisodeContext<z.infer<typeof settings>>,
): Promise<EpisodeOutcome> {
  const { seed, signal, model, planWith: method } = context;
  const { scene } = loadScene(one.scene, { seed }), simulator = await context.simulator(scene);
  const scenes = [simulator.truth()];
  /** The model's replies, and the goals in words. */
  const said: string[] = [];
  let planningMs = 0, modelSeconds = 0, llm: ModelClient | undefined;

  /** Plans with no LLM, so that what is measured is the understanding. */
  async function reach(goal: Goal): Promise<CaseEnding> {
    said.push(describeGoal(goal, simulator.truth()));
    const onEvent: Emit = ({ type }) => type === "moved" && scenes.push(simulator.truth());
    const result = await actOn(simulator, { ground: () => goal }, { signal, seed, method, onEvent });
    planningMs += result.planningMs;
    return { status: result.status, reason: result.reason };
  }

  const emit: Emit = (event) => {
    if (event.type !== "answered") return;
    said.push(event.answer);
    // A model is examined once, and not for each instruction.
    if (event.request.kind !== "examination") modelSeconds += event.reply.seconds;
  };

  async function converse(): Promise<CaseEnding> {
    llm = new ModelClient(model!, { emit, cache: new Map() });
    const history: Turn[] = [], preferences: Preference[] = [];
    let ending!: CaseEnding;
    for (const instruction of one.say) {
      const before = simulator.truth(),
        meaning = await understand(instruction, { scene: before, history, preferences, llm, signal });
      if (meaning.type === "goal") ending = await reach(meaning.goal), preferences.push(...meaning.preferences);
      else if (meaning.type === "answer") ending = { status: "answered", answer: meaning.answer };
      else ending = { status: "declined", reason: meaning.reason };
      history.push(
        endedAs({ status: ending.status, steps: [], scene: simulator.truth() }, { ...meaning.turn, before }),
      );
    }
    return ending;
  }

  const ending = await (one.method === "reference" ? reach(readGoal(one.goal!, scene)) : converse());
  const { status, reason, answer } = ending, llmCalls = llm?.calls ?? 0;
  const judged = one.check.split(" || ").map((check) => {
    const faults = faultsOf(check, { scenes, status, answer });
    return { faults, verdict: verdictOf(status, faults, check.split("; ").includes("declined")) };
  });
  const { faults, verdict } = judged.find(({ verdict }) => verdict === "right") ?? judged[0]!;
  const metrics = {
    right: Number(verdict === "right"),
    modelSeconds: llmCalls > 0 ? modelSeconds / one.say.length : undefined,
  };
  const details = { verdict, say: one.say, said, answer, faults };
  return { status, reason, steps: scenes.length - 1, llmCalls, planningMs, metrics, details };
}

export default defineSuite({
  name: "instructions",
  summary: "Model-labelled instructions, carried out in the simulator and judged by the final poses.",
  settings,
  model: { usual: "recording", callTokens: [25, 22] },
  plansWith: "reference",
  cases({ settings: { part, only }, source }) {
    const chosen = loadCases().filter(({ name, setAside }) =>
      name.startsWith(only) && (part === "all" || setAside === (part === "set-aside"))
    );
    return chosen.flatMap((one) => {
      const factors = { kind: one.kind, part: one.setAside ? "set-aside" : "tuning" };
      return [
        ...one.goal && !/declined|answer/.test(one.check.split(" || ")[0]!)
          ? [{ ...one, factors, method: "reference", calls: 0 }]
          : [],
        ...source.kind === "none" ? [] : [{ ...one, factors, method: "instruction", calls: one.say.length }],
      ];
    });
  },
  run,
  report,
});
