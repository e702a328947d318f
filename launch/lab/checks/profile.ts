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

/** A URDF says where a link's joints are, but only its mesh says how far it bulges. */
export const meshes: Check = {
  name: "meshes",
  examine({ senses: { profile, arm: { urdf, spec } } }) {
    const lacking = urdf.links.filter(({ collisions }) =>
      collisions.some(({ geometry }) => geometry.kind === "mesh" && !spec.meshes?.has(geometry.filename))
    );
    if (!profile.hardware || lacking.length === 0) return undefined;
    return warning(
      `The shapes of ${quoteAll(lacking.map(({ name }) => name))} are guessed, and the real links may be larger. ` +
        "Give the folders of their meshes under `packages`, or keep obstacles well clear of the arm.",
    );
  },
};
