import { z } from "zod";
import { FACTS_TOPIC, GOAL_STATUS, ROS_TYPE, statusTopicOf } from "../../bridge/rosbridge/messages.ts";
import type { SkillAction } from "../../intents/input/skills_file.ts";
import type { Fact, SkillCall } from "../../intents/lab_skills.ts";
import { findObject, type Id, objectOf, type Scene } from "../../intents/scene.ts";
import type { Controller } from "../controllers/joints.ts";
import { asReported, barsMove, REFUSAL_TEXT, sceneAfter } from "../devices/engine.ts";
import { callIn } from "../devices/goals.ts";
import type { DeviceRules } from "../devices/rules.ts";
import { trueScene, type World } from "../physics/world.ts";
import type { GoalHandle, GoalStatus } from "../rosbridge/action.ts";
import type { Graph } from "../rosbridge/graph.ts";
import type { Publisher, Stepper } from "../stepper.ts";

/** Simulated seconds between feedback messages. */
const FEEDBACK_PERIOD = 0.25;
const UNREADABLE = "the goal does not single out the objects that are meant";

interface Run {
  readonly action: string;
  readonly call: SkillCall;
  readonly handle: GoalHandle;
  readonly seconds: number;
  elapsed: number;
}

/** Serves a lab's skills as actions, and reports facts. Only facts change: a device moves nothing. */
export class DevicesNode implements Controller, Publisher {
  readonly active = true;
  #facts = new Map<Id, readonly Fact[] | undefined>();
  #run: Run | undefined;
  /** The object that the fingers last took, and the table as it was then. */
  #taken: { readonly id: Id; readonly before: Scene } | undefined;

  constructor(
    private readonly graph: Graph,
    private readonly world: World,
    private readonly stepper: Stepper,
    private readonly rules: DeviceRules<SkillAction>,
  ) {
    for (const { skill: { action, type } } of rules.devices) {
      graph.serveAction(action, type, z.looseObject({}), (goal, handle) => this.#start(action, goal, handle));
      // As in ROS 2, a malformed request for a result is refused by the name of the action's type.
      graph.serve(`${action}/_action/get_result`, `${type}_GetResult`, z.object({}), () => ({ status: 0 }));
    }
  }

  get busy(): boolean {
    return this.#run !== undefined;
  }

  /** The table as it really is, with its facts. */
  truth(): Scene {
    const scene = trueScene(this.world);
    const objects = scene.objects.map((it) => ({ ...it, facts: this.#facts.get(it.id) ?? it.facts ?? [] }));
    return { ...scene, objects };
  }

  /** Takes the facts of a scene for the true ones. */
  reset(scene: Scene): void {
    this.#facts = new Map(scene.objects.map(({ id, facts }) => [id, facts]));
    this.#taken = undefined;
    const report = Object.fromEntries(asReported(this.rules, scene).objects.map(({ id, facts }) => [id, facts]));
    this.graph.advertise(FACTS_TOPIC, ROS_TYPE.string).latch({ data: JSON.stringify(report) }, this.graph);
  }

  interrupt(): void {
    this.#end("canceled", "");
  }

  update(_time: number, period: number): void {
    const run = this.#run;
    if (!run) return;
    const isFeedbackDue = run.elapsed % FEEDBACK_PERIOD < period;
    if (isFeedbackDue) run.handle.feedback?.({ progress: Number((run.elapsed / run.seconds).toFixed(2)) });
    if ((run.elapsed += period) < run.seconds) return;
    const after = sceneAfter(this.rules, this.truth(), run.call);
    if (!after) return this.#end("aborted", REFUSAL_TEXT);
    this.reset(after);
    this.#end("succeeded", "");
  }

  /** No lid is modelled, so a move that facts forbid is undone once the fingers have let go. */
  tick(): void {
    const { world, rules, stepper } = this, { held } = world;
    if (!rules.shut && !rules.stuck) return;
    if (held !== undefined && this.#taken?.id !== held) this.#taken = { id: held, before: this.truth() };
    if (!this.#taken || held !== undefined || (stepper.isBusy && !this.#hasLetGo)) return;
    const { id, before } = this.#taken, now = this.truth();
    const isBarred = findObject(now, id) !== undefined && barsMove(rules, id, before, now);
    if (isBarred || stepper.isQuiet) this.#taken = undefined;
    if (!isBarred) return;
    world.move(id, objectOf(before, id).pose);
    stepper.settle();
  }

  get #hasLetGo(): boolean {
    const { gripper, rig } = this.world;
    return (gripper.target.position - gripper.position) * Math.sign(rig.gapPerUnit) >= 0;
  }

  /** One device works at a time, and a goal that comes meanwhile is rejected. */
  #start(action: string, goal: unknown, handle: GoalHandle): (() => void) | undefined {
    if (this.#run) return undefined;
    const scene = this.truth();
    for (const device of this.rules.devices.filter(({ skill }) => skill.action === action)) {
      const call = callIn(goal, device, scene, this.world.rig.spec.base);
      if (!call) continue;
      this.#run = { action, call, handle, seconds: device.seconds, elapsed: 0 };
      this.#tellStatus(action, GOAL_STATUS.executing);
      return () => this.interrupt();
    }
    handle.end("aborted", { message: UNREADABLE });
    return () => {};
  }

  #end(ending: GoalStatus, message: string): void {
    const run = this.#run;
    if (!run) return;
    this.#run = undefined;
    this.#tellStatus(run.action, GOAL_STATUS[ending]);
    run.handle.end(ending, { message });
  }

  #tellStatus(action: string, status: number): void {
    this.graph.advertise(statusTopicOf(action), ROS_TYPE.goalStatuses).latch({ status_list: [{ status }] }, this.graph);
  }
}
