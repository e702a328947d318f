import { InputError } from "../intents/errors.ts";
import { BUILTIN_ARM } from "./builtin.ts";
import { GRIPPER_PRESETS, type GripperPreset, type PresetName } from "./grippers/gripper.ts";
import { knownGripper, measuredGripper } from "./grippers/own_gripper.ts";
import { chainOf, toolPoseOf } from "./kinematics/forward.ts";
import { findHome } from "./kinematics/home.ts";
import { compose } from "./kinematics/transform.ts";
import { type Wrist, wristOf } from "./kinematics/wrist.ts";
import { areaWithinReach } from "./motion/area.ts";
import type { ArmSpec, Joints } from "./spec.ts";
import { refitted } from "./urdf/refit.ts";
import { parseUrdf } from "./urdf/urdf.ts";

/** For an arm too small to lift a longer gripper over a tower. */
const SHORT_GRIPPER: GripperPreset = {
  ...GRIPPER_PRESETS.parallel,
  finger: [0.016, 0.006, 0.04],
  hand: [0.03, 0.092, 0.01],
  length: 0.041,
};

/** The height of eight blocks, in metres. */
const TALL_TOWER = 0.32;

export interface SimulatedOptions extends Pick<ArmSpec, "meshes"> {
  /** "known" is the preset of the maker's gripper that the arm has, in its place and under its joint's name. */
  readonly gripper?: PresetName | "known" | undefined;
}

/**
 * Makes any serial arm ready for the simulator. It keeps its own gripper if physics can grasp with that, and otherwise
 * gets a plain parallel one, or the preset that is asked for. Its home pose and its table's area follow from its reach.
 */
export function simulatedArm(text: string, tip: string, options: SimulatedOptions = {}): ArmSpec {
  const wrist = wristOf(parseUrdf(text), tip), { table } = BUILTIN_ARM;
  for (const equipped of equipments(text, wrist, options.gripper)) {
    const arm = { ...equipped, base: wrist.base, table, ...options.meshes && { meshes: options.meshes } };
    const home = findHome(arm), area = home && areaWithinReach({ ...arm, home });
    if (area) return { ...arm, home: outOfTheWay({ ...arm, home }), table: { ...table, area } };
  }
  throw new InputError(
    `With the tip ${JSON.stringify(tip)}, this arm cannot point a gripper straight down over a table at its base. ` +
      "Check that the tip is its flange or tool, that lengths are in metres, and that z points up.",
  );
}

/** A small arm would wait in the way of what stands on its table, so it waits to the side. */
function outOfTheWay(spec: ArmSpec): Joints {
  const { home, table } = spec, chain = chainOf(parseUrdf(spec.urdf), spec), { type, upper } = chain.joints[0]!;
  if (type === "prismatic" || toolPoseOf(chain, home).position[2] > table.height + TALL_TOWER) return home;
  return home.with(0, Math.min(home[0]! + Math.PI / 2, upper - 0.1));
}

/** The arm with each gripper that it could have, best first. */
function* equipments(
  text: string,
  wrist: Wrist,
  preset?: SimulatedOptions["gripper"],
): Generator<Pick<ArmSpec, "urdf" | "tip" | "toolOffset" | "gripper">> {
  if (preset === "known") {
    const { preset, gripper, toolOffset } = knownGripper(wrist)!, tool = compose(wrist.chain.tool, toolOffset);
    const chain = { ...wrist.chain, tool };
    return yield refitted(text, { ...wrist, chain }, { ...GRIPPER_PRESETS[preset], ...gripper });
  }
  if (preset) return yield refitted(text, wrist, GRIPPER_PRESETS[preset]);
  const own = measuredGripper(wrist);
  if (own) yield { urdf: text, tip: wrist.tip, ...own };
  yield refitted(text, wrist, GRIPPER_PRESETS.parallel);
  yield refitted(text, wrist, SHORT_GRIPPER, { close: true });
}
