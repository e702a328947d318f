/** Calibrates a depth camera without touches: the table is level, so any tilt of its plane is the camera's error. */
import { apply, compose, type Transform } from "../../../arm/kinematics/transform.ts";
import type { RobotIO } from "../../../bridge/robot_io.ts";
import { InputError } from "../../../intents/errors.ts";
import type { Table } from "../../../intents/scene.ts";
import { degrees, millimetres, rounded } from "../../../intents/units.ts";
import { transformOf } from "../../../perception/camera/tf.ts";
import { levelling, seenTable } from "../../../perception/rgbd/table_view.ts";
import { type CameraSample, depthCameraOf, sampleCamera } from "../depth_camera.ts";
import { correctionOf, type Person } from "./procedures.ts";
import type { Measured } from "./profile_file.ts";

/** Past these the plane may be a wall or the floor, or the mount's transform is mistaken. In radians and metres. */
const MOST = { tilt: 15 * Math.PI / 180, gap: 0.15 };

/** The correction that makes the table level. Without `isHeightKnown`, the camera's height is taken to be right. */
export function fitLevelling({ image, pose }: CameraSample, table: Table, isHeightKnown: boolean) {
  const seen = seenTable(image, pose, table);
  if (!seen) {
    throw new InputError(
      "The depth shows no table over table.area. Clear it, take the arm out of the way, and check the mount's " +
        "transform with `afford doctor`.",
    );
  }
  const shown = pose.position[2] - seen.clearance, height = isHeightKnown ? table.height : shown;
  if (seen.tilt > MOST.tilt || Math.abs(shown - height) > MOST.gap) {
    throw new InputError(
      `The plane in the depth is tilted by ${degrees(seen.tilt)} and lies at z = ${shown.toFixed(3)} m, which is too ` +
        "far off to correct. Measure the mount's transform again, and check perception.depth_scale.",
    );
  }
  return { seen, height, correction: levelling(seen, pose, height) };
}

/** Gives the profile's correction with the levelling added, and the table's height. `known` is a measured table. */
export async function levelCamera(
  io: RobotIO,
  known: Table | undefined,
  person: Pick<Person, "tell">,
  signal: AbortSignal,
): Promise<{ correction: Transform; height: number }> {
  const { profile } = io, isHeightKnown = known !== undefined;
  await io.roundTrip(signal);
  await io.atRest(signal);
  const sample = await sampleCamera(io, depthCameraOf(profile)!, signal);
  const { seen, height, correction } = fitLevelling(sample, known ?? profile.table, isHeightKnown);
  const lift = apply(correction, sample.pose.position)[2] - sample.pose.position[2];
  person.tell(
    `Depth: the camera's tilt was off by ${degrees(seen.tilt, 2)}, and ` +
      (isHeightKnown ? `its height by ${millimetres(Math.abs(lift), 1)}.` : `the table is at ${height.toFixed(4)} m.`),
  );
  return { correction: compose(correction, transformOf(profile.perception.correction)), height };
}

/**
 * With no touch. One plane cannot tell the table's height from the camera's, so a table that was measured corrects
 * the camera, and otherwise the camera gives the table. Nothing is settled, since x, y and heading are not checked.
 */
export async function measureFromDepth(io: RobotIO, person: Pick<Person, "tell">, signal: AbortSignal) {
  const { table, unmeasured } = io.profile, isHeightKnown = !unmeasured.includes("table");
  const { correction, height } = await levelCamera(io, isHeightKnown ? table : undefined, person, signal);
  const measured: Measured[] = [{ ...correctionOf(correction), isPartial: true }];
  if (!isHeightKnown) measured.push({ path: ["table"], value: { ...table, height: rounded(height) }, isPartial: true });
  person.tell(
    "The camera's x, y and heading are as they were: check them with `afford point`." +
      (unmeasured.some((key) => ["table", "perception.correction"].includes(key))
        ? " If its mount is calibrated and table.area is right, take the table and the camera out of `unmeasured` yourself."
        : ""),
  );
  return measured;
}
