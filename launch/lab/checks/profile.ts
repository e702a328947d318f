import { maxWidthOf } from "../../../arm/grippers/gripper.ts";
import { builtInLinksOf } from "../../../arm/urdf/unknown_links.ts";
import { checkFingerprint, checkMeasured } from "../../../bridge/control/controls.ts";
import { builtInNote, checkLinkShapes } from "../../../bridge/profile/link_shapes.ts";
import { Fault } from "../../../intents/errors.ts";
import { degrees } from "../../../intents/units.ts";
import { leanOf } from "../fingertips.ts";
import { type Check, failed, ok, warning } from "./check.ts";

/** A home pose that leans further is more likely a wrong tool frame than a choice. In radians. */
const MOST_LEAN = Math.PI / 4;

export const home: Check = ({ io: { arm } }) => {
  const { home: joints, gripper, table } = arm.spec, lean = leanOf(arm.toolPose(joints));
  const refusal = arm.checkStart({ joints, width: maxWidthOf(gripper) }, { table, objects: [], time: 0 });
  if (refusal) return failed(`The arm could not leave its home pose: ${refusal.reason}. Choose another home.`);
  if (lean <= MOST_LEAN) return ok("It is free, and within the joints' limits.");
  return warning(
    `The gripper is ${degrees(lean)} from pointing down there. Check tool_offset, or choose another home.`,
  );
};

/** Only a warning, since the pose is no fault of the set-up, and every motion checks its own start. */
export const start: Check = ({ io: { arm }, observation }) => {
  if (observation instanceof Fault) return undefined;
  const refusal = arm.checkStart(observation.state, observation.scene);
  return refusal
    ? warning(`No motion can start from here: ${refusal.reason}.`)
    : ok("The arm can start from where it is.");
};

export const measured: Check = ({ io: { profile }, graph }) => {
  checkMeasured(profile);
  if (profile.hardware && profile.perception.sees_everything && !graph.isBuiltInSimulator) {
    return failed(
      "perception.sees_everything would let the arm forget what a real camera loses sight of. Remove it.",
    );
  }
  return ok("No value is left to measure.");
};

export const description: Check = ({ io: { profile, arm } }) => {
  checkFingerprint(profile, arm.urdf);
  const isKnown = profile.urdf_fingerprint !== undefined;
  return isKnown ? ok(`The URDF of "${arm.urdf.name}" is the one that the profile was made for.`) : undefined;
};

export const meshes: Check = ({ io: { profile, arm } }) => {
  checkLinkShapes(profile, arm);
  if (!profile.hardware) return undefined;
  const builtIn = builtInLinksOf(arm.urdf, arm.spec);
  return ok(`The shape of every link is known.${builtIn.length > 0 ? ` ${builtInNote(builtIn)}` : ""}`);
};
