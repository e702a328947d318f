/** Each measurement may err in a new way, and takes time. So what has not changed between two looks is not measured again. */
import type { Transform } from "../../../arm/kinematics/transform.ts";
import { distance } from "../../../intents/geometry.ts";
import { haveLikeSizes } from "../../boxes.ts";
import type { Cloud } from "../cloud/cloud.ts";
import type { Segmented } from "../objects.ts";
import type { Verdict } from "./verification.ts";

export interface Look {
  /** As it was stated, before the table levelled it. */
  readonly camera: Transform;
  readonly cloud: Cloud;
  readonly objects: readonly Segmented[];
}

/** A camera is where it was if its position, in metres, and each of its axes are within this. */
const SAME_VIEW = 0.0005;
/** A pixel has another colour if its channels differ by this much in all. */
const RECOLOURED = 24;
/** An object is disturbed if the view has opened up at so many of its pixels, and that share of them. */
const DISTURBED = { least: 10, share: 0.025 };
/** What comes into view this near to an object, in metres, may be a part of it. */
const BESIDE = 0.015;

/** The objects that are as the `last` look had them, with those of their pixels that nothing has covered. */
export function undisturbed(
  last: Look,
  now: Omit<Look, "objects">,
  verdicts: readonly Verdict[],
  tolerance: number,
): Segmented[] {
  const { cloud } = now, { width, image } = cloud, before = last.cloud.image;
  const [from, to] = [last.camera, now.camera].map(({ position, rotation }) => [position, ...rotation]);
  if (before.depth.length !== image.depth.length || from!.some((it, k) => distance(it, to![k]!) > SAME_VIEW)) return [];

  const recession = (pixel: number) =>
    image.depth[pixel] && before.depth[pixel] ? image.depth[pixel]! - before.depth[pixel]! : 0;
  const isRecoloured = (pixel: number) => {
    let sum = 0;
    for (let i = 3 * pixel; i < 3 * pixel + 3; i++) sum += Math.abs(image.colour[i]! - before.colour[i]!);
    return sum > RECOLOURED;
  };
  // Depth flickers along every edge, and colour changes with the light.
  const hasShifted = (pixel: number, sign: number) =>
    sign * recession(pixel) > tolerance &&
    (isRecoloured(pixel) || [2, -2, 2 * width, -2 * width].every((step) => sign * recession(pixel + step) > tolerance));

  return last.objects.flatMap((was) => {
    const known = verdicts.find(({ object }) =>
      distance(was.pose.position, object.pose.position) < tolerance && haveLikeSizes(was, object)
    );
    // An object that is new in the last image has no verdict yet: it is believed only once the observation ends.
    if (known ? known.state !== "seen" : was.id !== undefined) return [];
    const object = known?.object ?? was;
    const gapTo = cloud.gapTo(object), gapBefore = last.cloud.gapToSurface(object);
    const toSurface = cloud.gapToSurface(object), filled: number[] = [];
    let opened = 0;
    cloud.forEachIn(cloud.windowOf(object, BESIDE), (pixel) => {
      if (before.depth[pixel] === 0 && toSurface(pixel) < BESIDE) filled.push(pixel);
      if (!hasShifted(pixel, 1)) return;
      const isUncovered = object.form === "solid" && gapTo(pixel) < BESIDE &&
        cloud.zOf(pixel) > object.pose.position[2];
      if (isUncovered || gapBefore(pixel) < tolerance) opened++;
    });
    if (opened > Math.max(DISTURBED.least, DISTURBED.share * was.pixels.length)) return [];
    const pixels = was.pixels.filter((pixel) => before.depth[pixel] !== 0).concat(filled).filter((pixel) =>
      !isRecoloured(pixel) && !hasShifted(pixel, -1)
    );
    return known || pixels.length > was.pixels.length / 2 ? { ...object, pixels } : [];
  });
}
