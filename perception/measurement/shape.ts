/** What one object's pixels tell of its shape. */
import { Matrix, solve } from "ml-matrix";
import { isOver, planarDistance, type Point, toBase, toLocal, type Vec3 } from "../../intents/geometry.ts";
import { median, percentile, shareOf, thinned } from "../segmentation/statistics.ts";
import { behindOthers, mirrored } from "./hidden_side.ts";
import { boxOf, type Footprint, Outline } from "./outline.ts";
import { roundRimOf, withHandle } from "./rim.ts";
import { edgeOfTop, waistOf } from "./silhouette.ts";
import { isOnBorder, type LabelledCloud, smoothedPoint, withoutStrays } from "./surface_points.ts";

/** An object from above, and how high it reaches. What it stands on is not known yet. */
export interface Shape {
  readonly footprint: Footprint;
  readonly top: number;
  /** Of the lowest point that is seen. */
  readonly lowest: number;
  readonly isHollow: boolean;
  /** Its top is flat and as wide as the rest, or is not, or only the upper edge of its sides is seen. */
  readonly crown: "flat" | "other" | "hidden";
  readonly pixels: readonly number[];
  /** Some of their points. */
  readonly points: readonly Vec3[];
}

const MOST_POINTS = 700;
/** What is lower than this, and much longer, is outlined by its silhouette, which shows its thin parts. In metres. */
const LYING = 0.04;
/** A dome falls by this share of its width towards its edge. A ball does so by a quarter. */
const DOMED = 0.1;
/** A prism has this share of its points under its top. */
const WITHIN_TOP = 0.9;
/** In metres. */
const NARROWEST_CONTAINER = 0.05;
/** A rim must be seen in this share of the directions from its middle. */
const RIM = { sectors: 16, closed: 0.6 };
/** A ring whose hole is narrower than this share of it has no room for a finger beside a wall, and counts as solid. */
const LEAST_OPENING = 0.72;

/** `table` is the height of the table. */
export function shapeOf(view: LabelledCloud, pixels: readonly number[], table: number): Shape | undefined {
  const { cloud, noise } = view, sound = withoutStrays(view, pixels);
  if (sound.length < 10) return undefined;
  const pointsOf = (some: readonly number[]) => thinned(some, MOST_POINTS).map((pixel) => smoothedPoint(view, pixel));
  const surface = pointsOf(sound),
    heights = surface.map(([, , z]) => z),
    border = sound.filter((i) => isOnBorder(view, i));
  const highest = percentile(heights, 0.99), top = median(heights.filter((z) => z > highest - 3 * noise));
  const lowest = percentile(heights, 0.01);
  // At its foot, a segment takes in bumps of the table.
  const foot = table + Math.min(4 * noise, (top - table) / 2);
  const points = [...surface, ...pointsOf(border)].filter(([, , z]) => z > foot);

  const known = { top, lowest, pixels, points };
  // Seen from above, a thin wall is nothing but strays.
  const raw = thinned(pixels, 4 * MOST_POINTS).map((pixel) => cloud.zOf(pixel)),
    rawTop = percentile(raw, 0.995) - noise;
  const open = { ...known, top: rawTop > top + 2 * noise ? rawTop : top }, vessel = vesselOf(view, open, points);
  if (vessel) return { ...open, footprint: vessel, isHollow: true, crown: "other" };
  if (points.length < 10) return undefined;

  const upper = thinned(border.filter((pixel) => cloud.zOf(pixel) > (top + lowest) / 2), 200);
  const cut = behindOthers(view, upper), behind = cut.length > upper.length / 8 ? cut : [];
  const { outline, crown } = solidOutlineOf(view, known, table, behind.length > 0);
  return { ...known, footprint: new Outline([...outline, ...behind]).simplest(), isHollow: false, crown };
}

/** The points that bound a solid from above, with those that it hides from the camera. */
function solidOutlineOf(
  view: LabelledCloud,
  { top, lowest, pixels, points }: Extent & Pick<Shape, "points">,
  table: number,
  isCutOff: boolean,
): { outline: readonly Point[]; crown: Shape["crown"] } {
  const { cloud, noise } = view, level = top - 2.5 * noise, crown = points.filter(([, , z]) => z > level);
  const summit = new Outline(crown).rectangle(),
    shaft = boxOf(summit, lowest, top),
    seen = new Outline(points).rectangle();
  const completed = () => [...points, ...mirrored(view, points, summit.centre)], width = seen.size[1];
  const isLow = top - table < 6 * noise,
    waist = () => waistOf(view, pixels, top, Math.min(top - table, 1.1 * width) / 2);
  const face = edgeOfTop(view, pixels, isLow ? pixels : pixels.filter((pixel) => cloud.zOf(pixel) > level), top);
  // The sides of a prism add only noise to what its top tells.
  const liesUnder = (outline: readonly Point[]) => {
    const above = boxOf(new Outline(outline).rectangle(), lowest, top);
    return shareOf(points, (point) => isOver(above, point, -2 * noise)) > WITHIN_TOP;
  };
  const showsTop = summit.size[1] > 4 * noise && shareOf(crown, (it) => isOver(shaft, it, summit.size[1] / 5)) > 0.08;
  if (showsTop && face && liesUnder(face)) return { outline: face, crown: "flat" };
  if (isLow || (top - table < LYING && seen.size[0] > 2 * (top - table))) {
    return { outline: waist(), crown: isLow || isDomed(points, seen) || !liesUnder(crown) ? "other" : "flat" };
  }
  if (!showsTop) return { outline: points, crown: "hidden" };
  if (isDomed(points, seen)) {
    const isSquat = top - lowest < 0.95 * seen.size[0];
    return { outline: [...isSquat ? waist() : [], ...isSquat && !isCutOff ? [] : completed()], crown: "other" };
  }
  return liesUnder(crown) ? { outline: crown, crown: "flat" } : { outline: completed(), crown: "other" };
}

