import { isAtHome } from "../../../bridge/state/view.ts";
import { coordinates, degrees, millimetres } from "../../../intents/units.ts";
import type { Table } from "../../../intents/scene.ts";
import { distance } from "../../../intents/geometry.ts";
import { misalignmentOf } from "../../../perception/rgbd/alignment.ts";
import { HOW_TO_ALIGN } from "../../../perception/rgbd/settings.ts";
import { coverageOf, seenTable } from "../../../perception/rgbd/table_view.ts";
import { type CameraSample, depthCameraOf, sampleCamera } from "../depth_camera.ts";
import { type Check, failed, type Finding, ok, warning } from "./check.ts";

/** Shares of the table's area. */
const IN_VIEW = { failed: 0.1, warning: 0.9 }, HOLES = { failed: 0.5, warning: 0.15 };
/** Between the table in the depth and in the profile, in metres. Objects are misplaced by about as much. */
const GAP = { failed: 0.012, warning: 0.005 };
/** In metres. Nearer, most sensors give no depth. Further off, their noise approaches a small object's height. */
const RANGE = { nearest: 0.3, furthest: 1.5 };
/** Lower than this, an object hides more than one and a half times its height. In radians. */
const LEAST_ELEVATION = 35 * Math.PI / 180;
/** Images a second. */
const LEAST_RATE = 2;
/** A camera this near to the tool may be on the wrist, in metres. */
const ON_WRIST = 0.35;

export const depthCamera: Check = async ({ io, signal }) => {
  const settings = depthCameraOf(io.profile);
  if (!settings) return undefined;
  const sample = await sampleCamera(io, settings, signal), { joints } = await io.atRest(signal);
  const isLookingAway = !isAtHome(io.arm, joints) &&
    distance(io.arm.toolPose(joints).position, sample.pose.position) < ON_WRIST;
  if (isLookingAway) return warning("The camera is by the hand, and its view is checked only with the arm at home.");
  return judgeSample(sample, io.profile.table);
};

const percent = (share: number): string => `${Math.round(100 * share)} %`;

/** All that is wrong with what a camera shows, under the worst verdict. */
export function judgeSample({ image, pose, rate }: CameraSample, table: Table): Finding {
  const { inView, holes, range, elevation } = coverageOf(image, pose, table);
  const partly = `Only ${percent(inView)} of the table's area is in the picture.`;
  if (inView < IN_VIEW.failed) {
    return failed(
      `${partly} By TF the camera is at ${coordinates(pose.position)} and looks along ` +
        `${coordinates(pose.rotation[2])}. Check the mount's transform, and that the images' frame ` +
        `${JSON.stringify(image.frameId)} is an optical one, with z forward.`,
    );
  }
  const offset = misalignmentOf(image), view = `${range.toFixed(2)} m`;
  const findings = [
    holes > HOLES.warning && (holes > HOLES.failed ? failed : warning)(
      `${percent(holes)} of the area has no depth, and nothing is seen there. Cover a shiny, black or glass table ` +
        "with a matt mat, keep sunlight off it, switch the projector on, and keep the sensor's least distance.",
    ),
    holes <= HOLES.failed && judgePlane({ image, pose }, table),
    offset && warning(
      `The depth seems not to be aligned: its outlines meet the colour's when scaled by ${offset.scale.toFixed(2)} ` +
        `and moved ${offset.right} pixels right and ${offset.down} down. ${HOW_TO_ALIGN}.`,
    ),
    inView < IN_VIEW.warning &&
    warning(`${partly} The arm does not avoid what is not seen: move the camera, or shrink table.area.`),
    range < RANGE.nearest && warning(`The camera is ${view} from the area, too near for most sensors. Move it back.`),
    range > RANGE.furthest &&
    warning(`The camera is ${view} from the area, where small objects sink in the noise. Bring it within 1.2 m.`),
    elevation < LEAST_ELEVATION && warning(
      `The camera looks down at only ${degrees(elevation)}, so objects hide each other. Raise it to 45° or more.`,
    ),
    rate !== undefined && rate < LEAST_RATE && warning(
      `Only ${rate.toFixed(1)} images come in a second, so an obstacle is seen late. ` +
        "Name the compressed topics, lower the resolution, or raise perception.max_rate.",
    ),
  ].filter((finding) => finding !== false && finding !== undefined);

  const text = findings.map(({ text }) => text).join(" "), { width, height } = image.intrinsics;
  if (findings.length > 0) return (findings.some(({ verdict }) => verdict === "failed") ? failed : warning)(text);
  return ok(
    `${width} x ${height}${rate ? ` at ${rate.toFixed(0)} Hz` : ""}, from ${view} and ${degrees(elevation)} above ` +
      `the table. It sees ${percent(inView)} of the area, with ${percent(holes)} holes.`,
  );
}

function judgePlane({ image, pose }: Omit<CameraSample, "rate">, table: Table): Finding | undefined {
  const seen = seenTable(image, pose, table);
  if (!seen) {
    return warning(
      "The depth shows no table over the area, so the mount is not checked. Clear some of it, and take the arm " +
        "out of the way. If it is clear, check the mount's transform and perception.depth_scale.",
    );
  }
  if (seen.worstGap <= GAP.warning) return undefined;
  return (seen.worstGap > GAP.failed ? failed : warning)(
    `In the depth the table is tilted by ${degrees(seen.tilt, 1)} and at z = ${seen.height.toFixed(3)} m, which is ` +
      `up to ${millimetres(seen.worstGap)} from table.height. The camera or the table has moved, or the mount's ` +
      "transform is off. Run `afford calibrate`.",
  );
}
