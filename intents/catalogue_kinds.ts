import type { Vec3 } from "./geometry.ts";
import type { Form } from "./scene.ts";

/** One kind of thing in the catalogue. */
export interface Kind {
  /** The catalogue's own name for it: a "cube" is a "block". */
  readonly name: string;
  readonly synonyms?: readonly string[];
  readonly form: Form;
  readonly size: Vec3;
  /** From above, as it stands. */
  readonly round?: boolean;
  /** It is furniture. */
  readonly fixed?: boolean;
}

/** Blocks, and models of other things at sizes that suit a small arm. */
export const BASIC_KINDS: readonly Kind[] = [
  { name: "block", synonyms: ["cube", "brick"], form: "solid", size: [0.04, 0.04, 0.04] },
  { name: "bowl", form: "container", size: [0.18, 0.18, 0.045], round: true },
  { name: "box", synonyms: ["bin", "basket", "tray", "crate", "carton"], form: "container", size: [0.18, 0.18, 0.045] },
  { name: "zone", synonyms: ["area", "mat", "pad", "square"], form: "zone", size: [0.14, 0.14, 0.001] },
  { name: "cup", synonyms: ["mug"], form: "container", size: [0.072, 0.072, 0.06], round: true },
  { name: "plate", synonyms: ["dish"], form: "container", size: [0.2, 0.2, 0.015], round: true },
  { name: "apple", form: "solid", size: [0.05, 0.05, 0.055], round: true },
  { name: "ball", synonyms: ["sphere", "marble"], form: "solid", size: [0.04, 0.04, 0.04], round: true },
  { name: "book", form: "solid", size: [0.09, 0.06, 0.02] },
  { name: "bottle", form: "solid", size: [0.04, 0.04, 0.09], round: true },
  { name: "can", synonyms: ["tin", "cylinder"], form: "solid", size: [0.045, 0.045, 0.055], round: true },
  { name: "cone", form: "solid", size: [0.045, 0.045, 0.055], round: true },
  { name: "die", synonyms: ["dice"], form: "solid", size: [0.03, 0.03, 0.03] },
  { name: "egg", form: "solid", size: [0.055, 0.042, 0.042] },
  { name: "eraser", form: "solid", size: [0.05, 0.03, 0.02] },
  { name: "jar", form: "solid", size: [0.05, 0.05, 0.05], round: true },
  { name: "lemon", form: "solid", size: [0.06, 0.045, 0.045] },
  { name: "log", form: "solid", size: [0.06, 0.04, 0.04] },
  { name: "onion", form: "solid", size: [0.05, 0.05, 0.05], round: true },
  { name: "orange", form: "solid", size: [0.055, 0.055, 0.055], round: true },
  { name: "pear", form: "solid", size: [0.045, 0.045, 0.06], round: true },
  { name: "prism", form: "solid", size: [0.045, 0.04, 0.04] },
  { name: "puck", form: "solid", size: [0.05, 0.05, 0.02], round: true },
  { name: "pyramid", form: "solid", size: [0.045, 0.045, 0.045] },
  { name: "sponge", form: "solid", size: [0.06, 0.04, 0.03] },
  { name: "spool", form: "solid", size: [0.045, 0.045, 0.045], round: true },
  { name: "tomato", form: "solid", size: [0.05, 0.05, 0.045], round: true },
  { name: "wedge", synonyms: ["ramp"], form: "solid", size: [0.075, 0.04, 0.05] },
];

