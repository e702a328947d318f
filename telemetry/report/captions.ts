import { type Area, areasOverlap, isInArea, planarDistance, type Point } from "../../intents/geometry.ts";

/** Words for a thing that covers an area of the page. */
export interface Caption {
  readonly words: string;
  readonly of: Area;
}

/** Of a letter, as a share of the font's size. */
const LETTER_WIDTH = 0.58;
const DIRECTIONS = 12;
/** From a thing to its caption, in lines of text. */
const GAPS = [0.1, 1, 2, 3.5, 5.5];
/** For lying over a caption or a thing, for crossing a leader line and for leaving the page. A gap of one line costs 1. */
const COST = { caption: 50, thing: 20, crossing: 5, offPage: 1000 };

export const middleOf = ({ min, max }: Area): Point => [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];

/** As a share of the smaller. */
function overlapOf(a: Area, b: Area): number {
  if (!areasOverlap(a, b)) return 0;
  const along = (axis: 0 | 1) => Math.min(a.max[axis], b.max[axis]) - Math.max(a.min[axis], b.min[axis]);
  const sizeOf = ({ min, max }: Area) => Math.max(1, (max[0] - min[0]) * (max[1] - min[1]));
  return along(0) * along(1) / Math.min(sizeOf(a), sizeOf(b));
}

/** Finds each caption in turn a place on the page that is near its thing and hides little. */
export function placeCaptions(
  captions: readonly Caption[],
  page: Area,
  fontSize: number,
  others: readonly Area[] = [],
): Area[] {
  const placed: Area[] = [], things = [...captions.map(({ of }) => of), ...others], leaders: Point[] = [];
  for (const { words, of } of captions) {
    const halfWidth = (words.length * LETTER_WIDTH + 0.4) * fontSize / 2, halfHeight = 0.55 * fontSize;
    const middle = middleOf(of);
    const places = GAPS.flatMap((gap) =>
      Array.from({ length: DIRECTIONS }, (_, i) => {
        const angle = 2 * Math.PI * i / DIRECTIONS, dx = Math.sin(angle), dy = Math.cos(angle);
        const away = gap * fontSize + Math.min(
          (of.max[0] - middle[0] + halfWidth) / Math.abs(dx),
          (of.max[1] - middle[1] + halfHeight) / Math.abs(dy),
        );
        const towards = (share: number): Point => [middle[0] + share * away * dx, middle[1] + share * away * dy];
        const [x, y] = towards(1), leader = [0.3, 0.5, 0.7, 0.9].map(towards);
        const area: Area = { min: [x - halfWidth, y - halfHeight], max: [x + halfWidth, y + halfHeight] };
        const covered = (areas: readonly Area[]) => areas.reduce((sum, it) => sum + overlapOf(area, it), 0);
        const crosses = leaders.some((point) => isInArea(area, point)) ||
          placed.some((it) => leader.some((point) => isInArea(it, point)));
        const cost = gap + 0.1 * planarDistance(middle, [x, y]) / fontSize +
          COST.caption * (covered(placed) && 1 + covered(placed)) +
          COST.thing * covered(things) + COST.crossing * Number(crosses) +
          (isInArea(page, area.min) && isInArea(page, area.max) ? 0 : COST.offPage);
        return { area, leader, cost };
      })
    );
    const best = places.reduce((best, place) => place.cost < best.cost ? place : best);
    placed.push(best.area);
    leaders.push(...best.leader);
  }
  return placed;
}

export function nearestIn({ min, max }: Area, [x, y]: Point): Point {
  return [Math.min(Math.max(x, min[0]), max[0]), Math.min(Math.max(y, min[1]), max[1])];
}

/** The end is kept, since that has the noun and the id. */
export function abridgedCaption(words: string, longest: number): string {
  const letters = [...words];
  return letters.length > longest ? `…${letters.slice(1 - longest).join("")}` : words;
}
