import { type Goal, isDone, missingObjects, remaining } from "../../intents/goal.ts";
import type { Layout } from "../../intents/layout.ts";
import { intendedScene, type Option } from "../../intents/option.ts";
import type { Refusal } from "../../intents/ports.ts";
import { choose, type Rng } from "../../intents/random.ts";
import type { Id, Scene } from "../../intents/scene.ts";
import { Survey } from "../../intents/survey.ts";
import type { Belief } from "../beliefs.ts";
import type { Problem } from "../search.ts";
import { keyOf, sampleLayout } from "./layouts.ts";
import { guidedOptions, type Veto } from "./policy.ts";

export interface State {
  readonly scene: Scene;
  /** What is left of the goal. */
  readonly goal: Goal;
  /** The layout being worked toward. Without one, the next move is to choose one. */
  readonly survey?: Survey;
  /** The objects that had settled in that layout and were moved to make room, the latest last. */
  readonly displaced?: readonly Id[];
  /** The chance that a doubted option is considered. */
  readonly epsilon: number;
  /** The worst band of risk among the steps so far. */
  readonly risk: number;
}

/** Choosing a layout is a move in the tree like any other, and is free. */
export type Move = Option | { readonly layout: Layout; readonly epsilon: number };

export const isOption = (move: Move): move is Option => "object" in move;

export interface Knowledge {
  belief(scene: Scene, option: Omit<Option, "pose">): Belief;
  refusal(scene: Scene, option: Option): Refusal | undefined;
  isGentle(scene: Scene, option: Option): boolean;
  /** Whether the rules let one object be moved onto or into another. */
  permits(scene: Scene, object: Id, support: Id): boolean;
  /** Drawn once a layout. Zero keeps search to what is afforded. */
  drawEpsilon(): number;
}

// Plans rank by doubted steps, then by their worst band of risk, then by moves.
const DOUBT_COST = 1_000_000;
const RISK_COST = 1_000;
const MOVE_COST = 1;

/** Among plans of one length, the one that piles up the least in containers is the steadiest. */
const PILE_COST = 1 / 256;

/** `lifted` as a problem for search: options follow a sampled layout, and each is taken to bring about its intent. */
export function liftedProblem(knowledge: Knowledge, layouts: number, rng: Rng): Problem<State, Move> {
  const doubts = (belief: Belief, epsilon: number) => belief.banned || (belief.doubted && rng() >= epsilon);

  function chooseLayout({ scene, goal }: State): Extract<Move, { layout: Layout }> | undefined {
    const epsilon = knowledge.drawEpsilon();
    const suits = (object: Id, support: Id) => {
      const belief = knowledge.belief(scene, { object, supports: [support] });
      return knowledge.permits(scene, object, support) && !doubts(belief, epsilon);
    };
    const stage = choose(rng, goal)?.[0] ?? [];
    const layout = missingObjects(stage, scene).length === 0 ? sampleLayout(stage, scene, suits, rng) : undefined;
    return layout && { layout, epsilon };
  }

  function guided({ scene, epsilon, displaced = [] }: State, survey: Survey): Generator<Option> {
    const veto: Veto = (option) => {
      const belief = knowledge.belief(scene, option);
      if (!doubts(belief, epsilon)) return knowledge.refusal(scene, option);
      return { rule: "affordance", reason: `${belief.words} is not believed to work` };
    };
    return guidedOptions({ survey, rng, isGentle: (option) => knowledge.isGentle(scene, option) }, veto, displaced);
  }

  return {
    options(state) {
      if (state.survey) return [...guided(state, state.survey)];
      const sampled = Array.from({ length: layouts }, () => chooseLayout(state) ?? []).flat();
      return [...new Map(sampled.map((move) => [`${move.epsilon} ${keyOf(move.layout)}`, move])).values()];
    },

    rollout: (state) => state.survey ? guided(state, state.survey).next().value : chooseLayout(state),

    step(state, move) {
      if (!isOption(move)) {
        const next = { ...state, survey: new Survey(state.scene, move.layout), epsilon: move.epsilon };
        return { next, reward: 0, done: false };
      }
      const belief = knowledge.belief(state.scene, move);
      const scene = intendedScene(state.scene, move), goal = remaining(state.goal, scene);
      const risk = Math.max(state.risk, belief.risk);
      const survey = goal === state.goal && state.survey ? new Survey(scene, state.survey.layout) : undefined;
      const hosts = state.survey?.layout.get(move.object)?.spots.flatMap(({ host }) => host ?? []) ?? [];
      const piles = hosts.length > 0 && move.supports.some((id) => !hosts.includes(id));
      const displaced = [...state.displaced ?? [], ...state.survey?.isSettled(move.object) ? [move.object] : []];
      return {
        next: { scene, goal, epsilon: state.epsilon, risk, ...survey?.unsettled.length ? { survey, displaced } : {} },
        reward:
          -(MOVE_COST + RISK_COST * (risk - state.risk) + (belief.doubted ? DOUBT_COST : 0) + (piles ? PILE_COST : 0)),
        done: isDone(goal, scene),
      };
    },

    bound: ({ survey }) => -MOVE_COST * (survey?.movesLeft ?? 1),
  };
}