/** At their real sizes. */
const HOUSEHOLD_KINDS: readonly Kind[] = [
  { name: "tumbler", form: "container", size: [0.07, 0.07, 0.1], round: true },
  { name: "bucket", synonyms: ["pail"], form: "container", size: [0.22, 0.22, 0.16], round: true },
  { name: "banana", form: "solid", size: [0.18, 0.06, 0.035] },
  { name: "avocado", form: "solid", size: [0.095, 0.062, 0.062] },
  { name: "kiwi", form: "solid", size: [0.065, 0.048, 0.046] },
  { name: "potato", form: "solid", size: [0.085, 0.058, 0.048] },
  { name: "cucumber", form: "solid", size: [0.22, 0.042, 0.042] },
  { name: "carrot", form: "solid", size: [0.17, 0.03, 0.03] },
  { name: "fork", form: "solid", size: [0.19, 0.025, 0.014] },
  { name: "spoon", synonyms: ["teaspoon", "tablespoon"], form: "solid", size: [0.18, 0.038, 0.016] },
  { name: "knife", form: "solid", size: [0.21, 0.02, 0.012] },
  { name: "spatula", form: "solid", size: [0.3, 0.07, 0.03] },
  { name: "hammer", form: "solid", size: [0.25, 0.07, 0.025] },
  { name: "screwdriver", form: "solid", size: [0.2, 0.028, 0.028] },
  { name: "wrench", synonyms: ["spanner"], form: "solid", size: [0.19, 0.04, 0.012] },
  { name: "pliers", form: "solid", size: [0.17, 0.055, 0.018] },
  { name: "scissors", form: "solid", size: [0.2, 0.07, 0.012] },
  { name: "flashlight", synonyms: ["torch"], form: "solid", size: [0.13, 0.034, 0.034] },
  { name: "battery", form: "solid", size: [0.061, 0.034, 0.034], round: true },
  { name: "tape", form: "solid", size: [0.07, 0.07, 0.025], round: true },
  { name: "candle", form: "solid", size: [0.06, 0.06, 0.08], round: true },
  { name: "marker", form: "solid", size: [0.12, 0.018, 0.018] },
  { name: "pen", form: "solid", size: [0.14, 0.011, 0.011] },
  { name: "stapler", form: "solid", size: [0.13, 0.035, 0.055] },
  { name: "remote", form: "solid", size: [0.17, 0.045, 0.02] },
  { name: "phone", synonyms: ["smartphone"], form: "solid", size: [0.15, 0.072, 0.009] },
  { name: "soap", form: "solid", size: [0.085, 0.055, 0.028] },
  { name: "toothpaste", form: "solid", size: [0.17, 0.045, 0.033] },
  { name: "shelf", synonyms: ["shelves", "bookshelf"], form: "solid", size: [0.3, 0.2, 0.12], fixed: true },
];

export const KINDS: readonly Kind[] = [...BASIC_KINDS, ...HOUSEHOLD_KINDS];

/** The real sizes of the basic kinds, by a noun or by a word and a noun. */
export const REAL_SIZES: ReadonlyMap<string, Vec3> = new Map(Object.entries<Vec3>({
  "apple": [0.075, 0.075, 0.072],
  "ball": [0.066, 0.066, 0.066],
  "basket": [0.3, 0.22, 0.11],
  "bin": [0.25, 0.25, 0.15],
  "book": [0.2, 0.13, 0.025],
  "bottle": [0.065, 0.065, 0.21],
  "bowl": [0.16, 0.16, 0.055],
  "fruit bowl": [0.24, 0.24, 0.07],
  "cereal box": [0.06, 0.16, 0.21],
  "cracker box": [0.16, 0.21, 0.06],
  "tea box": [0.065, 0.12, 0.07],
  "can": [0.066, 0.066, 0.122],
  "soup can": [0.066, 0.066, 0.1],
  "tuna can": [0.085, 0.085, 0.033],
  "egg carton": [0.15, 0.1, 0.07],
  "juice carton": [0.05, 0.038, 0.12],
  "milk carton": [0.07, 0.07, 0.2],
  "cup": [0.075, 0.075, 0.085],
  "mug": [0.117, 0.082, 0.082],
  "die": [0.016, 0.016, 0.016],
  "jar": [0.07, 0.07, 0.09],
  "spice jar": [0.045, 0.045, 0.085],
  "lemon": [0.072, 0.054, 0.054],
  "onion": [0.07, 0.07, 0.068],
  "orange": [0.072, 0.072, 0.07],
  "pear": [0.066, 0.066, 0.1],
  "plate": [0.24, 0.24, 0.02],
  "sponge": [0.1, 0.065, 0.03],
  "tomato": [0.062, 0.062, 0.052],
  "tray": [0.35, 0.25, 0.03],
}));
