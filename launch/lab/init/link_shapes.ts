import { GRIPPER_PRESETS } from "../../../arm/grippers/gripper.ts";
import { ORIGIN } from "../../../arm/kinematics/transform.ts";
import type { Packages } from "../../../arm/urdf/package_search.ts";
import { addressOf, packagesOf } from "../../../arm/urdf/packages.ts";
import { builtInLinksOf, unknownLinksOf } from "../../../arm/urdf/unknown_links.ts";
import { meshesOf } from "../../../arm/urdf/urdf.ts";
import { builtInNote, HOW_TO_GET_PACKAGES } from "../../../bridge/profile/link_shapes.ts";
import type { Discovery } from "./discovery.ts";
import { gripperDriveOf } from "./drives.ts";
import { geometryOf } from "./geometry.ts";

/** Sentences on the links whose meshes were not found: those that have built-in bounds, and those that have none. */
export function notesOnShapes(robot: Discovery, found: Packages): { builtIn: string[]; lacking: string[] } {
  const { urdf } = robot.description;
  const { gripper, ...ends } = geometryOf(urdf, robot.arms.own.joints, gripperDriveOf(robot).joint);
  const atHand = urdf.links.flatMap(meshesOf).filter((filename) => found.has(addressOf(filename).name));
  const spec = {
    ...ends,
    gripper: typeof gripper === "string" ? GRIPPER_PRESETS[gripper] : gripper,
    meshes: new Map(atHand.map((filename) => [filename, [ORIGIN]])),
  };
  const builtIn = builtInLinksOf(urdf, spec);
  const lacking = [...packagesOf(unknownLinksOf(urdf, spec).flatMap(({ meshes }) => meshes)).keys()];
  return {
    builtIn: builtIn.length === 0 ? [] : [builtInNote(builtIn)],
    lacking: lacking.length === 0 ? [] : [
      `Not found: the meshes of ${lacking.join(", ")}. Hardware does not move without its links' shapes.`,
      HOW_TO_GET_PACKAGES,
    ],
  };
}
