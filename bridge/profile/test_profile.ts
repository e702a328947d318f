import { type Profile, profileSchema } from "./profile.ts";

/** The least that a profile must say, for the built-in arm. */
export const LEAST_PROFILE = {
  name: "bench",
  url: "ws://127.0.0.1:1",
  base: "base_link",
  tip: "tool",
  tool_offset: {},
  gripper: { preset: "parallel" },
  home: { joint1: 0, joint2: -0.4, joint3: 0, joint4: -2.1, joint5: 0, joint6: 1.7, joint7: 0.8 },
  table: { height: 0, area: { min: [0.25, -0.35], max: [0.7, 0.35] } },
};

export const profileWith = (more: object): Profile => profileSchema.parse({ ...LEAST_PROFILE, ...more });
