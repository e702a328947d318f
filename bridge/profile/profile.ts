import { z } from "zod";
import { GRIPPER_PRESETS } from "../../arm/grippers/gripper.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { InputError, quoteAll } from "../../intents/errors.ts";
import { offset, pair, positive, size, triple, uniqueBy, word } from "../../intents/input/fields.ts";
import { LIMITS } from "../../intents/input/limits.ts";
import { parse, readYaml } from "../../intents/input/parse.ts";
import { checkSkills, type SkillsFile, skillsShape } from "../../intents/input/skills_file.ts";
import { contradictionAmong } from "../../intents/lab_skills.ts";
import { rulesSchema } from "../../intents/rules.ts";
import { perceptionSchema, sourceOf } from "../../perception/registry.ts";
import { fixtureSchema } from "../../perception/settings.ts";
import { rosName } from "../../system/ros.ts";
import { GRIPPER_INTERFACES } from "../grippers/mod.ts";
import { STANDARD_NAME } from "../rosbridge/messages.ts";

const keysOf = <T extends object>(table: T) => Object.keys(table) as (keyof T & string)[];

const NO_ADDRESS = "expected the address of rosbridge, such as ws://127.0.0.1:9090";
const url = z.url({ protocol: /^wss?$/, error: NO_ADDRESS }).refine((text) => !text.includes("#"), NO_ADDRESS);
const gripperLength = positive.max(0.5, "too long for a gripper: lengths are in metres");
const gripperBox = z.tuple([gripperLength, gripperLength, gripperLength]);

const arm = z.strictObject({
  action: rosName.default(STANDARD_NAME.armAction).describe("Its FollowJointTrajectory action."),
  description: rosName.default(STANDARD_NAME.description).describe("The topic that holds the URDF."),
  joint_states: z.array(rosName).min(1).default([STANDARD_NAME.jointStates])
    .describe("The gripper's topic too. A joint is read from the first that gives it."),
  path_tolerance: positive.max(0.5).default(0.1).describe("How far a joint may stray on the way, in rad."),
  goal_tolerance: positive.max(0.05).default(0.01).describe("How far from its goal a joint may end, in rad."),
});

const gripperShape = z.object({
  joint: word.describe("The joint that is commanded and measured."),
  widths: z.array(pair).min(2).refine(
    isMonotonic,
    "expected [joint value, gap] pairs with rising gaps, whose joint values only rise or only fall",
  ),
  effort: positive.describe("The force to grasp with, in newtons."),
  finger: gripperBox.describe("One finger's breadth, thickness and length."),
  hand: gripperBox.describe("The box around all that lies behind the fingers, a wrist camera and cables included."),
  fingertip: z.number().nonnegative().describe("How far the fingertips reach past the tool frame when open."),
  advance: z.number().nonnegative().describe("How much further they reach when shut."),
});

const gripperDrive = z.object({
  interface: z.enum(keysOf(GRIPPER_INTERFACES)).default("gripper_command"),
  action: rosName.default(STANDARD_NAME.gripperAction),
  preset: z.enum(keysOf(GRIPPER_PRESETS)).optional().describe("Gives every value that is left out."),
  force_limit: z.union([positive, z.literal("goal")]).optional().describe(
    'The newtons that its driver is set to grip with at most, or "goal" if it applies the force in each goal.',
  ),
});

const gripper = z.strictObject({ ...gripperDrive.shape, ...gripperShape.partial().shape })
  .transform((given): unknown => ({ ...(given.preset && GRIPPER_PRESETS[given.preset]), ...given }))
  .pipe(gripperShape.extend(gripperDrive.shape));

const table = z.strictObject({
  height: z.number().describe("The z of its surface."),
  area: z.strictObject({ min: pair, max: pair })
    .refine(({ min, max }) => min[0] < max[0] && min[1] < max[1], "min must be below max on each axis"),
});

const jointLimits = z.strictObject({
  lower: z.number().optional(),
  upper: z.number().optional(),
  velocity: positive.optional(),
  acceleration: positive.optional(),
});

const obstacle = z.strictObject({ name: word, centre: triple, size, yaw: z.number().default(0) });

const seconds = positive.max(600);
const timeouts = z.strictObject({
  startup: seconds.default(10).describe("For rosbridge to find the robot's topics and actions."),
  link: seconds.default(3).describe("For a reply, or for joint states."),
  perception: seconds.default(5).describe("For a fresh view of the table."),
  progress: seconds.default(10).describe("For a motion to get any further."),
  facts: seconds.default(2).describe("For the lab to report facts, at the start and after a skill."),
  claim: seconds.default(1).describe("For another afford to say that it drives this arm."),
});

