import type { Vec3 } from "../../intents/geometry.ts";
import { CollisionChecker } from "../collision/checker.ts";
import { maxWidthOf } from "../grippers/gripper.ts";
import { modelOf } from "../model.ts";
import type { ArmSpec, Joints } from "../spec.ts";
import { parseUrdf } from "../urdf/urdf.ts";
import { chainOf, framesOf, spanOf } from "./forward.ts";
import { limitsOf } from "./limits.ts";
import { meritOf, middleOf, posesAt } from "./ready.ts";

/** Where the tool may wait, best first: out from the first joint and up from the table, as shares of the arm's length. */
const SPOTS = [[0.5, 0.5], [0.55, 0.4], [0.5, 0.3], [0.6, 0.2], [0.7, 0.3], [0.5, 0.12]] as const;
/** Ahead if it can be, and otherwise to the left, to the right or behind. */
const HEADINGS = [0, Math.PI / 2, -Math.PI / 2, Math.PI];
/** How far the first joint must be free to turn each way, in radians. */
const LEAST_SWING = 0.8;

/** A pose to wait in: pointing down over the table, elbow up, and far from the joints' limits. */
export function findHome(spec: Omit<ArmSpec, "home">): Joints | undefined {
  const chain = chainOf(parseUrdf(spec.urdf), spec), limits = limitsOf(chain.joints, spec);
  const middle = limits.map(middleOf), [x, y] = framesOf(chain, middle)[0]!.position, span = spanOf(chain);
  const empty = { table: spec.table, objects: [], time: 0 }, hand = { width: maxWidthOf(spec.gripper) };

  for (const heading of HEADINGS) {
    for (const [out, up] of SPOTS) {
      const spot: Vec3 = [
        x + out * span * Math.cos(heading),
        y + out * span * Math.sin(heading),
        spec.table.height + up * span,
      ];
      const home = posesAt({ chain, limits }, spot, heading)
        .filter(([first]) => Math.min(first! - limits[0]!.lower, limits[0]!.upper - first!) > LEAST_SWING)
        .map((joints) => ({ joints, merit: meritOf({ chain, limits }, joints) }))
        .sort((a, b) => b.merit - a.merit)
        .find(({ joints: home }) => !new CollisionChecker(modelOf({ ...spec, home }), empty, hand).checkPose(home));
      if (home) return home.joints;
    }
  }
  return undefined;
}
