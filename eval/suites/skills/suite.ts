import { z } from "zod";
import { Agent } from "../../../agent/agent.ts";
import type { Result } from "../../../agent/events.ts";
import { emptyExperience } from "../../../agent/experience/experience.ts";
import type { LabOptions } from "../../../agent/methods/lab/planner.ts";
import { lifted } from "../../../agent/methods/mod.ts";
import { ModelClient } from "../../../agent/models/client.ts";
import { PlanningClock } from "../../acting.ts";
import { type Case, combinations, defineSuite, type EpisodeContext, type EpisodeOutcome, listOf } from "../../suite.ts";
import { ERROR_KINDS, simulatedJudge, trueJudge } from "./answers.ts";
import { DOMAINS } from "./domain.ts";
import { Lab } from "./lab.ts";
import { report } from "./report.ts";
import { describeWish, type SkillsTask, taskOf } from "./tasks.ts";
import { callTools } from "./tool_calling.ts";

interface SkillsCase extends Case {
  readonly factors: { readonly domain: string; readonly group: string; readonly length: number };
}

interface Variant {
  readonly answers: "model" | "none" | "truth";
  readonly lab?: LabOptions;
}

const TOOL_CALLING = "tool calling";

const VARIANTS: Readonly<Record<string, Variant>> = {
  "lifted": { answers: "model" },
  "random selection": { answers: "model", lab: { selection: "random" } },
  "full": { answers: "model", lab: { affordances: false } },
  [TOOL_CALLING]: { answers: "model" },
  "no model": { answers: "none" },
  "true model": { answers: "truth" },
  "true model, random selection": { answers: "truth", lab: { selection: "random" } },
};

const domain = z.enum(Object.keys(DOMAINS)), length = z.int().min(2).max(8);

const settings = z.strictObject({
  domains: listOf(domain).default(Object.keys(DOMAINS)),
  lengths: listOf(length).default([2, 3, 4, 5, 6, 7, 8]).describe("The steps of a shortest plan."),
  only: z.partialRecord(
    z.enum(Object.keys(VARIANTS)),
    z.strictObject({ domains: z.array(domain).optional(), lengths: z.array(length).optional() }),
  ).default({}).describe("By method, the only ones of those domains and lengths that it runs on."),
  attempts: z.int().min(1).max(200).default(40).describe("Each method's budget for a task: attempts, or turns."),
  questions: z.int().min(1).max(10_000).default(300).describe("afford's budget of questions for a task."),
});

type Settings = z.infer<typeof settings>;
type SuiteContext = EpisodeContext<Settings>;

/** `full` takes a real model a quarter of an hour a task on one core, so the kept recording has few of those. */
const RECORDED = {
  seeds: 1,
  settings: {
    domains: ["pottery_studio", "garment_printing", "kitchen", "machine_tending"],
    only: { "full": { lengths: [2, 8] }, "random selection": { domains: [] } },
  },
};

/** A guess, for the forecast. */
const CALLS_A_STEP = 35;

type Claimed = Pick<Result, "status" | "reason" | "llmCalls"> & { readonly planningMs: number };

/** What a method says of its run, against what the lab knows. */
export function judged(lab: Lab, { status, reason, llmCalls, planningMs }: Claimed) {
  const { attempts, isDone, task: { goal, solution } } = lab, falselyDone = status === "done" && !isDone;
  return {
    status: isDone ? "done" : "failed",
    reason: isDone ? undefined : falselyDone ? "it said done, and the true facts disagree" : reason,
    steps: attempts.length,
    llmCalls,
    planningMs,
    metrics: {
      falselyDone: Number(falselyDone),
      failedAttempts: attempts.filter(({ worked }) => !worked).length,
      needlessLasting: lab.needlessLasting,
      extraSteps: isDone ? attempts.length - solution.length : undefined,
    },
    details: {
      goal: goal.map(describeWish),
      attempts: attempts.map(({ words, worked }) => worked ? words : `${words} failed`),
    },
  } satisfies EpisodeOutcome;
}

/** Gives a function that runs the task from its start. Answers and experience are kept from one run to the next. */
function runnerOf(task: SkillsTask, { answers, lab: options }: Variant, context: SuiteContext) {
  const { source, model, seed, signal, settings: { attempts: maxAttempts, questions } } = context;
  const memory = { experience: emptyExperience(), replies: new Map() }, simulated = new Set<string>();
  const judge = answers === "truth"
    ? trueJudge(task)
    : source.kind === "simulated" && simulatedJudge(task, source.errorRates, seed, simulated);
  const method = lifted({ lab: { ...options, questions, ...judge && { judge } } });
  return async () => {
    const lab = new Lab(task), clock = new PlanningClock(), asked = simulated.size;
    const agent = new Agent({ robot: lab.robot, model, method, memory, seed, maxAttempts, signal, yes: true });
    agent.subscribe(clock.onEvent);
    const result = await agent.run({ goal: task.goal });
    return judged(lab, { ...result, llmCalls: result.llmCalls + simulated.size - asked, planningMs: clock.ms });
  };
}

async function withTools(task: SkillsTask, { model, seed, signal, settings }: SuiteContext): Promise<EpisodeOutcome> {
  const lab = new Lab(task), llm = new ModelClient(model!), started = performance.now();
  const ending = await callTools(lab, llm, settings.attempts, seed, signal);
  return judged(lab, { ...ending, llmCalls: llm.calls, planningMs: performance.now() - started });
}

export default defineSuite<Settings, SkillsCase>({
  name: "skills",
  summary: "Tasks with a lab's own skills, each told in one sentence, on simulated devices whose rules are hidden.",
  settings,
  seeds: 3,
  model: { usual: "recording", errorKinds: [...new Set(Object.values(ERROR_KINDS))], recorded: RECORDED },
  report,

  cases({ settings: { domains, lengths, only }, source: { kind } }) {
    const canRun = (method: string) =>
      VARIANTS[method]!.answers !== "model" || (kind !== "none" && !(kind === "simulated" && method === TOOL_CALLING));
    return combinations({ method: Object.keys(VARIANTS).filter(canRun), domain: domains, length: lengths })
      .filter(({ method, domain, length }) =>
        (only[method]?.domains ?? domains).includes(domain) && (only[method]?.lengths ?? lengths).includes(length)
      )
      .map(({ method, domain, length }) => ({
        name: `${domain}, ${length} steps`,
        method,
        factors: { domain, group: DOMAINS[domain]!, length },
        calls: VARIANTS[method]!.answers === "model" ? CALLS_A_STEP * length : 0,
      }));
  },

  async run({ method, factors: { domain, length } }, context) {
    const task = taskOf(domain, length, context.seed);
    if (method === TOOL_CALLING) return await withTools(task, context);
    const run = runnerOf(task, VARIANTS[method]!, context), cold = await run();
    if (method !== "lifted" || cold.status !== "done") return cold;
    const { status, llmCalls: warmCalls, metrics: { failedAttempts: warmFailedAttempts, falselyDone } } = await run();
    const warm = { warmDone: Number(status === "done"), warmCalls, warmFailedAttempts };
    return { ...cold, metrics: { ...cold.metrics, ...warm, falselyDone: cold.metrics.falselyDone || falselyDone } };
  },
});