/** All that differs between robots. Metres and radians, in the base frame. */
export const profileSchema = z.strictObject({
  name: word.describe("Unique: experience is kept under it."),
  url,
  hardware: z.boolean().default(true).describe("False only for a simulator that publishes /clock."),
  unmeasured: z.array(word).default([]).describe("Keys whose values are still guesses. Nothing moves until none is."),
  urdf_fingerprint: word.optional().describe("Of the URDF that this profile was made for. Hardware needs it."),
  base: word.describe("The link in whose frame scenes are given. Its z axis points up."),
  tip: word,
  tool_offset: offset.describe("The point between the finger pads, in the tip's frame: z out, closing along y."),
  packages: z.record(z.string(), z.string().min(1)).default({}).describe("The folder of each package with meshes."),
  link_boxes: z.record(z.string(), z.array(z.strictObject({ centre: triple, size })).min(1).max(8)).default({})
    .describe("By link, measured boxes that hold it, in its frame. They replace its shapes in the URDF."),
  arm: arm.prefault({}),
  gripper,
  home: z.record(z.string(), z.number()).describe("The pose to observe from, by joint."),
  limits: z.record(z.string(), jointLimits).default({}).describe("By joint. They can only tighten the URDF's."),
  parked: z.record(z.string(), z.number()).default({})
    .describe("Where joints stand that afford does not drive: those that carry the arm, and those never reported."),
  speed: positive.max(1).optional().describe("The share of full speed. Default: 0.25 on hardware, else 1."),
  perception: perceptionSchema.prefault({}),
  table,
  obstacles: z.array(obstacle).max(LIMITS.objects).default([]),
  fixtures: z.array(fixtureSchema).max(LIMITS.objects).superRefine(uniqueBy("id")).default([]),
  rules: rulesSchema.default({}),
  ...skillsShape,
  timeouts: timeouts.prefault({}),
}).superRefine(checkSkills).superRefine(({ fixtures, perception }, context) => {
  const { listed, noun } = sourceOf({ perception });
  const index = fixtures.findIndex(({ id }) => listed.some((object) => object.id === id));
  if (index >= 0) {
    context.addIssue({ code: "custom", path: ["fixtures", index, "id"], message: `a ${noun} has this id` });
  }
});

export type Profile = z.infer<typeof profileSchema> & {
  /** Set only for a simulator that this process started: the token that the simulator must show. */
  readonly identity?: string;
  /** Gives the collision meshes that a URDF names. Set by whoever can read the files under `packages`. */
  readonly meshesFor?: (urdf: string) => Promise<ArmSpec["meshes"]>;
};

/** Reads a profile, or throws an `InputError` that names the line. `name` is the file that messages call it by. */
export function readProfile(text: string, name: string): Profile {
  return parse(profileSchema, readYaml(text, name));
}

/** A profile with the facts and skills of a file too, which replace its own skills of the same names. */
export function withSkills(profile: Profile, file: SkillsFile): Profile {
  const kept = profile.skills.filter(({ name }) => !file.skills.some((skill) => skill.name === name));
  const facts = [...profile.facts, ...file.facts], skills = [...kept, ...file.skills];
  const gripping = skills.find(({ action }) => action === profile.gripper.action);
  if (gripping) {
    throw new InputError(
      `The skill ${gripping.name} has the gripper's own action, which a stop must never cancel. Give it an action of its own.`,
    );
  }
  const { labels, ids } = profile.perception;
  const listed = [...sourceOf(profile).listed, ...profile.fixtures].map((it) => [it.id, it] as const);
  for (const [name, stated] of [...Object.entries(labels), ...Object.entries(ids), ...listed]) {
    const both = contradictionAmong(facts, stated.facts ?? []);
    if (both) {
      throw new InputError(
        `The profile gives ${quoteAll([name])} the facts ${quoteAll(both)}, which exclude each other. Keep one.`,
      );
    }
  }
  return { ...profile, facts, skills };
}

function isMonotonic(widths: readonly (readonly [number, number])[]): boolean {
  const steps = widths.slice(1).map(([value, gap], index) => ({
    value: Math.sign(value - widths[index]![0]),
    gap: gap - widths[index]![1],
  }));
  return steps.every(({ value, gap }) => gap > 0 && value !== 0 && value === steps[0]!.value);
}
