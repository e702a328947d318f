import {
  bottomOf,
  type Box,
  boxesOverlap,
  footprintsMeet,
  planarDistance,
  toLocal,
  topOf,
  type Vec3,
} from "../../intents/geometry.ts";
import { nameOf, type Option } from "../../intents/option.ts";
import { isRefusal, type Refusal } from "../../intents/ports.ts";
import { extentOf, type Push, pushedScene, pushOf, shifted, unnamedIn } from "../../intents/pushing.ts";
import type { Scene } from "../../intents/scene.ts";
import { CollisionChecker } from "../collision/checker.ts";
import { gapBetween, LINK_MARGIN } from "../collision/convex.ts";
import { nameOfObstacle, obstacleOf, obstaclesOf } from "../collision/obstacles.ts";
import { Posture } from "../collision/posture.ts";
import { fingertipAt, minWidthOf, palmOf } from "../grippers/gripper.ts";
import { toolPoseOf } from "../kinematics/forward.ts";
import { solveNear } from "../kinematics/inverse.ts";
import type { ToolTarget } from "../kinematics/top_down.ts";
import { add, pointingDown, scale, subtract } from "../kinematics/transform.ts";
import { type ArmModel, fixedObstaclesOf } from "../model.ts";
import type { Joints } from "../spec.ts";
import { PathPlanner } from "./path_planner.ts";
import { firstOf, type MotionPlanner, outOfReach } from "./planner.ts";
import { parameteriseTime } from "./time_parameterisation.ts";
import type { ArmState, PushPlan, Trajectory } from "./trajectory.ts";

/** Slow enough that an object stops when the fingers do. */
const PACE = { speed: 0.04, acceleration: 0.3 };
/** How far behind the object the fingers come down, and how far they back away from it afterwards, in metres. */
const STANDOFF = 0.01;
/** A straight line is followed through poses this far apart, in metres. */
const STEP = 0.02;
/** The room under the fingertips, under the hand and beside the fingers, and the least finger on the object. In metres. */
const TIP_ROOM = 0.006, PALM_ROOM = 0.004, SIDE_ROOM = 0.003, LEAST_CONTACT = 0.006;
/** How much more room the hand is given where the object is steady enough, in metres. */
const SPARE_ROOM = 0.006;
/** What is lower than this may thin out at its end, as cutlery does, so the fingertips pass just over the table. In metres. */
const LOW = { height: 0.02, tipRoom: 0.0035 };

/**
 * An object slides, and does not tip, while it is pushed no higher than 1/μ + μ' times the way from its centre to its
 * front edge. This holds for a friction μ of up to 0.75 on the table, with μ' of 0.5 or more on the fingers.
 */
const HIGHEST = 1.8;

/** Where the tool begins a push, and where it ends it. */
export interface PushLine {
  readonly from: ToolTarget;
  readonly to: ToolTarget;
}

/** The ways to push whose fingers and hand clear all else, as far as footprints can tell: the steadiest first. */
export function pushLinesOf(model: ArmModel, scene: Scene, push: Push): PushLine[] | Refusal {
  const { gripper } = model.spec, { heading, length, swept } = push, { object } = swept[0]!;
  const name = nameOf(scene, object.id), shut = minWidthOf(gripper), tip = fingertipAt(gripper, shut);
  const fixed = [...fixedObstaclesOf(model), ...model.surroundings.movable];
  const met = fixed.find((it) => swept.some(({ corridor }) => boxesOverlap(corridor, it, 0.001)));
  if (met) return { rule: met.rule, reason: `a push of ${name} may touch ${nameOfObstacle(scene, met)}` };

  const fingerLength = palmOf(gripper) + tip, table = scene.table.height;
  const [tipRoom, spareRoom] = object.size[2] < LOW.height ? [LOW.tipRoom, 0] : [TIP_ROOM, SPARE_ROOM];
  const lowest = Math.max(table + tipRoom, topOf(object) + PALM_ROOM - fingerLength);
  const steady = bottomOf(object) +
    HIGHEST * Math.min(extentOf(object, heading), 2 * extentOf(object, heading + Math.PI / 2));
  if (lowest > steady) {
    return { rule: "topple", reason: `the fingers cannot push ${name} low enough to keep it upright` };
  }
  const highest = Math.min(steady, topOf(object) - LEAST_CONTACT);
  if (lowest > highest) return { rule: "grasp", reason: `${name} is too flat to push`, atPick: true };

  const passed = withoutPushed(scene, push).objects.flatMap(obstaclesOf);
  const moving = swept.filter(({ shift }) => shift > 0).flatMap(({ object }) => obstaclesOf(object));
  const fingers = [gripper.finger[0], shut + 2 * gripper.finger[1]] as const;
  // The arm keeps clear of boxes, which may stand out past a round outline.
  const overhang = Math.max(
    ...obstaclesOf(object).map((it) =>
      extentOf(it, heading) - toLocal({ ...object.pose, yaw: heading }, it.pose.position)[0]
    ),
  ) - extentOf(object, heading);
  const runUp = STANDOFF + overhang;
  // Side by side, the fingers make the wider face, which keeps a box from turning. One behind the other, they fit a gap.
  const ways = ([0, 1] as const).map((along): PushLine | Refusal => {
    const behind = extentOf(object, heading) + fingers[along] / 2;
    const pathOf = (size: readonly number[]): Box => ({
      pose: { position: shifted(object, heading, (length - runUp) / 2 - behind).pose.position, yaw: heading },
      size: [size[along]! + length + runUp, size[1 - along]!, 0],
    });
    const [ofFingers, ofHand] = [pathOf(fingers), pathOf(gripper.hand)];
    const limits = [
      ...passed.filter((it) => footprintsMeet(ofFingers, it, SIDE_ROOM))
        .map((it) => ({ it, height: it.top + PALM_ROOM })),
      ...[...passed, ...moving].filter((it) => footprintsMeet(ofHand, it, SIDE_ROOM))
        .map((it) => ({ it, height: it.top + PALM_ROOM - fingerLength })),
    ];
    const blockers = [...new Set(limits.filter(({ height }) => height > highest).map(({ it }) => it.id!))];
    if (blockers.length > 0) {
      return { rule: "collision", reason: `${nameOf(scene, blockers[0]!)} leaves no room to push ${name}`, blockers };
    }
    const least = Math.max(lowest, ...limits.map(({ height }) => height));
    const z = least + Math.min(spareRoom, (highest - least) / 2) + tip;
    const toolAt = (shift: number): ToolTarget => {
      const [x, y] = shifted(object, heading, shift - behind).pose.position;
      return { position: [x, y, z], yaw: heading + along * Math.PI / 2 };
    };
    return { from: toolAt(-runUp), to: toolAt(length) };
  });
  const lines = ways.filter((way): way is PushLine => !isRefusal(way));
  return lines.length > 0 ? lines : ways.filter(isRefusal).sort((a, b) => a.blockers!.length - b.blockers!.length)[0]!;
}

