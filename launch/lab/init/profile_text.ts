import { baseLinksOf } from "../../../arm/collision/cell.ts";
import { GRIPPER_PRESETS } from "../../../arm/grippers/gripper.ts";
import { chainOf, toolPoseOf } from "../../../arm/kinematics/forward.ts";
import { limitsOf } from "../../../arm/kinematics/limits.ts";
import { rpyOf } from "../../../arm/kinematics/transform.ts";
import type { ArmSpec } from "../../../arm/spec.ts";
import { findPackages, type Packages } from "../../../arm/urdf/package_search.ts";
import { GRIPPER_INTERFACES } from "../../../bridge/grippers/mod.ts";
import { fingerprintOf } from "../../../bridge/profile/arm_spec.ts";
import { STANDARD_NAME } from "../../../bridge/rosbridge/messages.ts";
import type { Vec3 } from "../../../intents/geometry.ts";
import { LIMITS } from "../../../intents/input/limits.ts";
import { degrees } from "../../../intents/units.ts";
import { printable } from "../../../system/terminal.ts";
import { leanOf } from "../fingertips.ts";
import { controllerOf, signOfMobileBase } from "../graph.ts";
import { FEWEST_JOINTS, unlikeParallel } from "../urdf_arms.ts";
import { type Bench, benchOf } from "./bench.ts";
import { type Discovery, labelOf } from "./discovery.ts";
import { armDriveOf, type Drive, type GripperDrive, gripperDriveOf } from "./drives.ts";
import { type ArmGeometry, geometryOf, notesOnShapes } from "./geometry.ts";
import { perceptionSection } from "./perception_text.ts";
import { alternatives, type ProfileSection, yaml } from "./section.ts";
import { otherReadingsOf, readingsOf } from "./sources.ts";

/** A commented profile. Each guess is marked, and is listed under `unmeasured` so that nothing moves by it. */
export function profileText(
  found: Discovery,
  name = defaultNameOf(found),
  packages = findPackages(found.description.urdf),
  meshes?: ArmSpec["meshes"],
): string {
  const { urdf, text } = found.description, gripperDrive = gripperDriveOf(found);
  const geometry = geometryOf(urdf, found.arms.own.joints, gripperDrive.joint);
  const chain = chainOf(urdf, geometry), joints = chain.joints.map((joint) => joint.name);
  const readings = readingsOf(found, gripperDrive.joint ? [...joints, gripperDrive.joint] : joints);
  const home = readings.slice(0, joints.length).map(({ position }) => position), tool = toolPoseOf(chain, home);
  const ownTopics = readings.map(({ topic }) => topic), others = otherReadingsOf(found, chain, ownTopics);
  const heard = others.flatMap(({ reading }) => reading ?? []), { gripper } = geometry;
  const bench = benchOf({
    ...geometry,
    urdf: text,
    meshes,
    gripper: typeof gripper === "string" ? GRIPPER_PRESETS[gripper] : gripper,
    home: limitsOf(chain.joints, {}).map(({ lower, upper }, i) => Math.min(Math.max(home[i]!, lower), upper)),
    parked: Object.fromEntries(heard.map(({ joint, position }) => [joint, position])),
  });

  const sections = [
    armSection(found, armDriveOf(found), [...new Set([...ownTopics, ...heard.map(({ topic }) => topic)])]),
    gripperSection(gripperDrive, geometry, unlikeParallel(urdf, chain.joints.at(-1)!)),
    toolSection(found, geometry),
    homeSection(joints, home, leanOf(tool)),
    ...parkedSections(others),
    perceptionSection(found),
    tableSection(tool.position, bench, signOfMobileBase(found.graph, urdf)),
    packagesSection(found, packages),
    SURROUNDINGS,
  ];
  const head = headOf(found, name, sections.flatMap(({ unmeasured = [] }) => unmeasured));
  // Names come from the robot, and one with a line break in it must not end its comment.
  return [head, ...sections].map(({ lines }) => `${lines.map(printable).join("\n")}\n`).join("\n");
}

