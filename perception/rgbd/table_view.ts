/** How a camera sees the table. Each `pose` is that of the optical frame in the base frame. */
import { gridOver } from "../../arm/collision/scenery.ts";
import { apply, compose, cross, invert, norm, rotate, subtract } from "../../arm/kinematics/transform.ts";
import { type Transform, translation, turnAbout, unit, unrotate } from "../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { Table } from "../../intents/scene.ts";
import { fitTable, type TableFit } from "../segmentation/plane.ts";
import { type DepthImage, pixelOf, pointAt } from "../segmentation/points.ts";
import { median, shareOf } from "../segmentation/statistics.ts";

/** What follows from the mount, and where the sensor gives depth. */
export interface Coverage {
  /** The share of the table's area that is in the picture. The rest are of that part, and NaN if there is none. */
  readonly inView: number;
  /** The share that has no depth. */
  readonly holes: number;
  /** The median distance, in metres. */
  readonly range: number;
  /** The median angle between the line of sight and the table, in radians. */
  readonly elevation: number;
}

/** The table's plane as the depth shows it, in the base frame. */
export interface SeenTable {
  /** A unit vector, which would be the z axis if the camera's pose were right. */
  readonly up: Vec3;
  /** The angle between the two, in radians. */
  readonly tilt: number;
  /** At the middle of the part of the area that is in view. */
  readonly height: number;
  /** The most by which that part is above or below the stated height, in metres. */
  readonly worstGap: number;
  /** The camera's distance from the plane, in metres. */
  readonly clearance: number;
}

const UP: Vec3 = [0, 0, 1];
/** Spots along each side of the area. */
const GRID = 50;
/** The plane is fitted this far around the area too, in metres. */
const MARGIN = 0.05;
/** Of the depth over the area, this share must be of one plane for that to be the table, or of one beneath it. */
const LEAST_SHARE = { alone: 0.3, beneath: 0.1 };
/** Planes that are turned by less than this are parallel, in radians. */
const PARALLEL = 0.02;

function spotsInView({ intrinsics }: DepthImage, pose: Transform, { area, height }: Table) {
  const toCamera = invert(pose), all = gridOver(area, GRID).map(([x, y]): Vec3 => [x, y, height]);
  const spots = all.flatMap((point) => {
    const pixel = pixelOf(intrinsics, apply(toCamera, point));
    return pixel === undefined || pose.position[2] <= height ? [] : [{ point, pixel }];
  });
  return { spots, share: spots.length / all.length };
}

export function coverageOf(image: DepthImage, pose: Transform, table: Table): Coverage {
  const { spots, share } = spotsInView(image, pose, table);
  const sights = spots.map(({ point }) => subtract(pose.position, point));
  return {
    inView: share,
    holes: spots.length > 0 ? shareOf(spots, ({ pixel }) => image.depth[pixel] === 0) : NaN,
    range: median(sights.map(norm)),
    elevation: median(sights.map((sight) => Math.asin(unit(sight)[2]))),
  };
}

/** It needs the area to be roughly right, and not the height. Gives nothing if no plane fills much of the area. */
export function seenTable(image: DepthImage, pose: Transform, table: Table): SeenTable | undefined {
  const { min, max } = table.area, ignored = new Uint8Array(image.depth.length);
  for (let pixel = 0; pixel < ignored.length; pixel++) {
    const [x, y] = apply(pose, pointAt(image, pixel));
    ignored[pixel] = Number(x < min[0] - MARGIN || x > max[0] + MARGIN || y < min[1] - MARGIN || y > max[1] + MARGIN);
  }
  const largest = fitTable(image, { ignored });
  if (!largest || largest.inliers < LEAST_SHARE.alone) return undefined;
  // The largest plane may be a tray or a board that lies on the table.
  const stated = { normal: unrotate(pose.rotation, UP), offset: pose.position[2] - table.height };
  const near = fitTable(image, { ignored, table: stated });
  const { normal, offset: clearance } = (near && isBeneath(near, largest) ? near : largest).plane;

  const up = rotate(pose.rotation, normal), [x0, y0, z0] = pose.position, { spots } = spotsInView(image, pose, table);
  const points = spots.length > 0 ? spots.map(({ point }) => point) : gridOver(table.area, GRID);
  const heights = points.map(([x, y]) => z0 - (clearance + up[0] * (x - x0) + up[1] * (y - y0)) / up[2]);
  const worstGap = Math.max(...heights.map((height) => Math.abs(height - table.height)));
  return { up, tilt: Math.acos(Math.min(up[2], 1)), height: median(heights), worstGap, clearance };
}

const isBeneath = ({ plane, inliers }: TableFit, { plane: other }: TableFit): boolean =>
  inliers >= LEAST_SHARE.beneath && plane.offset > other.offset && norm(cross(plane.normal, other.normal)) < PARALLEL;

/**
 * The correction that turns the camera where it stands until the table is level, and lifts it until the table is at
 * `height`. A plane tells nothing of the camera's heading, or of its place over the table, so those stay.
 */
export function levelling({ up, tilt, clearance }: SeenTable, { position }: Transform, height: number): Transform {
  const axis = cross(up, UP), turn = turnAbout(norm(axis) > 0 ? unit(axis) : UP, tilt);
  const lifted = translation([position[0], position[1], height + clearance]);
  return compose(compose(lifted, turn), invert(translation(position)));
}
