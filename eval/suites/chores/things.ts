import type { Vec3 } from "../../../intents/geometry.ts";
import { between, choose, type Rng } from "../../../intents/random.ts";
import type { Form } from "../../../intents/scene.ts";

/** In millimetres. */
type Range = readonly [least: number, most: number];

/** A kind of household thing. Its true shape is the one that the catalogue has for its label. */
export interface ThingKind {
  readonly label: string;
  readonly length: Range;
  /** Default: its length. */
  readonly width?: Range;
  /** Default: its width. */
  readonly height?: Range;
  readonly form?: Form;
  /** Its outline is a circle. Stated for containers only. */
  readonly round?: boolean;
  /** It has no upright, so it cannot be knocked over. */
  readonly rolls?: boolean;
  /** Furniture. */
  readonly fixed?: boolean;
}

export interface SizedKind extends Omit<ThingKind, "length" | "width" | "height"> {
  readonly size: Vec3;
}

export const FRUIT: readonly ThingKind[] = [
  { label: "apple", length: [60, 70], height: [58, 70], rolls: true },
  { label: "orange", length: [60, 70], rolls: true },
  { label: "lemon", length: [70, 85], width: [52, 60], rolls: true },
  { label: "pear", length: [56, 66], height: [80, 100], rolls: true },
  { label: "tomato", length: [58, 68], height: [50, 58], rolls: true },
  { label: "onion", length: [55, 68], rolls: true },
  { label: "avocado", length: [85, 100], width: [56, 66], rolls: true },
];

/** These are no taller than they are wide, so they slide when they are pushed. */
export const SQUAT: readonly ThingKind[] = [
  { label: "tuna can", length: [60, 70], height: [32, 40] },
  { label: "tea box", length: [62, 70], width: [58, 62], height: [45, 58] },
  { label: "wooden block", length: [40, 55] },
];

/** Narrow enough for every gripper here to span, and steady on a flat surface. */
export const STEADY: readonly ThingKind[] = [
  ...SQUAT,
  { label: "soda can", length: [58, 67], height: [110, 125] },
  { label: "soup can", length: [62, 68], height: [85, 105] },
  { label: "spice jar", length: [42, 50], height: [80, 100] },
  { label: "jam jar", length: [60, 70], height: [75, 95] },
  { label: "water bottle", length: [55, 66], height: [160, 200] },
  { label: "juice carton", length: [55, 65], width: [38, 45], height: [100, 125] },
  { label: "cracker box", length: [110, 150], width: [45, 60], height: [130, 180] },
  { label: "sponge", length: [85, 110], width: [55, 68], height: [25, 35] },
  { label: "soap", length: [80, 95], width: [50, 60], height: [25, 32] },
  { label: "eraser", length: [45, 60], width: [20, 28], height: [12, 16] },
  { label: "remote", length: [140, 180], width: [40, 50], height: [18, 25] },
  { label: "stapler", length: [110, 150], width: [32, 40], height: [45, 60] },
  { label: "banana", length: [160, 190], width: [48, 62], height: [32, 38], rolls: true },
  { label: "fork", length: [165, 190], width: [22, 28], height: [12, 16] },
  { label: "spoon", length: [150, 180], width: [34, 42], height: [13, 18] },
  { label: "knife", length: [190, 215], width: [18, 22], height: [12, 15] },
  { label: "hammer", length: [220, 250], width: [60, 70], height: [22, 28] },
  { label: "pliers", length: [150, 180], width: [48, 58], height: [16, 20] },
  { label: "candle", length: [50, 68], height: [65, 100] },
  { label: "tape", length: [58, 70], height: [20, 28] },
  { label: "toothpaste", length: [150, 180], width: [40, 48], height: [30, 35] },
  { label: "screwdriver", length: [150, 200], width: [24, 32], rolls: true },
  { label: "marker", length: [120, 140], width: [16, 20], rolls: true },
];

/** Too wide to span, and open at the top. */
export const RIMMED: readonly ThingKind[] = [
  { label: "mug", length: [112, 122], width: [82, 90], height: [80, 95], form: "container" },
  { label: "cup", length: [82, 92], height: [65, 90], form: "container", round: true },
  { label: "cereal bowl", length: [125, 150], height: [50, 65], form: "container", round: true },
];

/** These would not stay on a shelf. The can lies on its side. */
export const ROLLING: readonly ThingKind[] = [
  { label: "tennis ball", length: [64, 68], rolls: true },
  { label: "beer can", length: [115, 125], width: [62, 67], rolls: true },
  { label: "flashlight", length: [115, 145], width: [30, 38], rolls: true },
  { label: "egg", length: [54, 60], width: [41, 45], rolls: true },
];

export const BIG_BOX: ThingKind = { label: "parcel", length: [125, 160], width: [100, 125], height: [55, 85] };

/** No gripper here can lift these: they are flat, or too wide and without a rim. */
export const BEYOND: readonly ThingKind[] = [
  { label: "coaster", length: [95, 105], height: [3, 4] },
  { label: "postcard", length: [140, 150], width: [100, 105], height: [1, 2] },
  { label: "book", length: [170, 200], width: [110, 130], height: [15, 30] },
  { label: "tissue box", length: [115, 125], width: [105, 115], height: [100, 125] },
];

const open = { form: "container", round: false } as const;

export const BIN: ThingKind = {
  label: "bin",
  length: [280, 330],
  width: [240, 270],
  height: [120, 160],
  ...open,
  fixed: true,
};
export const CRATE: ThingKind = { label: "crate", length: [400, 440], width: [290, 310], height: [120, 150], ...open };
export const TRAY: ThingKind = { label: "tray", length: [360, 420], width: [250, 280], height: [20, 30], ...open };
export const SHELF: ThingKind = {
  label: "shelf",
  length: [380, 440],
  width: [230, 270],
  height: [70, 130],
  fixed: true,
};
export const BOWL: ThingKind = { label: "fruit bowl", length: [250, 280], height: [50, 60], ...open, round: true };
export const PLATE: ThingKind = { label: "plate", length: [190, 220], height: [15, 20], ...open, round: true };
export const STAND: ThingKind = {
  label: "stand",
  length: [110, 150],
  width: [100, 120],
  height: [60, 140],
  fixed: true,
};

/** One of some kinds, at a size within its ranges. */
export function draw(rng: Rng, kinds: readonly ThingKind[]): SizedKind {
  const kind = choose(rng, kinds)!, within = (range: Range) => Math.round(between(rng, ...range)) / 1000;
  const length = within(kind.length), width = kind.width ? within(kind.width) : length;
  return { ...kind, size: [length, width, kind.height ? within(kind.height) : width] };
}
