import type { LogLevel } from "@foxglove/schemas";
import type { AgentEvent } from "../../agent/events.ts";
import type { Plan, TreeSketch } from "../../agent/planner.ts";
import { distance } from "../../intents/geometry.ts";
import { describeRefusal } from "../../intents/guard.ts";
import { differences } from "../../intents/option.ts";
import type { RobotIdentity } from "../../intents/ports.ts";
import { findObject, type Id } from "../../intents/scene.ts";
import { rounded } from "../../intents/units.ts";
import type { say } from "../../system/terminal.ts";
import { showProgress } from "../progress.ts";
import type { Publish } from "./channel.ts";
import {
  CHANNELS,
  type Counters,
  counters,
  type ModelAnswer,
  type OutcomeMessage,
  type PlanMessage,
  type RunPhase,
  sceneMessageOf,
  type SearchNode,
  type StateMessage,
} from "./messages.ts";
import { PicturePublisher } from "./picture_publisher.ts";

type Event<Type extends AgentEvent["type"]> = Extract<AgentEvent, { type: Type }>;

const MAX_TREE_NODES = 300;

const INFO: LogLevel = 2;
const LOG_LEVELS = new Map<unknown, LogLevel>([["yellow", 3], ["red", 4]]);

/** Tells a run in words and figures: its state, plans, questions, outcomes, counters and log. */
export class EventPublisher {
  #state: StateMessage = {
    robot: "",
    hardware: false,
    phase: "idle",
    goal: "",
    step: "",
    status: "",
    code: "",
    reason: "",
    goal_number: 0,
    url: "",
    instruction: "",
  };
  readonly #counters = Object.fromEntries(counters.keyof().options.map((name) => [name, 0])) as Counters;
  #beforeAsking: RunPhase = "idle";
  #surprises: readonly Id[] = [];

  /** The log reads as the terminal does. */
  readonly log: typeof say = (message, style) => {
    const entry = { level: LOG_LEVELS.get(style) ?? INFO, message, name: "afford", file: "", line: 0 };
    this.publish(CHANNELS.log, (timestamp) => ({ timestamp, ...entry }));
  };
  readonly #logProgress = showProgress(this.log);

  readonly #pictures: PicturePublisher;

  constructor(private readonly publish: Publish) {
    this.#pictures = new PicturePublisher(publish);
  }

  attach({ name, url, hardware }: RobotIdentity): void {
    this.#enter("idle", { robot: name, url, hardware });
    this.#count({});
  }

  tell(event: AgentEvent): void {
    this.#logProgress(event);
    switch (event.type) {
      case "heard":
        return this.#beginTask({ instruction: event.instruction });
      case "started": {
        const { instruction, goal, status } = this.#state;
        if (instruction && !goal && !status) return this.#enter("observing", { goal: event.words });
        return this.#beginTask({ goal: event.words, instruction: status ? "" : instruction });
      }
      case "photographed":
        return this.#pictures.show(event.picture);
      case "observed":
        return this.publish(CHANNELS.scene, () => sceneMessageOf(event.scene));
      case "thinking":
        this.#surprises = event.surprises;
        return this.#enter("searching");
      case "asking":
        if (this.#state.phase !== "asking") this.#beforeAsking = this.#state.phase;
        return this.#enter("asking");
      case "answered":
        this.publish(CHANNELS.model, () => answerOf(event));
        if (event.stored) return;
        this.#count({ llm_calls: 1, llm_seconds: event.reply.seconds });
        return this.#enter(this.#beforeAsking);
      case "planned":
        this.publish(CHANNELS.plan, () => planOf(event.plan, this.#surprises));
        this.publish(CHANNELS.search, () => ({ nodes: mostVisited(event.plan.tree) }));
        this.#count({ plans: 1, simulations: event.plan.simulations });
        return this.#enter("observing");
      case "awaiting approval":
        return this.#enter("awaiting approval");
      case "refused":
        this.#count({ guard_refusals: 1 });
        return this.#enter("observing");
      case "moving":
        return this.#enter("moving", { step: event.words });
      case "moved":
        this.publish(CHANNELS.outcome, () => outcomeOf(event));
        this.#count({ moves: 1, as_intended: event.step.outcome === "as intended" ? 1 : 0 });
        return this.#enter("observing");
      case "ended": {
        const { status, code = "", answer = "", reason = answer } = event.result;
        const isGood = status === "done" || status === "answered";
        this.log(`Ended: ${status}${reason && `: ${reason}`}`, isGood ? undefined : "yellow");
        // A task may end before it has a goal, and the last one's is not its own.
        return this.#enter("idle", { ...this.#state.status && { goal: "", instruction: "" }, status, code, reason });
      }
    }
  }

  #beginTask(given: Partial<StateMessage>): void {
    const goal_number = this.#state.goal_number + 1;
    this.#enter("observing", { goal_number, goal: "", status: "", code: "", reason: "", ...given });
  }

  #enter(phase: RunPhase, changes: Partial<StateMessage> = {}): void {
    this.#state = { ...this.#state, phase, step: "", ...changes };
    this.publish(CHANNELS.state, () => this.#state);
  }

  #count(increase: Partial<Counters>): void {
    for (const key of Object.keys(increase) as (keyof Counters)[]) this.#counters[key] += increase[key] ?? 0;
    this.publish(CHANNELS.counters, () => this.#counters);
  }
}

function answerOf({ request: { kind }, reply, question, answer, usable, stored }: Event<"answered">): ModelAnswer {
  const tokens = { prompt_tokens: reply.promptTokens, reply_tokens: reply.replyTokens };
  return { kind, question, answer, reply: reply.text, usable, stored, seconds: stored ? 0 : reply.seconds, ...tokens };
}

function planOf({ steps, simulations, refusals }: Plan, surprises: readonly Id[]): PlanMessage {
  return {
    steps: steps.map(({ words, option, belief, doubted }) => ({
      words,
      object: option.object,
      position: option.pose.position.map(rounded),
      context: belief?.words ?? "",
      affordance: rounded(belief?.affordance ?? -1),
      doubted,
    })),
    simulations,
    refusals: refusals.map(describeRefusal),
    surprises: [...surprises],
  };
}

/** No node has more visits than its parent, so those that are kept still form a tree. */
function mostVisited(tree: TreeSketch): SearchNode[] {
  const flatten = ({ label, visits, value, children }: TreeSketch, depth: number): SearchNode[] => [
    { depth, label, visits, value: rounded(value) },
    ...children.flatMap((child) => flatten(child, depth + 1)),
  ];
  const nodes = flatten(tree, 0);
  const kept = new Set(nodes.toSorted((a, b) => b.visits - a.visits).slice(0, MAX_TREE_NODES));
  return nodes.filter((node) => kept.has(node));
}

function outcomeOf({ step, before, predicted, observed }: Event<"moved">): OutcomeMessage {
  const { words, option, result, outcome } = step, found = findObject(observed, option.object);
  return {
    words,
    object: option.object,
    result,
    outcome,
    error_mm: found ? rounded(distance(found.pose.position, option.pose.position) * 1000) : -1,
    differences: differences(predicted, observed),
    before: sceneMessageOf(before),
    predicted: sceneMessageOf(predicted),
    observed: sceneMessageOf(observed),
  };
}
