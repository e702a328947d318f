/**
 * afford as a library. An {@linkcode Agent} plans and carries out tasks on any {@linkcode Robot}, and
 * {@linkcode reach} does so for one goal. The rest gives you a robot, a model, or the types to write your own parts.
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
export { Agent, type Proposal } from "./agent/agent.ts";
export { connectOllama, type OllamaOptions } from "./agent/models/ollama/connect.ts";
export { openModel } from "./agent/models/providers.ts";
export { pickAndPlace } from "./agent/skills/pick_and_place.ts";
export { push } from "./agent/skills/push.ts";
export { defineSuite } from "./eval/suite.ts";
export {
  Cancelled,
  type FailureCode,
  Fault,
  type FaultCode,
  type InputCode,
  InputError,
  Stopped,
} from "./intents/errors.ts";
export { goalHolds } from "./intents/goals/goal.ts";
export { intendedScene } from "./intents/option.ts";
export { UNLIMITED_REACH } from "./intents/ports.ts";
export { restingPose, withSupports } from "./intents/scene.ts";
export * from "./launch/library.ts";

export type * from "./agent/events.ts";
export type { Experience, Tally, VerifiedRelease } from "./agent/experience/experience.ts";
export type { Preference } from "./agent/language/preferences.ts";
export type { Method, MethodDependencies } from "./agent/methods/mod.ts";
export type { ModelClient, ModelQuery, ReplyCache } from "./agent/models/client.ts";
export type { ModelOptions } from "./agent/models/provider.ts";
export type {
  AgentOptions,
  CallOptions,
  Memory,
  NameQuestion,
  Question,
  Renaming,
  TextStore,
} from "./agent/options.ts";
export type { Candidate, FoundPlan, NoPlan, Plan, Planner, Step, TreeSketch } from "./agent/planner.ts";
export type { Skill } from "./agent/skills/skill.ts";
export type { Task } from "./agent/task.ts";
export type * from "./eval/suite.ts";
export type { Context, Naming, Placing } from "./intents/context.ts";
export type { Area, Box, Point, Pose, Vec3 } from "./intents/geometry.ts";
export type { Goal } from "./intents/goals/goal.ts";
export type { Left } from "./intents/goals/partial.ts";
export type { GoalSpec } from "./intents/goals/spec.ts";
export type { Guard } from "./intents/guard.ts";
export type { Fact, FactsByParameter, LabSkill, LabSkills, SkillCall } from "./intents/lab_skills.ts";
export type { Option, Outcome } from "./intents/option.ts";
export type { Outline, Photograph, Picture } from "./intents/photograph.ts";
export type * from "./intents/ports.ts";
export type { Rng } from "./intents/random.ts";
export type { Rules } from "./intents/rules.ts";
export type { FailedGrasp, Form, Id, Scene, SceneObject, Table } from "./intents/scene.ts";
export type { Stage } from "./intents/stages.ts";
export type { Swing, SwingPermit } from "./intents/swing.ts";
