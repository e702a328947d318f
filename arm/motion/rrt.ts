import type { CollisionChecker } from "../collision/checker.ts";
import type { Joints } from "../spec.ts";
import { atRest } from "./spline.ts";

const MAX_DRAWS = 150;

interface Node {
  readonly joints: Joints;
  readonly parent?: Node;
}

/**
 * RRT-Connect with shortcutting: waypoints in joint space, for when the straight line between two poses is blocked. A tree
 * grows from each end until some pose can be reached from both; then every corner that can be cut is cut.
 * `draw` gives a pose that the trees may grow towards, if this draw found one.
 */
export function rrtConnect(checker: CollisionChecker, from: Joints, to: Joints, draw: () => Joints | undefined) {
  const isClear = (a: Joints, b: Joints): boolean => !checker.check({ points: [atRest(a), atRest(b, 1)] });
  const trees: Node[][] = [[{ joints: from }], [{ joints: to }]];

  for (let draws = 0; draws < MAX_DRAWS; draws++) {
    const joints = draw();
    if (!joints || checker.checkPose(joints)) continue;
    const [out, back] = trees.map((tree) => {
      const nearest = tree.reduce((a, b) => jointDistance(b.joints, joints) < jointDistance(a.joints, joints) ? b : a);
      const parent = [...new Set([tree[0]!, nearest])].find((node) => isClear(node.joints, joints));
      if (parent) tree.push({ joints, parent });
      return parent && tree.at(-1);
    });
    if (out && back) return shortened([...lineageOf(out).toReversed(), ...lineageOf(back).slice(1)], isClear);
  }
}

export function partWay(from: Joints, to: Joints, share: number): Joints {
  return from.map((value, joint) => value + share * (to[joint]! - value));
}

const jointDistance = (a: Joints, b: Joints): number => Math.hypot(...a.map((value, joint) => value - b[joint]!));

const lineageOf = ({ joints, parent }: Node): Joints[] => [joints, ...parent ? lineageOf(parent) : []];

function shortened(path: readonly Joints[], isClear: (a: Joints, b: Joints) => boolean): Joints[] {
  const [first, ...rest] = path;
  if (rest.length < 2) return [...path];
  const furthest = rest.findLastIndex((joints, index) => index === 0 || isClear(first!, joints));
  return [first!, ...shortened(rest.slice(furthest), isClear)];
}
