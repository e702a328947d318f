/** What the camera may be missing. */
import type { Arm } from "../../arm/arm.ts";
import { standsAlike } from "../../arm/kinematics/branch.ts";
import type { Joints } from "../../arm/spec.ts";
import { isNamed } from "../../intents/guard.ts";
import { findObject, type Scene, type SceneObject } from "../../intents/scene.ts";
import type { RobotIO } from "../robot_io.ts";

/** Whether the tool and the elbow are where the profile has them wait, out of the camera's way. */
export function isAtHome(arm: Arm, joints: Joints): boolean {
  return standsAlike(arm.chain, joints, arm.spec.home);
}

/** The objects that the profile lists and a scene lacks, but for those that were put away or that the rules allow to be absent. */
export function unseenIn(scene: Scene, { camera, arm }: RobotIO): Pick<SceneObject, "id" | "label">[] {
  const excused = arm.spec.rules?.may_be_absent ?? [];
  const isMissing = ({ id }: { id: string }) => !findObject(scene, id) && !scene.putAway?.includes(id);
  return camera.source.listed.filter((it) => isMissing(it) && !excused.some((name) => isNamed(it, name)))
    .map(({ id, label }) => ({ id, label }));
}
