import { abridged, Fault, InputError, quoteAll, Stopped } from "../../intents/errors.ts";
import { fillGoal, isMapping } from "../../intents/input/goal_template.ts";
import type { SkillAction } from "../../intents/input/skills_file.ts";
import type { SkillCall } from "../../intents/lab_skills.ts";
import { nameOf } from "../../intents/option.ts";
import type { Refusal, SkillResult } from "../../intents/ports.ts";
import { beneath, heldObject, type Id, objectOf, type Scene } from "../../intents/scene.ts";
import type { MotionExecutor } from "../control/motion_executor.ts";
import { staleness } from "../control/stages/staleness.ts";
import type { RobotIO } from "../robot_io.ts";
import { serves } from "../rosbridge/action_server.ts";
import type { GoalEnd, Pending } from "../rosbridge/connection.ts";
import type { StopLatch } from "../safety/stop_latch.ts";
import type { StateEstimator } from "../state/estimator.ts";
import { labIdOf, labNamesOf } from "./names.ts";

export interface SkillClientParts {
  readonly io: RobotIO;
  readonly estimator: StateEstimator;
  readonly motions: MotionExecutor;
  readonly latch: StopLatch;
  readonly onFeedback: (skill: string, values: unknown) => void;
}

/** A lab may report one change in several messages. They are taken to come within this many seconds. */
const REPORT_SPREAD = 0.2;
/** What both rosbridge servers say of a goal that reached its server and was turned down. */
const REJECTED = /\bgoal (was )?rejected/i;

/** Runs a lab's own skills, each as one goal to its ROS action. */
export class SkillClient {
  constructor(private readonly parts: SkillClientParts) {}

  async perform(call: SkillCall, planned: Scene, signal: AbortSignal): Promise<SkillResult> {
    const { io, estimator, motions, latch } = this.parts, { profile, facts } = io;
    const skill = skillFor(call, profile.skills), ids = skill.parameters.map((name) => call.arguments[name]!);
    await latch.consultStore();
    if (!await serves(io.ros, skill.action, { seconds: profile.timeouts.link, signal })) {
      throw new Fault("goal_rejected", `Nothing serves ${skill.action}`, { cure: "Start its server, and run again." });
    }
    const { scene } = await estimator.observe(signal), refusal = refusalOf(planned, scene, ids);
    if (refusal) return { result: "refused", refusal };

    const argument = (parameter: string) => objectOf(scene, call.arguments[parameter]!);
    const asKnownToLab = (name: string) => ({
      ...argument(name),
      label: objectOf(planned, argument(name).id).label,
      id: labIdOf(estimator.belief, argument(name)) ?? argument(name).id,
    });
    // Only the planned scene has the names that a person or a vision model gave.
    const namesOf = (parameter: string) =>
      [scene, planned].flatMap((it) => labNamesOf(estimator.belief, it, objectOf(it, call.arguments[parameter]!)));
    const { heard, changes } = facts;
    try {
      const { result, hasMoved } = await this.#run(skill, fillGoal(skill.goal, asKnownToLab, profile.base), signal);
      motions.startAnew(await this.#jointsAtRest(signal));
      this.#doubt(scene, ids, hasMoved);

      const made = result.result === "succeeded" ? Object.entries(skill.makes ?? {}) : [];
      const heardAtEnd = facts.heard;
      await this.#awaitReport(
        signal,
        () =>
          result.result === "succeeded"
            ? facts.changes > changes &&
              made.every(([name, words]) => !words.some((it) => facts.denies(namesOf(name), it)))
            : facts.heard > heardAtEnd,
      );
      for (const [name, words] of made) facts.noteMade(argument(name).id, words);
      if (result.result === "succeeded" && facts.heard === heard) facts.outdate(skill.parameters.flatMap(namesOf));
      return result;
    } catch (error) {
      if (error instanceof Fault) await latch.fail(error);
      throw error;
    }
  }