/** Two arms must not share a name, since experience is kept under it. */
function defaultNameOf({ description: { urdf }, arms: { own, others } }: Discovery): string {
  const isAlone = others.every(({ joints }) => joints.length < FEWEST_JOINTS);
  return isAlone ? urdf.name : `${urdf.name} ${labelOf(own, others)}`.slice(-LIMITS.labelCharacters);
}

function headOf({ url, graph, description }: Discovery, name: string, unmeasured: readonly string[]): ProfileSection {
  return {
    lines: [
      "# A robot's profile for afford. Metres and radians, in the frame of the link `base`.",
      "# Settle each part marked MEASURE or CHOOSE, and take it out of `unmeasured`. Nothing moves until that is empty.",
      `unmeasured: ${yaml(unmeasured)}`,
      "",
      `name: ${yaml(name)} # experience is kept under it: give each robot its own`,
      `url: ${yaml(url)}`,
      graph.isBuiltInSimulator
        ? "hardware: false # this is afford's simulator"
        : "hardware: true # moves at a quarter of full speed, unless `speed` gives another share",
      `urdf_fingerprint: ${fingerprintOf(description.urdf)} # another robot at this address is refused`,
    ],
  };
}

function armSection({ description, graph }: Discovery, { action, others, doubt }: Drive, topics: string[]) {
  return {
    unmeasured: doubt ? ["arm.action"] : [],
    lines: [
      "arm:",
      ...doubt ? [`  # CHOOSE: ${doubt}`] : [],
      `  action: ${yaml(action ?? STANDARD_NAME.armAction)}${alternatives(others)}`,
      `  description: ${yaml(description.topic)}`,
      `  joint_states: ${yaml(topics)}`,
      ...controllerOf(graph, action ?? "")?.claimed_interfaces.some((name) => name.endsWith("/effort"))
        ? ["  goal_tolerance: 0.03 # its controller commands torques, so friction leaves a joint a little off its goal"]
        : [],
    ],
  };
}

function gripperSection(drive: GripperDrive, { gripper }: ArmGeometry, unlike: string | undefined): ProfileSection {
  const { action, others, sure, joint, doubt } = drive, isPreset = typeof gripper === "string";
  const shape = isPreset ? [`  preset: ${gripper} # with its stock fingers`] : [
    `  # MEASURE these, or put a preset in their place: ${Object.keys(GRIPPER_PRESETS).join(", ")}.`,
    `  widths: ${yaml(gripper.widths)} # [joint value, gap between the fingers], narrowest first`,
    `  effort: ${yaml(gripper.effort)} # newtons`,
    `  finger: ${yaml(gripper.finger)} # one finger's breadth, thickness and length`,
    `  hand: ${yaml(gripper.hand)} # the box around all that lies behind the fingers`,
    `  fingertip: ${yaml(gripper.fingertip)} # how far the open fingers reach past the tool frame`,
    `  advance: ${yaml(gripper.advance)} # how much further they reach when shut`,
  ];
  return {
    unmeasured: [...action && sure && !doubt ? [] : ["gripper.action"], ...joint && isPreset ? [] : ["gripper"]],
    lines: [
      "gripper:",
      ...doubt ? [`  # CHOOSE: ${doubt}`] : [],
      ...unlike && unlike !== doubt && !isPreset ? [`  # ${unlike}`] : [],
      ...action && sure ? [] : [
        `  # CHOOSE: the gripper's ${action ? "interface" : "action"} is a guess. \`ros2 action list -t\` shows it.`,
        `  # Interfaces: ${Object.keys(GRIPPER_INTERFACES).join(", ")}.`,
      ],
      `  action: ${yaml(action ?? STANDARD_NAME.gripperAction)}${alternatives(others)}`,
      `  interface: ${drive.interface}`,
      joint ? `  joint: ${yaml(joint)}` : "  joint: finger_joint # CHOOSE: no joint of a gripper was heard of",
      ...shape,
    ],
  };
}

