/**
 * afford as a library. {@linkcode reach} runs the whole loop on any {@linkcode Robot}; the rest gives you a robot, a
 * model, or the types to write your own.
 *
 * ```ts
 * import { reach, simulate } from "@afford/afford";
 *
 * await using table = await simulate({ objects: [{ id: "a", label: "red block" }, { id: "b", label: "blue block" }] });
 * const { status } = await reach({ stack: ["a", "b"] }, { robot: table.robot, yes: true });
 * if (status !== "done") throw new Error(status);
 * ```
 *
 * @module
 */
export { reach, type ReachOptions } from "./launch/reach.ts";
export { simulate, type SimulatedTable, type SimulateOptions } from "./launch/simulator/simulate.ts";
export { connectProfile } from "./launch/robot/profiles.ts";
export { connectOllama, type OllamaOptions } from "./agent/models/ollama/connect.ts";
export { defineSuite, type Suite } from "./eval/suite.ts";

export { Fault, type FaultCode, InputError, Stopped } from "./intents/errors.ts";
export { UNLIMITED_REACH } from "./intents/ports.ts";
export { intendedScene } from "./intents/option.ts";
export { withSupports } from "./intents/scene.ts";

export type { AgentEvent, Result, Status } from "./agent/events.ts";
export type { Question } from "./agent/confirmation.ts";
export type { Plan } from "./agent/planner.ts";
export type { Context } from "./intents/context.ts";
export type { Option, Outcome } from "./intents/option.ts";
export type {
  AffordanceModel,
  Attempt,
  LanguageModel,
  ModelReply,
  ModelRequest,
  Reach,
  Refusal,
  Robot,
  SwingForecast,
  WorldModel,
} from "./intents/ports.ts";
export type { Rules } from "./intents/rules.ts";
export type { Scene, SceneObject } from "./intents/scene.ts";
export type { Swing, SwingPermit } from "./intents/swing.ts";
