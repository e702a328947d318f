/** The command line imports this file for its help, so it must load nothing. */

interface DemoScene {
  readonly summary: string;
  /** Only a depth camera tells of the table, whether or not `--camera` asks for one. */
  readonly camera?: "rgbd";
  /** As a scene file would have it. */
  readonly file: { readonly objects: readonly object[]; readonly goal: object };
}

export type DemoName = "table" | "tower" | "bowls";

export const DEMO_SCENES: Readonly<Record<DemoName, DemoScene>> = {
  table: {
    summary: "clear a household table, seen only through a depth camera",
    camera: "rgbd",
    file: {
      objects: [
        { id: "box", label: "blue box", size: [0.3, 0.24, 0.06], at: [0.49, 0.2], yaw: 0 },
        { id: "apple", label: "red apple", size: [0.062, 0.062, 0.062], at: [0.62, -0.03] },
        { id: "orange", label: "orange", size: [0.058, 0.058, 0.058], at: [0.5, -0.06] },
        { id: "can", label: "green can", size: [0.058, 0.058, 0.085], at: [0.37, -0.07] },
        { id: "banana", label: "banana", size: [0.16, 0.05, 0.034], at: [0.61, -0.22], yaw: 1.2 },
        { id: "cup", label: "purple cup", size: [0.066, 0.066, 0.07], at: [0.43, -0.24] },
      ],
      goal: { inside: [{}, "blue box"] },
    },
  },
  tower: {
    summary: "rebuild a tower, after moving two blocks out of the way",
    file: {
      objects: [
        { id: "red", label: "red block" },
        { id: "green", label: "green block", rests_on: "red" },
        { id: "blue", label: "blue block", rests_on: "green" },
        { id: "yellow", label: "yellow block" },
      ],
      goal: { stack: ["red", "yellow", "green", "blue"] },
    },
  },
  bowls: {
    summary: "sort blocks into the bowls of their colours",
    file: {
      objects: ["red bowl", "blue bowl", "red block", "blue block", "red block", "blue block"].map((label) => ({
        label,
      })),
      goal: ["red", "blue"].map((colour) => ({ inside: [{ label: `${colour} block` }, `${colour} bowl`] })),
    },
  },
};
