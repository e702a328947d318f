import { type Box, distance, type Vec3 } from "../../intents/geometry.ts";
import type { Table } from "../../intents/scene.ts";
import { type Chain, jointsTo, leaderOf, linkPosesOf } from "../kinematics/forward.ts";
import {
  add,
  apply,
  compose,
  fromPose,
  headingOf,
  invert,
  norm,
  scale,
  subtract,
  translation,
} from "../kinematics/transform.ts";
import type { ArmSpec, JointValues, Triangle } from "../spec.ts";
import { type Joint, travelOf, type Urdf } from "../urdf/urdf.ts";
import { footOf, otherJointsOf } from "./cell.ts";
import { boundOf, type Convex, TOUCHING } from "./convex.ts";
import { distanceTo, type Obstacle, obstacleAround, obstacleOf } from "./obstacles.ts";
import { type FixedShape, gridOver, sceneryOf, surfacesOf, surfaceUnder } from "./scenery.ts";
import type { Solid } from "./solids.ts";
import { boxesAround } from "./voxels.ts";

/** How far above the measured table a URDF may have the top of the same bench, in metres. */
const SAME_TABLE = 0.012;
/** Less than this is the noise of a joint at rest, in radians or metres. */
const STILL = 0.0005;

/** The links of a URDF that are no part of the arm, as obstacles. The bench is left to the table's plane. */
export class Surroundings {
  /** What never moves, is above the table and is within reach. */
  readonly fixed: readonly Obstacle[];
  /** The convex shapes under the table's surface. Only a link that reaches below that can meet them. */
  readonly buried: readonly Obstacle[];
  /** The height up to which a shape is the table itself, or under it. */
  readonly floor: number;
  readonly #movable: readonly Solid[];
  readonly #free: readonly Joint[];
  #placed: { readonly values: JointValues; readonly obstacles: readonly Obstacle[] } | undefined;

  /** No part of the arm or its load gets further than `reach` from its first joint. */
  constructor(private readonly spec: ArmSpec, private readonly urdf: Urdf, chain: Chain, reach: number) {
    const { fixed, movable } = sceneryOf(urdf, spec), floor = benchTopOf(fixed, spec.table) + TOUCHING;
    const centre = chain.stages[0]!.origin.position;
    const near = fixed.filter(({ link }) => link !== footOf(chain))
      .flatMap((shape) => obstaclesOfShape(shape, { centre, reach, floor }))
      .filter((obstacle) => distanceTo(obstacle, centre) < reach);
    this.fixed = near.filter(({ top }) => top > floor);
    this.buried = near.filter(({ top }) => top <= floor);
    this.floor = floor;
    this.#movable = movable;
    this.#free = otherJointsOf(urdf, chain).free;
  }

  /** What other joints move, where it is now. It is another array whenever that has changed. */
  get movable(): readonly Obstacle[] {
    if (this.#placed && this.#free.length === 0) return this.#placed.obstacles;
    const values = { ...this.spec.parked, ...this.spec.reported?.() }, last = this.#placed?.values;
    const isSame = ({ name }: Joint) => values[name] === last?.[name] || Math.abs(values[name]! - last![name]!) < STILL;
    if (!this.#placed || !this.#free.every(isSame)) this.#placed = { values, obstacles: this.#place(values) };
    return this.#placed.obstacles;
  }

  /** Beyond a joint that may stand anywhere, a link may be anywhere in a ball about that joint. */
  #place(values: JointValues): Obstacle[] {
    const { urdf, spec } = this, poses = linkPosesOf(urdf, spec.base, values);
    const obstacles: Obstacle[] = [], radii = new Map<Joint, number>();
    const isUnknown = (joint: Joint): boolean => {
      const { leader } = leaderOf(urdf, joint);
      return spec.reported !== undefined && this.#free.includes(leader) && !Object.hasOwn(values, leader.name);
    };
    for (const { link, origin, shape } of this.#movable) {
      const path = jointsTo(urdf, link), unknown = path.find(isUnknown);
      if (!unknown) obstacles.push(obstacleAround({ shape, pose: compose(poses.get(link)!, origin) }, nameOf(link)));
      else {
        const length = path.slice(path.indexOf(unknown) + 1)
          .reduce((sum, joint) => sum + norm(joint.origin.position) + travelOf(joint), travelOf(unknown));
        radii.set(unknown, Math.max(radii.get(unknown) ?? 0, length + norm(origin.position) + boundOf(shape)));
      }
    }
    for (const [joint, radius] of radii) {
      const pose = translation(apply(poses.get(joint.parent)!, joint.origin.position));
      const ball: Convex = { shape: { kind: "sphere", radius }, pose }, { name } = leaderOf(urdf, joint).leader;
      obstacles.push(obstacleAround(ball, `what the unreported joint ${JSON.stringify(name)} may have moved`));
    }
    return obstacles.filter(({ top }) => top > spec.table.height);
  }
}

/** Those of some obstacles that are further than a distance from where the same piece was. */
export function movedSince(earlier: readonly Obstacle[], now: readonly Obstacle[], by: number): Obstacle[] {
  const shiftOf = ({ shape, pose }: Convex, other: Convex): number =>
    distance(pose.position, other.pose.position) +
    boundOf(shape) * Math.max(...pose.rotation.map((axis, index) => distance(axis, other.pose.rotation[index]!)));
  return now.filter((it) => !earlier.some((old) => old.name === it.name && shiftOf(it.convex, old.convex) <= by));
}

const nameOf = (link: string): string => `the link ${JSON.stringify(link)}`;

/** The table's height, or that of a bench which lies just above it under most of its area. */
function benchTopOf(shapes: readonly FixedShape[], { height, area }: Table): number {
  const surfaces = surfacesOf(shapes).filter((surface) => surface.height > height);
  const heights = gridOver(area).map((point) => surfaceUnder(surfaces, point, height + SAME_TABLE)?.height ?? height);
  return heights.sort((a, b) => a - b)[Math.floor(heights.length / 2)]!;
}

function obstaclesOfShape(shape: FixedShape, within: { centre: Vec3; reach: number; floor: number }): Obstacle[] {
  const name = nameOf(shape.link), { centre, reach, floor } = within;
  if ("convex" in shape) return [obstacleAround(shape.convex, name)];
  // Walls and posts mostly run along the axes of their mesh, and then take few boxes.
  const yaw = headingOf(shape.frame), frame = fromPose({ position: [centre[0], centre[1], 0], yaw });
  const inverse = invert(frame), local = (point: Vec3): Vec3 => apply(inverse, point);
  const triangles = shape.triangles.map(([a, b, c]): Triangle => [local(a), local(b), local(c)]);
  const region = {
    min: [-reach, -reach, Math.max(floor, centre[2] - reach)],
    max: [reach, reach, centre[2] + reach],
  } as const;
  return boxesAround(triangles, region).map(({ min, max }) => {
    const box: Box = { pose: { position: apply(frame, scale(add(min, max), 0.5)), yaw }, size: subtract(max, min) };
    return obstacleOf(box, { rule: "collision", name });
  });
}
