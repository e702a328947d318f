import type { Suite } from "../suite.ts";

/** The built-in suites. Each is loaded only when it is asked for. */
export const SUITES: Readonly<Record<string, () => Promise<{ default: Suite }>>> = {
  arms: () => import("./arms.ts"),
  paper: () => import("./paper/suite.ts"),
};
