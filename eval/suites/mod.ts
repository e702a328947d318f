import type { Suite } from "../suite.ts";

/** The built-in suites. Each is loaded only when it is asked for. */
export const SUITES: Readonly<Record<string, () => Promise<{ default: Suite }>>> = {
  arms: () => import("./arms.ts"),
  chores: () => import("./chores/suite.ts"),
  camera: () => import("./camera.ts"),
  instructions: () => import("./instructions/suite.ts"),
  segmentation: () => import("./segmentation/suite.ts"),
  faults: () => import("./faults/suite.ts"),
  shift: () => import("./shift.ts"),
  blocksworld: () => import("./blocksworld/suite.ts"),
  naming: () => import("./naming.ts"),
  objects: () => import("./objects/suite.ts"),
  skills: () => import("./skills/suite.ts"),
  paper: () => import("./paper/suite.ts"),
  "affordance-accuracy": () => import("./affordance_accuracy.ts"),
  extraction: () => import("./extraction.ts"),
  correction: () => import("./correction.ts"),
};