function toolSection(
  { description, arms }: Discovery,
  { base, tip, toolOffset: { position, rotation } }: ArmGeometry,
): ProfileSection {
  const isOwn = baseLinksOf(description.urdf, arms.own.joints[0]!).includes(base);
  return {
    unmeasured: ["tool_offset"],
    lines: [
      `base: ${yaml(base)} # its z axis must point up${isOwn ? "" : ", so it is the frame that the arm is mounted in"}`,
      `tip: ${yaml(tip)}`,
      "# MEASURE: the point between the open finger pads, in the tip's frame, with z out and y along the closing.",
      "# This is what the URDF suggests. Add any coupling, sensor or longer fingers that it does not show.",
      `tool_offset: { xyz: ${yaml(position)}, rpy: ${yaml(rpyOf(rotation))} }`,
    ],
  };
}

function homeSection(joints: readonly string[], home: readonly number[], lean: number): ProfileSection {
  return {
    unmeasured: ["home"],
    lines: [
      "# CHOOSE: where the arm waits. Elbow up, pointing down, high over the table and out of the camera's way.",
      `# This is where it stood, ${degrees(lean)} from pointing down.`,
      "home:",
      ...joints.map((joint, index) => `  ${yaml(joint)}: ${yaml(home[index])}`),
    ],
  };
}

function parkedSections(others: ReturnType<typeof otherReadingsOf>): ProfileSection[] {
  const listed = others.filter(({ isParked, reading }) => isParked || !reading);
  if (listed.length === 0) return [];
  const lineOf = ({ joint, isParked, reading }: typeof listed[number]): string => {
    if (reading) {
      return `  ${yaml(joint)}: ${yaml(reading.position)} # where it stood. Nothing moves while it is elsewhere`;
    }
    if (isParked) return `  ${yaml(joint)}: 0 # MEASURE: it is not reported`;
    return `  # ${yaml(joint)}: 0 # not reported: unless this is given, the arm keeps out of all that it could reach`;
  };
  const head = "# Joints that afford does not drive. The table and the obstacles hold for a rail or a lift only there.";
  return [{
    unmeasured: listed.some(({ isParked, reading }) => isParked && !reading) ? ["parked"] : [],
    lines: [head, `${listed.some(({ isParked }) => isParked) ? "" : "# "}parked:`, ...listed.map(lineOf)],
  }];
}

function tableSection([x, y]: Vec3, bench: Bench | undefined, mobile: string | undefined): ProfileSection {
  const corner = (side: number) => [x, y].map((middle) => Number((middle + side * 0.15).toFixed(2)));
  const { min, max } = bench?.area ?? { min: corner(-1), max: corner(1) };
  return {
    unmeasured: ["table"],
    lines: [
      "# MEASURE with `afford calibrate`: its surface, and the area that objects may be put in.",
      ...bench ? [`# This is the top of the URDF's link ${JSON.stringify(bench.link)}, where the arm reaches it.`] : [],
      ...mobile ? [`# ${mobile}`] : [],
      "table:",
      `  height: ${yaml(bench?.height ?? 0)}`,
      `  area: { min: ${yaml(min)}, max: ${yaml(max)} }`,
    ],
  };
}

function packagesSection(robot: Discovery, found: Packages): ProfileSection {
  const { builtIn, lacking } = notesOnShapes(robot, found);
  return {
    lines: [
      "# Folders of the packages that hold the URDF's collision meshes.",
      ...[...builtIn, ...lacking].map((note) => `# ${note}`),
      found.size > 0 ? "packages:" : "packages: {}",
      ...[...found].map(([name, folder]) => `  ${yaml(name)}: ${yaml(folder)}`),
    ],
  };
}

const SURROUNDINGS: ProfileSection = {
  unmeasured: ["obstacles"],
  lines: [
    "# MEASURE: all else within the arm's reach. The arm avoids only what is listed here, is in the URDF or is seen.",
    "# For example: [{ name: camera post, centre: [0.2, 0.5, 0.5], size: [0.05, 0.05, 1] }]",
    "obstacles: []",
    "",
    '# Bins and trays that goals may name but the camera does not see. `afford calibrate --fixture "left bin"` adds one.',
    "fixtures: []",
    "",
    "# Hard limits, such as { max_speed: 0.25, never_move: [beaker] }",
    "rules: {}",
  ],
};
