import type { Shape } from "./convex.ts";
import type { ArmSpec } from "./spec.ts";
import type { Transform } from "./transform.ts";
import type { Urdf } from "./urdf.ts";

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
