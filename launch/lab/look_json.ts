import type { RosRobot } from "../../bridge/robot.ts";
import type { Scene } from "../../intents/scene.ts";
import { fingertipsOf } from "./fingertips.ts";

/** What `look --json` prints of a scene, and of the arm once it is at rest. */
export async function lookJson(robot: RosRobot, scene: Scene, signal: AbortSignal) {
  const state = await robot.io.atRest(signal);
  const objects = scene.objects
    .map(({ id, label, measured, pose, size, form, fixed, supports, sighting, facts, reportedFacts }) => ({
      id,
      label,
      measured,
      ...pose,
      size,
      form,
      fixed,
      supports,
      sighting,
      facts,
      reportedFacts,
    }));
  return { objects, table: scene.table, fingertips: fingertipsOf(robot.arm, state), width: state.width };
}