/** Whether its middle curves down to both sides of its long axis, by a quadric that is fitted there. */
function isDomed(points: readonly Vec3[], footprint: Footprint): boolean {
  const { pose, size: [length, width] } = boxOf(footprint, 0, 0);
  const middle = points.map((point) => {
    const [x, y] = toLocal(pose, point);
    return { u: 2 * x / length, v: 2 * y / width, z: point[2] };
  }).filter(({ u, v }) => Math.hypot(u, v) < 0.8);
  if (middle.length < 20) return false;
  const terms = new Matrix(middle.map(({ u, v }) => [u * u, v * v, u, v, 1]));
  const [along, across] = solve(terms, Matrix.columnVector(middle.map(({ z }) => z)), true).to1DArray() as [
    number,
    number,
  ];
  return -(length < 1.3 * width ? (along + across) / 2 : across) > DOMED * width;
}

type Extent = Pick<Shape, "top" | "lowest" | "pixels">;

/** Its footprint, if it is an open container. */
function vesselOf(view: LabelledCloud, extent: Extent, points: readonly Vec3[]): Footprint | undefined {
  const { cloud, noise } = view,
    { top, lowest, pixels } = extent,
    level = top - Math.max(2 * noise, (top - lowest) / 4);
  // A thin rim is mostly strays, which the circle's fit can bear.
  const rim = thinned(pixels.filter((pixel) => cloud.zOf(pixel) > level), MOST_POINTS).map((pixel) =>
    cloud.pointOf(pixel)
  );
  if (rim.length < 10) return undefined;
  const rectangle = new Outline([...points, ...rim]).rectangle(), tolerance = Math.max(0.004, 1.6 * noise);
  const walls = boxOf(rectangle, lowest, top), onWalls = shareOf(rim, (it) => !isOver(walls, it, 2.5 * tolerance));
  const round = roundRimOf(rim, { tolerance, toBeat: onWalls });
  const footprint = round ? withHandle(view, round, extent) : rectangle;
  return footprint.size[1] > NARROWEST_CONTAINER && hasHollow(view, extent, footprint, rim) ? footprint : undefined;
}

/** Whether a closed rim stands around a floor that is measurably lower. */
function hasHollow(
  { cloud, labels, noise }: LabelledCloud,
  { top, lowest, pixels }: Extent,
  { centre, yaw, size: [length, width], round }: Footprint,
  rim: readonly Vec3[],
): boolean {
  const [x, y] = toBase({ position: [centre[0], centre[1], 0], yaw }, [round ? (width - length) / 2 : 0, 0]);
  const body = {
    pose: { position: [x, y, (top + lowest) / 2], yaw },
    size: [round ? width : length, width, top - lowest],
  } as const;
  /** `out` goes from 0 in the middle to 1 on the outline. */
  const polar = (point: Vec3) => {
    const [along, across] = toLocal(body.pose, point), u = 2 * along / body.size[0], v = 2 * across / width;
    return { out: round ? Math.hypot(u, v) : Math.max(Math.abs(u), Math.abs(v)), angle: Math.atan2(v, u) };
  };
  const step = Math.max(0.005, 2.5 * noise), own = labels[pixels[0]!];
  const sectors = new Set(
    rim.map(polar).flatMap(({ out, angle }) =>
      out > LEAST_OPENING ? Math.floor((angle / Math.PI + 1) / 2 * RIM.sectors) : []
    ),
  );
  if (sectors.size < RIM.closed * RIM.sectors) return false;

  // A thin floor may be taken for the table.
  const candidates: number[] = [];
  cloud.forEachIn(
    cloud.windowOf(body),
    (pixel) => void ((labels[pixel] === own || labels[pixel] === 0) && candidates.push(pixel)),
  );
  const inside = thinned(candidates, 1500).map((pixel) => cloud.pointOf(pixel)).filter((it) =>
    polar(it).out < LEAST_OPENING
  );
  // The floor of a deep and narrow one is out of sight, but then its far wall is seen from within.
  const { position } = cloud.camera, range = planarDistance(position, [x, y]);
  const isFarWall = (point: Vec3) => point[2] < top - 2 * step && planarDistance(position, point) > range + width / 4;
  const showsFarWall = shareOf(thinned(pixels, 200), (pixel) => isFarWall(cloud.pointOf(pixel))) > 0.1;
  const isSunk = inside.length < 8 || shareOf(inside, ([, , z]) => z < top - step) > 0.8;
  return isSunk && (showsFarWall || inside.length > 150);
}
