import { type Command, InvalidArgumentError, Option } from "commander";
import type { ArmFlags } from "../../sim/chosen_arm.ts";
import {
  type CameraSettings,
  FATAL_FAULTS,
  GRIPPER_DRIVERS,
  type GripperDriver,
  ID_STYLES,
  PHASES,
  type PlannedFault,
  RECOVERABLE_FAULTS,
  type Speed,
  VENDOR_NAMES,
  type VendorName,
} from "../../sim/settings.ts";

/** How `sim` is told to be more like a lab, and less perfect. */
interface CellFlags extends Pick<CameraSettings, "tags" | "noise" | "bias" | "missed" | "occlusion" | "ids"> {
  readonly cameraFrame?: true;
  readonly tagScale?: number;
  readonly hide?: string[];
  readonly driver?: VendorName;
  readonly gripperDriver: GripperDriver;
  readonly humble?: true;
  readonly ur?: true;
  readonly fault?: PlannedFault[];
}

export interface SimFlags extends ArmFlags, CellFlags {
  readonly scene?: string;
  readonly port: number;
  readonly speed: Speed;
  readonly seed: number;
  readonly guide?: true;
  readonly allowOrigin?: string[];
}

const KINDS = [...RECOVERABLE_FAULTS, ...FATAL_FAULTS];

export function withCellOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--driver <maker>", "behave as this maker's stock driver; give its arm with --urdf")
        .choices(VENDOR_NAMES).conflicts(["gripperDriver", "ur"]),
    )
    .addOption(
      new Option("--gripper-driver <name>", "the gripper's action").choices(GRIPPER_DRIVERS).default("gripper_command"),
    )
    .option("--humble", "let a goal block its connection, as rosbridge does on Humble")
    .option("--ur", "publish the status topics of a Universal Robots driver")
    .option("--tags", "publish objects as tags on /tf, and no detections")
    .option("--camera-frame", "give detections in the frame of a camera")
    .option("--noise <metres>", "the camera's standard deviation on each axis", within(0, 0.05))
    .option("--bias <metres>", "how far the camera is from where TF has it", within(0, 0.5))
    .option("--missed <share>", "of frames lost, and of objects left out of the others", within(0, 0.9))
    .option("--tag-scale <factor>", "as if the tags' size were set wrong by this factor", within(0.01, 100))
    .option("--occlusion", "do not report what is held or covered (always so with tags)")
    .addOption(new Option("--ids <style>", "the ids that detections carry").choices(ID_STYLES).conflicts("tags"))
    .option("--hide <id...>", "fixtures: never reported, and never moved")
    .option("--fault <kind@when...>", `when: seconds, or ${PHASES.join(", ")}. Kinds: ${KINDS.join(", ")}`, addFault);
}

function within(low: number, high: number): (text: string) => number {
  return (text) => {
    if (text.trim() !== "" && Number(text) >= low && Number(text) <= high) return Number(text);
    throw new InvalidArgumentError(`Give a number from ${low} to ${high}.`);
  };
}

/** Reads `slip`, `slip@2.5`, `slip@carry` or `slip@carry+0.4`. */
function addFault(text: string, earlier: readonly PlannedFault[] = []): PlannedFault[] {
  const [, name, moment, seconds] = text.match(/^(\w+)(?:@(?=.)([a-z]+)?\+?(\d+(?:\.\d+)?)?)?$/) ?? [];
  const kind = KINDS.find((kind) => kind === name), phase = PHASES.find((phase) => phase === moment);
  if (kind && (phase || moment === undefined)) return [...earlier, { kind, phase, delay: Number(seconds ?? 0) }];
  throw new InvalidArgumentError(
    `Write KIND, KIND@SECONDS, KIND@PHASE or KIND@PHASE+SECONDS. Kinds: ${KINDS.join(", ")}. ` +
      `Phases: ${PHASES.join(", ")}.`,
  );
}
