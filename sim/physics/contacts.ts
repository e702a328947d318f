import { scale } from "../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { Engine } from "./engine.ts";

/** A point at which an object touches something other than the arm. */
export interface Contact {
  /** An object's id, an obstacle's name, or "table". */
  readonly what: string;
  /** The way in which that pushes the object, as a unit vector. */
  readonly normal: Vec3;
}

/** Whether a contact holds the object up: it slopes by less than 60°. */
export const bears = ({ normal }: Contact): boolean => normal[2] > 0.5;

/** The contacts of one of a model's bodies. `names` says what each body is, by MuJoCo's number, but for the arm's. */
export function contactsIn({ model, data }: Engine, names: ReadonlyMap<number, string>, name: string): Contact[] {
  const bodyOf: Int32Array = model.geom_bodyid, found: Contact[] = [];
  using contacts = data.contact;
  for (let i = 0; i < contacts.size(); i++) {
    using contact = contacts.get(i)!;
    const [first, second] = [contact.geom1, contact.geom2].map((geom) => names.get(bodyOf[geom]!));
    const what = first === name ? second : second === name ? first : undefined;
    if (what === undefined) continue;
    // MuJoCo's normal points from the first geom to the second.
    const [x, y, z] = contact.frame;
    found.push({ what, normal: scale([x, y, z], second === name ? 1 : -1) });
  }
  return found;
}
