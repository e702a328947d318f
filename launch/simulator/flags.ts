import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../../intents/errors.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { ArmFlags } from "../../sim/chosen_arm.ts";
import {
  CAMERA_VENDORS,
  type CameraSettings,
  type CameraVendor,
  FATAL_FAULTS,
  GRIPPER_DRIVERS,
  type GripperDriver,
  ID_STYLES,
  PHASES,
  type PlannedFault,
  RECOVERABLE_FAULTS,
  type RgbdSettings,
  type Speed,
  VENDOR_NAMES,
  type VendorName,
} from "../../sim/settings.ts";
import { cameraOption } from "../flags.ts";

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

interface RgbdFlags extends Pick<RgbdSettings, "resolution" | "wrist" | "holes" | "unaligned"> {
  readonly camera?: "rgbd";
  readonly cameraDriver?: CameraVendor;
  readonly cameraAt?: Vec3;
  readonly mountOffset?: Vec3;
  readonly mountTilt?: number;
}

export interface SimFlags extends ArmFlags, CellFlags, RgbdFlags {
  readonly scene?: string;
  readonly skills?: string;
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

const DETECTOR_FLAGS = ["tags", "cameraFrame", "noise", "bias", "missed", "tagScale", "occlusion", "ids"];

export function withRgbdOptions(command: Command): Command {
  const options = [
    new Option("--camera-driver <maker>", "whose topics and encodings it has").choices(CAMERA_VENDORS),
    new Option("--resolution <WxH>", "of its images (default: 640x480)").argParser(resolution),
    new Option("--camera-at <x,y,z>", "where it stands, in metres").argParser(point).conflicts("wrist"),
    new Option("--wrist", "mount it beside the hand"),
    new Option("--holes <share>", "of the depth, lost in patches").argParser(within(0, 1)),
    new Option("--unaligned", "do not align its depth to its colour"),
    new Option("--mount-offset <x,y,z>", "how far TF has it from where it is, in metres").argParser(point),
    new Option("--mount-tilt <radians>", "how far TF has it tilted from how it is").argParser(within(-1, 1)),
  ];
  for (const option of [cameraOption(), ...options]) command.addOption(option.conflicts(DETECTOR_FLAGS));
  return command.hook("preAction", () => {
    const stray = options.find((option) => command.getOptionValue(option.attributeName()) !== undefined);
    if (stray && !command.getOptionValue("camera")) throw new InputError(`${stray.long} needs --camera rgbd.`);
  });
}

export function rgbdSettingsOf(flags: RgbdFlags): RgbdSettings | undefined {
  const { cameraDriver: vendor, cameraAt: position, resolution, wrist, holes, unaligned } = flags;
  const mountError = { offset: flags.mountOffset, tilt: flags.mountTilt };
  return flags.camera && { vendor, position, resolution, wrist, holes, unaligned, mountError };
}

function resolution(text: string): [number, number] {
  const [width = 0, height = 0] = text.match(/^(\d+)x(\d+)$/)?.slice(1).map(Number) ?? [];
  if (width >= 160 && width <= 1920 && height >= 120 && height <= 1080) return [width, height];
  throw new InvalidArgumentError("Give WIDTHxHEIGHT, from 160x120 to 1920x1080.");
}

function point(text: string): Vec3 {
  const parts = text.split(",");
  if (parts.length !== 3) throw new InvalidArgumentError("Give three numbers with commas, such as 0.9,0,0.75.");
  return parts.map(within(-5, 5)) as [number, number, number];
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