  async #run(skill: SkillAction, args: Record<string, unknown>, signal: AbortSignal) {
    const { io, latch, onFeedback } = this.parts, { name, action, type } = skill;
    let hasBegun = false, hasMoved = false;
    signal.throwIfAborted();
    const { sent } = latch.admit(() => {
      const sent = io.ros.sendGoal(action, type, args, (values) => {
        hasBegun = true;
        onFeedback(name, values);
      });
      return { sent, action, ended: () => sent.answer !== undefined, arrived: () => hasBegun };
    });
    const end = await this.#awaitEnd(skill, sent, signal, () => hasMoved ||= io.armNow()?.atRest === false);
    if (end.status !== "canceled") return { result: resultOf(skill, end), hasMoved };
    await latch.yieldTo(new Stopped(`Something else cancelled the skill ${name}`));
    throw latch.halted.reason;
  }

  /** Joint states show that the link is alive, since a skill need send no feedback. */
  async #awaitEnd({ name, timeout }: SkillAction, sent: Pending<GoalEnd>, signal: AbortSignal, onMessage: () => void) {
    const { io } = this.parts, { link } = io.profile.timeouts, deadline = performance.now() + 1000 * timeout;
    const ending = () => {
      onMessage();
      return sent.answer;
    };
    while (true) {
      const seconds = (deadline - performance.now()) / 1000;
      if (seconds <= 0) {
        const cure = "Look at its server's log, or raise the skill's `timeout`.";
        throw new Fault("no_progress", `The skill ${name} did not end in ${timeout} s, and was cancelled`, { cure });
      }
      const end = await io.ros.until(ending, { seconds: Math.min(seconds, link), signal });
      if (end) return end;
      if (!await io.ros.until(() => ending() ?? io.armNow(), { seconds: link, signal })) {
        throw new Fault("link_lost", `No joint states came for ${link} s during the skill ${name}`);
      }
    }
  }

  /** A server may give its result while the arm is still slowing down. */
  async #jointsAtRest(signal: AbortSignal) {
    const { io } = this.parts;
    await io.roundTrip(signal);
    await io.ros.until(() => io.armNow()?.atRest, { seconds: io.profile.timeouts.progress, signal });
    return (await io.atRest(signal)).joints;
  }

  /** A skill may have filled what it was given. One that moved the arm may also have moved what lay hidden in that. */
  #doubt(scene: Scene, ids: readonly Id[], hasMoved: boolean): void {
    const { belief } = this.parts.estimator;
    for (const id of ids) belief.knownEmpty.delete(id);
    for (const object of hasMoved ? scene.objects : []) {
      const isInvolved = [object, ...beneath(scene, object)].some(({ id }) => ids.includes(id));
      if (isInvolved && belief.tracks.has(object.id)) belief.change(object.id, {}, { evidence: undefined });
    }
  }

  /** A report and a result travel apart, so the report may come second, and a periodic one may at first be the old one. */
  async #awaitReport(signal: AbortSignal, hasCome: () => boolean): Promise<void> {
    const { ros, profile: { timeouts: { facts: seconds } } } = this.parts.io;
    if (!await ros.until(hasCome, { seconds, signal })) return;
    await ros.until(() => false, { seconds: Math.min(seconds, REPORT_SPREAD), signal });
  }
}

function skillFor(call: SkillCall, skills: readonly SkillAction[]): SkillAction {
  const skill = skills.find(({ name }) => name === call.skill);
  if (!skill) {
    throw new InputError(
      `There is no skill ${quoteAll([call.skill])}. Skills: ${quoteAll(skills.map(({ name }) => name)) || "none"}`,
    );
  }
  if (skill.parameters.every((name) => Object.hasOwn(call.arguments, name))) return skill;
  throw new InputError(`The skill ${skill.name} needs an object for each of ${quoteAll(skill.parameters)}.`);
}

function refusalOf(planned: Scene, now: Scene, ids: readonly Id[]): Refusal | undefined {
  const held = heldObject(now);
  return held ? { rule: "hand", reason: `the hand holds ${nameOf(now, held.id)}` } : staleness(planned, now, ids);
}

/** Many servers end every goal as succeeded, and tell of a failure in a field `success`. */
function resultOf({ name, action, type }: SkillAction, end: GoalEnd): SkillResult {
  if (end.status === "unserved") {
    if (REJECTED.test(end.reason)) return { result: "aborted", text: "its server rejected the goal" };
    const cure =
      `Check that ${action} is of the type ${type}, that rosbridge knows that type, and the skill's \`goal\`.`;
    throw new Fault("goal_rejected", `The goal of the skill ${name} was not taken: ${abridged(end.reason)}`, { cure });
  }
  const values = isMapping(end.values) ? end.values : {};
  if (end.status === "succeeded" && values.success !== false) return { result: "succeeded" };
  const texts = Object.values(values).filter((value) => typeof value === "string" && value !== "");
  return { result: "aborted", text: abridged(texts.join("; ")) };
}
