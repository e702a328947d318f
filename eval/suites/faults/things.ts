import type { Vec3 } from "../../../intents/geometry.ts";
import { sourceOf } from "../../../intents/input/parse.ts";
import type { Id, Scene } from "../../../intents/scene.ts";
import type { TrueObject } from "../../../sim/physics/shapes.ts";
import { loadScene } from "../../../sim/tabletop.ts";

/** What an object truly is, whatever it is called. */
export type Thing = Pick<TrueObject, "label" | "form" | "size" | "round" | "shape">;

export const solid = (label: string, size: Vec3, shape = "block"): Thing => ({ label, form: "solid", size, shape });
export const hollow = (label: string, size: Vec3, round = false): Thing => ({ label, form: "container", size, round });
export const block = (colour: string): Thing => solid(`${colour} block`, [0.04, 0.04, 0.04]);

/** Small things of several shapes. No label's words are all in another. */
export const GOODS: readonly Thing[] = [
  block("red"),
  block("blue"),
  block("green"),
  solid("tuna can", [0.045, 0.045, 0.055], "can"),
  solid("jam jar", [0.05, 0.05, 0.05], "jar"),
  solid("rubber ball", [0.04, 0.04, 0.04], "ball"),
  solid("white die", [0.03, 0.03, 0.03]),
  solid("black puck", [0.05, 0.05, 0.02], "puck"),
];

/** Solids with a flat top, whose labels speak of an opening or of a flat mark. */
export const SEEMINGLY_OPEN: readonly Thing[] = [
  solid("cracker box", [0.16, 0.11, 0.06]),
  solid("box", [0.18, 0.18, 0.045]),
  solid("egg carton", [0.15, 0.1, 0.07]),
  solid("lidded bin", [0.14, 0.14, 0.07]),
  solid("upturned bowl", [0.15, 0.15, 0.05], "can"),
  solid("hot plate", [0.16, 0.16, 0.05], "can"),
  solid("scouring pad", [0.11, 0.08, 0.035]),
  solid("ink pad", [0.1, 0.07, 0.025]),
  solid("folded mat", [0.15, 0.12, 0.05]),
];

/** Solids that are small enough to carry, with labels of that sort. */
export const SEEMINGLY_FIXED: readonly Thing[] = [
  solid("match box", [0.05, 0.035, 0.025]),
  solid("note pad", [0.05, 0.045, 0.03]),
  solid("pudding cup", [0.045, 0.045, 0.045], "can"),
];

/** Containers whose labels speak of another outline, or of a solid. */
export const ODD_CONTAINERS: readonly Thing[] = [
  hollow("bin", [0.2, 0.2, 0.06], true),
  hollow("tray", [0.22, 0.22, 0.03], true),
  hollow("basket", [0.22, 0.17, 0.05], true),
  hollow("bowl", [0.17, 0.17, 0.045]),
  hollow("dish", [0.2, 0.14, 0.03]),
  hollow("trash can", [0.2, 0.2, 0.07], true),
  hollow("cookie tin", [0.18, 0.16, 0.05]),
];

/** An object that is not on the table yet. */
export const objectOf = (id: Id, thing: Thing): TrueObject => ({
  ...thing,
  id,
  pose: { position: [0, 0, 0], yaw: 0 },
  supports: [],
  sighting: "seen",
  seenAt: 0,
});

/** Sets things out at places that the seed gives. `piled` has the id of what an object rests on. */
export function tableOf(things: Record<Id, Thing>, seed: number, piled: Record<Id, Id> = {}): Scene {
  const objects = Object.entries(things).map(([id, thing]) => ({ id, ...thing, rests_on: piled[id] }));
  return loadScene(sourceOf({ objects }, "a suite's table"), { seed }).scene;
}