/** A whole push, with an empty hand. */
export function planPush(arm: MotionPlanner, state: ArmState, scene: Scene, option: Option): PushPlan | Refusal {
  const { model, solver } = arm, push = pushOf(scene, option), hand = { width: minWidthOf(model.spec.gripper) };
  const here = new CollisionChecker(model, scene, state);
  const lines = here.checkStart(state.joints) ?? here.checkFingers(state.joints, hand.width) ??
    unnamedIn(scene, push, option) ?? meetsBase(model, scene, push) ?? pushLinesOf(model, scene, push);
  if (isRefusal(lines)) return lines;

  const pathsIn = (scene: Scene) => new PathPlanner(new CollisionChecker(model, scene, hand), solver);
  const twist = (tool: ToolTarget) => Math.abs(solver.twistTo(tool));
  const ways = lines.flatMap(({ from, to }) =>
    [from, { ...from, yaw: from.yaw + Math.PI }].sort((a, b) => twist(a) - twist(b)).map((from) => ({
      from,
      to: { ...to, yaw: from.yaw },
    }))
  );
  return firstOf(ways.map(({ from, to }) => (options): PushPlan | Refusal => {
    const start = solver.solve(from, state.joints);
    if (!start) return outOfReach(`the side to push ${nameOf(scene, option.object)} from`);
    const runUp = planarDistance(from.position, to.position) - push.length;
    const stroke = planStroke(model, start, to, withoutPushed(scene, push));
    if (isRefusal(stroke)) return stroke;
    const clear = solver.solve({ ...from, position: backedOff(to.position, push, runUp) });
    const retreat = clear ? pathsIn(pushedScene(scene, push)).rise(clear) : outOfReach("the end of that push");
    const approach = isRefusal(retreat) ? retreat : pathsIn(scene).route(state.joints, start, options);
    return isRefusal(approach) ? approach : { push, approach, stroke, to, runUp };
  }));
}

/** A slow, straight line of the shut fingers, which may touch nothing in `scene`. */
export function planStroke(model: ArmModel, start: Joints, to: ToolTarget, scene: Scene): Trajectory | Refusal {
  const { position } = toolPoseOf(model.chain, start), way = subtract(to.position, position);
  const steps = Math.max(2, Math.ceil(planarDistance(position, to.position) / STEP)), poses = [start];
  for (let step = 1; step <= steps; step++) {
    const aim = pointingDown({ ...to, position: add(position, scale(way, step / steps)) });
    const next = solveNear(model, aim, poses.at(-1)!);
    if (!next) return outOfReach("a part of that push");
    poses.push(next);
  }
  const stroke = parameteriseTime(model, poses, PACE);
  return new CollisionChecker(model, scene, { width: minWidthOf(model.spec.gripper) }).checkStroke(stroke) ?? stroke;
}

/** A point that is some way back along a push. */
export function backedOff(position: Vec3, { heading }: Push, length: number): Vec3 {
  return subtract(position, [length * Math.cos(heading), length * Math.sin(heading), 0]);
}

/** What the arm must keep clear of during a push: all but what goes ahead of the fingers. */
export function withoutPushed(scene: Scene, { swept }: Push): Scene {
  const moves = (id: string) => swept.some(({ object, shift }) => shift > 0 && object.id === id);
  return { ...scene, objects: scene.objects.filter(({ id }) => !moves(id)) };
}

/** The table's area holds only an object's centre, so a wide one may reach the arm's own foot. */
function meetsBase({ chain, parts, spec }: ArmModel, scene: Scene, { swept }: Push): Refusal | undefined {
  const posture = new Posture(chain, spec.home), foot = parts.filter(({ stage }) => stage <= 0);
  const near = swept.find(({ corridor }) => {
    const { convex } = obstacleOf(corridor, { rule: "collision" });
    return foot.some((part) => gapBetween(posture.place(part), convex, 2 * LINK_MARGIN) < LINK_MARGIN);
  });
  return near && { rule: "collision", reason: `${nameOf(scene, near.object.id)} may be pushed against the arm's base` };
}
