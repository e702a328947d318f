import { chainOf, spanOf } from "../../../arm/kinematics.ts";
import { envelopesOf } from "../../../arm/solids.ts";
import { checkFingerprint, checkMeasured } from "../../../bridge/driver.ts";
import { quoteAll } from "../../../intents/parse.ts";
import { type Check, failed, ok, warning } from "./check.ts";

export const measured: Check = {
  name: "profile",
  examine({ senses: { profile }, graph }) {
    checkMeasured(profile);
    if (profile.hardware && profile.perception.sees_everything && !graph.isBuiltInSimulator) {
      return failed(
        "perception.sees_everything would let the arm forget what a real camera loses sight of. Remove it.",
      );
    }
    return ok("No value is left to measure.");
  },
};

export const description: Check = {
  name: "description",
  examine({ senses: { profile, arm } }) {
    checkFingerprint(profile, arm.urdf);
    const isKnown = profile.urdf_fingerprint !== undefined;
    return isKnown ? ok(`The URDF of "${arm.urdf.name}" is the one that the profile was made for.`) : undefined;
  },
};

/** In metres. Makers' meshes stuck out of the stand-ins by at most 41 mm up to this span, and by up to 412 mm past it. */
const LONGEST_GUESSED_SPAN = 1.05;

/** A URDF says where a link's joints are, but only its mesh says how far it bulges. */
export const meshes: Check = {
  name: "meshes",
  examine({ senses: { profile, arm: { urdf, spec } } }) {
    if (!profile.hardware) return undefined;
    const span = spanOf(chainOf(urdf, spec));
    const guessed = new Set(envelopesOf(urdf, spec).filter(({ guessed }) => guessed).map(({ link }) => link));
    if (span > LONGEST_GUESSED_SPAN && guessed.size > 0) {
      return failed(
        `The shapes of ${quoteAll([...guessed])} are not known, and cannot be guessed for an arm of ` +
          `${span.toFixed(2)} m from shoulder to last joint (over ${LONGEST_GUESSED_SPAN} m). ` +
          "Give the folders of their meshes under `packages`. A link that has no <collision> in the URDF needs one.",
      );
    }
    const lacking = urdf.links.filter(({ collisions }) =>
      collisions.some(({ geometry }) => geometry.kind === "mesh" && !spec.meshes?.has(geometry.filename))
    );
    if (lacking.length === 0) return undefined;
    return warning(
      `The shapes of ${quoteAll(lacking.map(({ name }) => name))} are guessed, and the real links may be larger. ` +
        "Give the folders of their meshes under `packages`, or keep obstacles well clear of the arm.",
    );
  },
};
