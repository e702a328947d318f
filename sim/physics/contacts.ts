import { scale } from "../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { Engine } from "./engine.ts";

/** A spell of contact between the arm and one thing. */
export interface Touch {
  /** An object's id, an obstacle's name, or "table". */
  readonly what: string;
  /** Seconds on the simulator's clock. */
  readonly from: number;
  readonly until: number;
  /** Whether the fingers held it at some time in the spell. */
  readonly grasped: boolean;
}

/** A contact that comes back within this many seconds is the same touch. */
export const FLICKER = 0.25;

/** All that the arm has touched, in order. */
export class TouchLog {
  readonly #touches: { -readonly [Key in keyof Touch]: Touch[Key] }[] = [];

  get touches(): Touch[] {
    return this.#touches.map((touch) => ({ ...touch }));
  }

  get count(): number {
    return this.#touches.length;
  }

  note(what: string, time: number, grasped: boolean): void {
    const last = this.#touches.findLast((touch) => touch.what === what);
    if (!last || time - last.until > FLICKER) {
      return void this.#touches.push({ what, from: time, until: time, grasped });
    }
    last.until = time;
    last.grasped ||= grasped;
  }

  clear(): void {
    this.#touches.length = 0;
  }
}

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
