import type { AgentEvent } from "../agent/events.ts";
import type { Plan } from "../agent/planner.ts";
import { describeOption, intendedScene, type Option, outcomeOf } from "../intents/option.ts";
import type { Picture } from "../intents/photograph.ts";
import { sceneWith } from "../intents/test_scenes.ts";

export const MARKUP = "<img src=x>";
export const ROBOT = { name: `arm ${MARKUP}`, url: "ws://127.0.0.1:9090", hardware: false };

export const SCENE = sceneWith([
  { id: "red", label: `red ${MARKUP} block`, at: [0.5, 0.1] },
  { id: "blue", label: "blue block", at: [0.5, -0.1] },
  { id: "bowl", label: "green bowl", at: [0.4, 0.25] },
]);

/** Its JPEG is only a stand-in. */
export const PICTURE: Picture = {
  width: 320,
  height: 240,
  jpeg: btoa("first"),
  outlines: [{ id: "red", label: `red ${MARKUP} block`, kind: "seen", points: [[90, 90], [120, 90], [120, 130]] }],
};

const onBlue: Option = { object: "red", pose: { position: [0.5, -0.1, 0.06], yaw: 0 }, supports: ["blue"] };
const besideBlue: Option = { object: "red", pose: { position: [0.5, -0.13, 0.02], yaw: 0 }, supports: [] };

const words = describeOption(SCENE, onBlue);
const step = {
  option: onBlue,
  words,
  scene: SCENE,
  doubted: true,
  belief: { words: "a block onto a block", affordance: 0.4 },
};
const leaf = (label: string, visits: number) => ({ label, visits, value: 0.5, children: [] });

export const PLAN: Plan = {
  steps: [step],
  candidates: [
    { option: onBlue, affordance: 0.1, refused: false },
    { option: besideBlue, affordance: 0.95, refused: false },
    { option: besideBlue, affordance: 0.95, refused: true },
  ],
  simulations: 9,
  tree: { ...leaf("now", 9), children: [{ ...leaf("first", 6), children: [leaf("then", 5)] }, leaf("other", 3)] },
  refusals: [],
};

const predicted = intendedScene(SCENE, onBlue), observed = intendedScene(SCENE, besideBlue);
const request = { kind: "affordance", messages: [], maxTokens: 1 };
const reply = { text: "no", complete: true, promptTokens: 50, replyTokens: 1, seconds: 2 };
const question = `Can it go there? ${MARKUP}`;

/** A goal, one question, a plan, and a move whose object falls 5 cm from its target. A second move is then begun. */
export const EVENTS: readonly AgentEvent[] = [
  { type: "observed", scene: SCENE },
  { type: "started", robot: ROBOT, objects: ["blue", "red"], words: `red on blue ${MARKUP}` },
  { type: "thinking", surprises: [] },
  { type: "asking", kind: request.kind, question },
  { type: "answered", request, reply, question, answer: "no (0.40)", usable: true, stored: false },
  { type: "planned", plan: PLAN },
  { type: "moving", step, words, predicted },
  { type: "observed", scene: observed },
  {
    type: "moved",
    step: { option: onBlue, words, result: "released", outcome: outcomeOf(SCENE, onBlue, observed) },
    before: SCENE,
    predicted,
    observed,
  },
  { type: "moving", step, words, predicted },
];
