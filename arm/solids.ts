import type { Vec3 } from "../intents/geometry.ts";
import type { ArmSpec } from "./spec.ts";
import type { Transform } from "./transform.ts";
import type { Primitive, Urdf } from "./urdf.ts";

/** A convex shape. A hull is the smallest one around its points. */
export type Shape = Primitive | { readonly kind: "hull"; readonly points: readonly Vec3[] };

/** A shape in the frame of a link. */
export interface Solid {
  readonly link: string;
  readonly origin: Transform;
  readonly shape: Shape;
}

/** What the robot's links collide as. */
export function solidsOf(urdf: Urdf, _spec: ArmSpec): Solid[] {
  return urdf.links.flatMap(({ name, collisions }) =>
    collisions.flatMap(({ origin, geometry }) =>
      geometry.kind === "mesh" ? [] : [{ link: name, origin, shape: geometry }]
    )
  );
}
