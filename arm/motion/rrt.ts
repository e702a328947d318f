import { between, type Rng } from "../../intents/random.ts";
import type { CollisionChecker } from "../collision/checker.ts";
import type { Joints } from "../spec.ts";
import { atRest } from "./spline.ts";

/** Draws a pose that the trees may grow towards, or nothing if this draw gave none. */
export type Sampler = (rng: Rng) => Joints | undefined;

const MAX_DRAWS = 150;

interface Node {
  readonly joints: Joints;
  readonly parent?: Node;
}

/**
 * RRT-Connect with shortcutting: waypoints in joint space, for when the straight line between two poses is blocked. A tree
 * grows from each end until some pose can be reached from both; then every corner that can be cut is cut.
 */
export function rrtConnect(
  checker: CollisionChecker,
  from: Joints,
  to: Joints,
  draw: Sampler,
  rng: Rng,
): Joints[] | undefined {
  const isClear = (a: Joints, b: Joints): boolean => !checker.check({ points: [atRest(a), atRest(b, 1)] });
  const trees: Node[][] = [[{ joints: from }], [{ joints: to }]];

  for (let draws = 0; draws < MAX_DRAWS; draws++) {
    const joints = draw(rng);
    if (!joints || checker.checkPose(joints)) continue;
    const [out, back] = trees.map((tree) => {
      const nearest = tree.reduce((a, b) => jointDistance(b.joints, joints) < jointDistance(a.joints, joints) ? b : a);
      const parent = [...new Set([tree[0]!, nearest])].find((node) => isClear(node.joints, joints));
      if (parent) tree.push({ joints, parent });
      return parent && tree.at(-1);
    });
    if (out && back) return shortened([...lineageOf(out).toReversed(), ...lineageOf(back).slice(1)], isClear);
  }
  return undefined;
}

export function partWay(from: Joints, to: Joints, share: number): Joints {
  return from.map((value, joint) => value + share * (to[joint]! - value));
}

/** A pose somewhere between two others, each joint then moved by up to `spread`. */
export function poseBetween(from: Joints, to: Joints, spread: number, rng: Rng): Joints {
  return partWay(from, to, rng()).map((value) => value + between(rng, -spread, spread));
}

const jointDistance = (a: Joints, b: Joints): number => Math.hypot(...a.map((value, joint) => value - b[joint]!));

const lineageOf = ({ joints, parent }: Node): Joints[] => [joints, ...parent ? lineageOf(parent) : []];

function shortened(path: readonly Joints[], isClear: (a: Joints, b: Joints) => boolean): Joints[] {
  const [first, ...rest] = path;
  if (rest.length < 2) return [...path];
  const furthest = rest.findLastIndex((joints, index) => index === 0 || isClear(first!, joints));
  return [first!, ...shortened(rest.slice(furthest), isClear)];
}
