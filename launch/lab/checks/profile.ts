import { builtInLinksOf } from "../../../arm/urdf/unknown_links.ts";
import { checkFingerprint, checkMeasured } from "../../../bridge/control/controls.ts";
import { builtInNote, checkLinkShapes } from "../../../bridge/profile/link_shapes.ts";
import { type Check, failed, ok } from "./check.ts";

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
