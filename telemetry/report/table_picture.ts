import { cornersOf, type Point, toBase } from "../../intents/geometry.ts";
import type { SceneMessage } from "../foxglove/messages.ts";
import { paintOf } from "../markers/table.ts";
import { type Content, type Html, html } from "../pages/html.ts";

type Drawn = SceneMessage["objects"][number];

/** Past this many objects, names would hide the table. */
const MAX_NAMED = 12;
const ROUND_CORNERS = 16;

/** In millimetres on the page. The table is seen from behind the arm's base, a little from its right and above. */
function project([x, y]: Point, z: number): Point {
  return [Math.round(1000 * (0.22 * x - y)), Math.round(-1000 * (0.42 * x + z))];
}

/**
 * A drawing of one scene. All that are given the same `frame` of scenes have one scale. What is `stressed` has a heavy
 * edge, and is named even on a crowded table. `ghosts` are dashed: where objects are to go, or were predicted to be.
 */
export function drawScene(scene: SceneMessage, frame: SceneMessage[], stressed: string[] = [], ghosts: Drawn[] = []) {
  const objects = farthestFirst(scene.objects);
  const named = objects.filter(({ id }) => objects.length <= MAX_NAMED || stressed.includes(id));
  const shapes: Content = [
    polygon(tableCorners(scene), "table"),
    objects.map((object) => drawObject(object, stressed.includes(object.id) ? "stressed" : "")),
    ghosts.map((object) => drawObject(object, "ghost")),
    named.map(drawName),
  ];
  return html`<svg class="scene" role="img" aria-label="the table" viewBox="${viewBoxOf(frame)}">${shapes}</svg>`;
}

function tableCorners({ table: { height, min: [near = 0, right = 0], max: [far = 0, left = 0] } }: SceneMessage) {
  const corners: Point[] = [[near, left], [far, left], [far, right], [near, right]];
  return corners.map((corner) => project(corner, height));
}

function viewBoxOf(scenes: readonly SceneMessage[]): string {
  const points = scenes.flatMap((scene) => [tableCorners(scene), ...scene.objects.flatMap(ringsOf)].flat());
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)], margin = 24;
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top].join(" ");
}

/** Zones first, then whole piles from far to near, each from the bottom up. */
function farthestFirst(objects: readonly Drawn[]): Drawn[] {
  const bottomOf = ({ position: [, , z = 0], size: [, , height = 0] }: Drawn) => z - height / 2;
  const depths = new Map<string, number>();
  const upwards = objects.toSorted((a, b) => bottomOf(a) - bottomOf(b));
  for (const { id, form, supports, position: [x = 0, y = 0] } of upwards) {
    const beneath = supports.flatMap((support) => depths.get(support) ?? []);
    depths.set(id, form === "zone" ? Number.MAX_VALUE : beneath.length > 0 ? Math.min(...beneath) : x + 0.22 * y);
  }
  return upwards.toSorted((a, b) => depths.get(b.id)! - depths.get(a.id)!);
}

/** The corners of an object's bottom and of its top, on the page, anticlockwise as seen from above. */
function ringsOf({ position, yaw, size, round }: Drawn): [Point[], Point[]] {
  const [x = 0, y = 0, z = 0] = position, [length = 0, width = 0, height = 0] = size;
  const pose = { position: [x, y, z], yaw } as const;
  const angles = Array.from({ length: ROUND_CORNERS }, (_, i) => 2 * Math.PI * i / ROUND_CORNERS);
  const footprint = round
    ? angles.map((angle) => toBase(pose, [Math.cos(angle) * length / 2, Math.sin(angle) * width / 2]))
    : cornersOf({ pose, size: [length, width, height] });
  const ringAt = (z: number) => footprint.map((corner) => project(corner, z));
  return [ringAt(z - height / 2), ringAt(z + height / 2)];
}

function drawObject(object: Drawn, mark: "stressed" | "ghost" | ""): Html {
  const [bottom, top] = ringsOf(object), { form, label, sighting } = object;
  const sides = bottom.flatMap((from, i) => {
    const next = (i + 1) % bottom.length, to = bottom[next]!, facesUs = to[0] > from[0];
    return facesUs || form === "container" ? [polygon([from, to, top[next]!, top[i]!], "side")] : [];
  });
  const faces = form === "container" ? [polygon(bottom), sides] : [form === "solid" && sides, polygon(top)];
  const kinds = [form, sighting, mark].join(" ");
  return html`<g class="${kinds}" color="${paintOf(object)}"><title>${label}</title>${faces}</g>`;
}

function drawName(object: Drawn): Html {
  const corners = ringsOf(object).flat(), ys = corners.map(([, y]) => y);
  const x = Math.max(...corners.map(([x]) => x)) + 6, y = (Math.min(...ys) + Math.max(...ys)) / 2 + 8;
  return html`<text x="${x}" y="${y}">${object.id}</text>`;
}

const polygon = (points: readonly Point[], kind = ""): Html =>
  html`<polygon class="${kind}" points="${points.join(" ")}" />`;
