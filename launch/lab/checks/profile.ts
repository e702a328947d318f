import { checkFingerprint, checkMeasured } from "../../../bridge/driver.ts";
import { type Check, ok } from "./check.ts";

export const measured: Check = {
  name: "profile",
  examine({ senses: { profile } }) {
    checkMeasured(profile);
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
