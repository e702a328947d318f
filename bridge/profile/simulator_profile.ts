import { chainOf } from "../../arm/kinematics/forward.ts";
import { IDENTITY, rpyOf } from "../../arm/kinematics/transform.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { parseUrdf } from "../../arm/urdf/urdf.ts";
import { NO_SKILLS, type SkillsFile } from "../../intents/input/skills_file.ts";
import type { Scene } from "../../intents/scene.ts";
import { fingerprintOf } from "./arm_spec.ts";
import { type Profile, profileSchema, withSkills } from "./profile.ts";

export interface SimulatorAddress {
  readonly url: string;
  /** The token of a simulator that this process started. Nothing is sent to a server that does not show it. */
  readonly identity?: string | undefined;
  readonly arm: ArmSpec;
  /** The scene that was set out. Its forms are stated in the profile, as a lab would state its own. */
  truth?(): Scene;
  /** Those that it serves. A simulator that has this key reports facts, and for any other they are stated. */
  readonly skills?: SkillsFile;
  /** The facts that it does not report. Those are stated all the same. */
  readonly unreportedFacts?: readonly string[];
  /** It publishes only images, on these topics. Nothing is stated of its objects then. */
  readonly imageTopics?: Record<"depth" | "colour" | "camera_info", string> | undefined;
}

/** A simulator that shares a loaded machine may be silent for long, and harms nobody by it. */
const PATIENT = { startup: 30, link: 30, perception: 30, progress: 30 };

/** The profile of the built-in simulator, with its perfect detector or its depth camera. */
export function simulatorProfile(simulator: SimulatorAddress): Profile {
  const { url, identity, arm, skills, unreportedFacts = [] } = simulator;
  const unreported = (facts: readonly string[] = []) => {
    const some = facts.filter((fact) => unreportedFacts.includes(fact));
    return some.length > 0 ? some : undefined;
  };
  const stated = (simulator.truth?.().objects ?? []).map((it) => skills ? { ...it, facts: unreported(it.facts) } : it)
    .filter(({ form, round, fixed, facts }) => form !== "solid" || round || fixed || facts);
  const ids = Object.fromEntries(stated.map(({ id, form, round, fixed, facts }) => {
    return [id, { form, round: round === true, ...fixed && { fixed }, ...facts && { facts } }];
  }));
  const { joint, widths, effort, finger, hand, fingertip, advance } = arm.gripper;
  const { position, rotation } = arm.toolOffset ?? IDENTITY;
  const urdf = parseUrdf(arm.urdf);
  const profile = profileSchema.parse({
    name: `simulated ${urdf.name}`,
    url,
    hardware: false,
    urdf_fingerprint: fingerprintOf(urdf),
    base: arm.base,
    tip: arm.tip,
    tool_offset: { xyz: position, rpy: rpyOf(rotation) },
    gripper: { joint, widths, effort, finger, hand, fingertip, advance, force_limit: "goal" },
    home: Object.fromEntries(chainOf(urdf, arm).joints.map(({ name }, index) => [name, arm.home[index]])),
    limits: arm.limits,
    speed: arm.speed,
    perception: simulator.imageTopics ?? { steady_ids: true, sees_everything: true, frames: 1, ids },
    table: arm.table,
    obstacles: arm.obstacles?.map(({ name, pose, size }) => ({ name, centre: pose.position, size, yaw: pose.yaw })),
    rules: arm.rules,
    // Its reports come before its results, on the same socket.
    timeouts: { ...PATIENT, ...skills && { facts: 0.02 } },
  });
  return {
    ...withSkills(profile, skills ?? NO_SKILLS),
    ...(identity !== undefined && { identity }),
    meshesFor: () => Promise.resolve(arm.meshes),
  };
}
