import { planarDistance, type Vec3 } from "../../intents/geometry.ts";
import { nameOf, type Option } from "../../intents/option.ts";
import { isRefusal, type Reach, type Refusal } from "../../intents/ports.ts";
import { isPush, pushOf } from "../../intents/pushing.ts";
import { objectOf, type Scene } from "../../intents/scene.ts";
import { CollisionChecker } from "../collision/checker.ts";
import { LEAST_LIFT } from "../grasps/footprint.ts";
import { GRASP_GENERATORS } from "../grasps/generators/mod.ts";
import { graspAt, graspPlacePairsOf } from "../grasps/grasp.ts";
import { maxWidthOf } from "../grippers/gripper.ts";
import { pointingDown, yawOf } from "../kinematics/transform.ts";
import type { ArmModel } from "../model.ts";
import { type MotionPlanner, outOfReach } from "./planner.ts";
import { pushLinesOf } from "./push.ts";
import { planStages } from "./stages.ts";
import type { ArmState, PlannedStage } from "./trajectory.ts";

/** The size of the cells in which reach is remembered: metres outward and upward, and radians around the base. */
const CELL = { length: 0.01, angle: Math.PI / 12 };
/** The most cells outward, and the most upward. */
const MAX_CELLS = 1000;
const MAX_VERDICTS = 500;

const picks = ({ stages }: Option): boolean => stages?.some(({ type }) => type === "pick") ?? true;

/** What an arm can do from its home pose. */
export function reachOf(planner: MotionPlanner): Required<Reach> {
  const { model, solver, footprint } = planner, { home, gripper, table } = model.spec;
  const { homeTool, pivot: [pivotX, pivotY] } = solver;
  const homeHeading = Math.atan2(homeTool.position[1] - pivotY, homeTool.position[0] - pivotX);
  const lowest = table.height + gripper.fingertip + gripper.advance;
  const surroundings = { fixed: [], buried: [], movable: [] };
  const bare = { ...model, spec: { ...model.spec, obstacles: [], rules: {} }, surroundings };
  const alone = new CollisionChecker(bare, { table, objects: [], time: 0 }, { width: 0 });
  const cells = new Map<number, boolean>(), verdicts = new Map<string, Refusal | undefined>();
  let judgedAmong: ArmModel["surroundings"]["movable"] | undefined;

  function covers(point: Vec3): boolean {
    const ring = Math.round(planarDistance(point, solver.pivot) / CELL.length);
    const level = Math.round(Math.max(point[2] - lowest, 0) / CELL.length);
    const sector = Math.round(solver.swingTo(point) / CELL.angle);
    if (!(ring < MAX_CELLS && level < MAX_CELLS)) return false;
    const key = (sector * MAX_CELLS + ring) * MAX_CELLS + level;
    const solve = () => coversCell(ring * CELL.length, sector * CELL.angle, lowest + level * CELL.length);
    return cells.getOrInsertComputed(key, solve);
  }

  function coversCell(radius: number, swing: number, z: number): boolean {
    const x = pivotX + radius * Math.cos(homeHeading + swing), y = pivotY + radius * Math.sin(homeHeading + swing);
    const yaw = yawOf(homeTool) + swing;
    const [foot, lifted] = [z, z + LEAST_LIFT].map((z) => solver.solve({ position: [x, y, z], yaw }));
    return foot !== undefined && lifted !== undefined && !alone.checkPose(lifted);
  }

  function screenPush(scene: Scene, option: Option): Refusal | undefined {
    const lines = pushLinesOf(model, scene, pushOf(scene, option));
    if (isRefusal(lines)) return lines;
    const isCovered = lines.some(({ from, to }) => covers(from.position) && covers(to.position));
    return isCovered ? undefined : outOfReach(`the side to push ${nameOf(scene, option.object)} from`);
  }

  function screen(scene: Scene, option: Option): Refusal | undefined {
    if (isPush(option)) return screenPush(scene, option);
    if (!picks(option)) return undefined;
    const pairs = graspPlacePairsOf(footprint, scene, option);
    if (isRefusal(pairs)) return pairs;
    const { pick, place } = pairs[0]!, held = objectOf(scene, option.object).sighting === "held";
    if (!held && !covers(pick.tool.position)) return { ...outOfReach(nameOf(scene, option.object)), atPick: true };
    return covers(place.tool.position) ? undefined : outOfReach(`that place for ${nameOf(scene, option.object)}`);
  }

  function drop(scene: Scene, option: Option): number {
    const pairs = graspPlacePairsOf(footprint, scene, option);
    return isRefusal(pairs) ? Infinity : Math.min(...pairs.map(({ drop }) => drop));
  }

  function isAwkward(scene: Scene, option: Option): boolean {
    const object = objectOf(scene, option.object);
    const styles = GRASP_GENERATORS.filter((it) => it.lastResort && it.grasps(gripper, object).length > 0);
    const pairs = styles.length > 0 && picks(option) ? graspPlacePairsOf(footprint, scene, option) : [];
    return !isRefusal(pairs) && styles.some(({ style }) => style === pairs[0]?.hold.style);
  }

  function plan(scene: Scene, option: Option): PlannedStage[] | Refusal {
    const from = (state: ArmState) => planStages(planner, state, scene, option);
    const atHome = { joints: home, width: maxWidthOf(gripper) };
    if (!picks(option)) return from(atHome);
    const pairs = graspPlacePairsOf(footprint, scene, option), object = objectOf(scene, option.object);
    if (isRefusal(pairs)) return pairs;
    const { pick, place, hold } = pairs[0]!, { width } = hold;
    if (object.sighting === "held") {
      // How it is really held is known only to the robot. Here it is held as it would be grasped at its target.
      const there = { ...scene, objects: [{ ...object, pose: option.pose }] };
      return from({ joints: home, width, grasp: graspAt(there, object.id, pointingDown(place.tool), hold) });
    }
    const fromHome = from(atHome);
    // A tower may have grown where the arm waits. Then it is somewhere else, and only the rest can be checked.
    const builtOver = isRefusal(fromHome) && fromHome.rule === "start" &&
      !planner.checkStart(atHome, { ...scene, objects: [] });
    const joints = builtOver && solver.solve(pick.tool);
    return joints ? from({ joints, width: pick.opening }) : fromHome;
  }

  function verify(scene: Scene, option: Option): Refusal | undefined {
    const { movable } = model.surroundings;
    if (movable !== judgedAmong) verdicts.clear();
    judgedAmong = movable;
    const key = JSON.stringify([option, scene.objects.map(({ seenAt: _, ...object }) => object)]);
    if (!verdicts.has(key)) {
      if (verdicts.size >= MAX_VERDICTS) verdicts.clear();
      const result = screen(scene, option) ?? plan(scene, option);
      verdicts.set(key, isRefusal(result) ? result : undefined);
    }
    return verdicts.get(key);
  }

  return { graspStyles: GRASP_GENERATORS.map(({ style }) => style), covers, screen, drop, isAwkward, verify };
}
