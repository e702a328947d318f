/** Sets up a camera and an arm for a table, as a lab would. */
import { CollisionChecker } from "../../arm/collision/checker.ts";
import { maxWidthOf } from "../../arm/grippers/gripper.ts";
import { toolPoseOf } from "../../arm/kinematics/forward.ts";
import { TopDownIk } from "../../arm/kinematics/top_down.ts";
import { yawOf } from "../../arm/kinematics/transform.ts";
import { modelOf } from "../../arm/model.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { cornersOf, isInArea, type Point, topOf, type Vec3 } from "../../intents/geometry.ts";
import type { Scene } from "../../intents/scene.ts";
import type { CameraSettings } from "../settings.ts";
import { onStand } from "./mount.ts";

/** The usual stand shows this much more than the table's area, in metres. */
const OVERHANG = 0.06;
/** For more than that, a stand is steeper and the sensor is used at its whole width. */
const WIDE = { pitch: 1.3, resolution: [848, 480] } as const;
/** The image shows this much above each thing, in metres. */
const CLEAR_OF_EDGE = 0.03;
/** How far out the tool may wait, as shares of its usual distance from the base. */
const DRAWN_BACK = [0.4, 0.5, 0.6, 0.7, 0.8];

/** A camera that shows all of a scene, with the arm's home out of its way. */
export function withDepthCamera(scene: Scene, arm: ArmSpec): { arm: ArmSpec; camera: CameraSettings } {
  const { table, objects } = scene, corners = objects.flatMap(cornersOf);
  if (corners.every((corner) => isInArea(table.area, corner, -OVERHANG))) return { arm, camera: { rgbd: {} } };
  const all = [table.area.min, table.area.max, ...corners], { pitch, resolution } = WIDE;
  const end = (pick: typeof Math.min): Point => [pick(...all.map(([x]) => x)), pick(...all.map(([, y]) => y))];
  const [min, max] = [end(Math.min), end(Math.max)];
  const target: Vec3 = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, table.height];
  const tops = objects.flatMap((it) => cornersOf(it).map(([x, y]): Vec3 => [x, y, topOf(it) + CLEAR_OF_EDGE]));
  const { position } = onStand({ ...table, area: { min, max } }, target, { resolution }, pitch, tops);
  return { arm: drawnBack(arm, scene), camera: { rgbd: { resolution, position, target } } };
}

function drawnBack(arm: ArmSpec, scene: Scene): ArmSpec {
  const model = modelOf(arm), solver = new TopDownIk(model, arm.home), tool = toolPoseOf(model.chain, arm.home);
  const checker = new CollisionChecker(model, scene, { width: maxWidthOf(arm.gripper) }), [x, y, z] = tool.position;
  const jointsAt = (share: number) => solver.solve({ position: [share * x, share * y, z], yaw: yawOf(tool) });
  const home = DRAWN_BACK.values().map(jointsAt).find((joints) => joints && !checker.checkPose(joints));
  return home ? { ...arm, home } : arm;
}
