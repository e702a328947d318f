import { lookUp } from "../../intents/catalogue.ts";
import type { SceneObject, Table } from "../../intents/scene.ts";
import type { Profile } from "../profile.ts";
import type { Detection } from "./camera.ts";

/** An object before it is worked out what supports it. */
export type Body = Omit<SceneObject, "supports">;

/** Its form follows from its label. */
export function bodyOf({ id, label, pose, size }: Detection): Body {
  const { form = "solid", round = false } = lookUp(label) ?? {};
  return { id, label, pose, size, form, ...(round && { round }), sighting: "seen", seenAt: 0 };
}

export function fixtureOn(table: Table, { id, label, at, size, yaw, form }: Profile["fixtures"][number]): Body {
  const body = bodyOf({ id, label, pose: { position: [at[0], at[1], table.height + size[2] / 2], yaw }, size });
  return { ...body, form: form ?? body.form, fixed: true };
}
