import { cancelServiceOf, type JointState, TRAJECTORY_ERROR } from "../../bridge/rosbridge/messages.ts";
import { shuffled } from "../../intents/random.ts";
import type { FaultInjector, FaultTargets } from "./fault.ts";

/** The share of joint states that a fault of theirs spoils. */
const SPOILT = 0.3;
const SLOWED = 0.25;
/** A jog turns the first joint this far, at this speed. Radians and seconds. */
const JOG = { angle: 0.1, speed: 0.5 };
/** A controller that gives up does so this many simulated seconds into its goal, or later. */
const UNDER_WAY = 0.1;

/** What goes wrong with the link, the controllers and the sensors. */
export const RIG_FAULTS = {
  states_missed: (targets) => spoilStates(targets, () => []),

  states_null: (targets) =>
    spoilStates(targets, (state) => {
      const blank = (values: JointState["position"]) => values.map((value) => targets.rng() < SPOILT ? null : value);
      return [{ ...state, position: blank(state.position), velocity: blank(state.velocity), effort: [] }];
    }),

  states_reordered: (targets) =>
    spoilStates(targets, (state, earlier) => {
      const order = shuffled(targets.rng, [...state.name.keys()]);
      const sort = <T>(values: readonly T[]): T[] => order.map((index) => values[index]!);
      const { header, name, position, velocity, effort } = state;
      const sorted = { name: sort(name), position: sort(position), velocity: sort(velocity), effort: sort(effort) };
      return [{ header, ...sorted }, earlier];
    }),

  states_gone({ cell }) {
    cell.graph.topics.get(cell.gripperNode.jointStates[0]!)!.tamper = () => [];
  },

  perception_gone({ cell }) {
    cell.camera.on = false;
  },

  link_cut: (targets, { seconds = 10 }) => cutLink(targets, seconds),

  bridge_restarted: (targets, { seconds = 0.3 }) => cutLink(targets, seconds),

  link_frozen(targets, { seconds = 5 }) {
    targets.server.freeze();
    targets.later(seconds, () => targets.server.mend());
  },

  goal_late: (targets, { seconds = 5 }) =>
    targets.intercept(({ start, listener }) => {
      targets.later(seconds, () => start(listener));
      return ignoreCancel;
    }),

  goal_rejected: (targets) => targets.intercept(() => undefined),

  goal_lost: (targets) => targets.intercept(() => ignoreCancel),

  goal_unanswered: (targets) => targets.intercept(({ start, listener }) => start({ ...listener, result() {} })),

  goal_aborted: ({ cell: { arm } }) =>
    arm.elapsed >= UNDER_WAY &&
    arm.halt("aborted", TRAJECTORY_ERROR.pathToleranceViolated, "Aborted due to path tolerance violation"),

  false_success: ({ cell: { arm } }) =>
    arm.elapsed >= UNDER_WAY && arm.halt("succeeded", TRAJECTORY_ERROR.successful, "Goal successfully reached!"),

  slowed({ cell }) {
    cell.arm.speedScaling = SLOWED;
  },

  arm_stuck({ cell }) {
    cell.arm.speedScaling = 0;
  },

  protective_stop({ cell }) {
    cell.arm.protectiveStop = true;
  },

  controller_inactive({ cell: { arm } }) {
    arm.halt("aborted", TRAJECTORY_ERROR.invalidGoal, "Current goal cancelled during deactivate transition.");
    arm.active = false;
  },

  cancels_lost({ cell }) {
    cell.graph.services.get(cancelServiceOf(cell.armAction))!.deaf = true;
  },

  arm_jogged({ cell: { arm, world, stepper }, rng }) {
    if (arm.busy) return false;
    const joint = world.joints[0]!, goal = joint.target.position += rng() < 0.5 ? JOG.angle : -JOG.angle;
    joint.maxSpeed = JOG.speed;
    stepper.when(() => arm.busy || Math.abs(joint.position - goal) < 0.001, () => joint.maxSpeed = Infinity);
  },
} satisfies Record<string, FaultInjector>;

/** A goal that has not reached its server cannot be cancelled. */
function ignoreCancel(): void {}

function cutLink(targets: FaultTargets, seconds: number): void {
  targets.server.cut();
  targets.later(seconds, () => targets.server.mend());
}

/** From now on, sends something else for a share of the joint states. `earlier` is the last with an older stamp. */
function spoilStates(targets: FaultTargets, spoil: (state: JointState, earlier: JointState) => JointState[]): void {
  let latest: JointState | undefined, earlier: JointState | undefined;
  targets.cell.graph.topics.get(targets.cell.gripperNode.jointStates[0]!)!.tamper = (message) => {
    const state = message as JointState;
    if (state !== latest) [earlier, latest] = [latest, state];
    return targets.rng() < SPOILT ? spoil(state, earlier ?? state) : [state];
  };
}
