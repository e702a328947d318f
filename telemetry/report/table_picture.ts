import { type Area, boundsOf, cornersOf, isOver, type Point, toBase, type Vec3 } from "../../intents/geometry.ts";
import { hullOf } from "../../intents/polygon.ts";
import { centreOf, type Piece, pointsOf, sidesOf } from "../../sim/physics/pieces.ts";
import { captionOf, paintOf, piecesOf } from "../appearance.ts";
import type { SceneMessage } from "../foxglove/messages.ts";
import { type Content, type Html, html } from "../pages/html.ts";
import { abridgedCaption, middleOf, nearestIn, placeCaptions } from "./captions.ts";

type Drawn = SceneMessage["objects"][number];
type Projection = (point: Vec3) => Point;

/** In millimetres on the page. It leaves room for the captions of things at the edge. */
const MARGIN = 50;
/** How many lines of text would fill the page's width, at the least. */
const LINES = 40;
const LONGEST_CAPTION = 32;

/** From the viewer. The table is seen from behind the arm's base, a little from its right and from above. */
const depthOf = ([x, y]: Point): number => 0.975 * x + 0.22 * y;

/** In millimetres on the page. */
export const project: Projection = ([x, y, z]) => [
  Math.round(1000 * (0.22 * x - 0.975 * y)),
  Math.round(-1000 * (0.7 * depthOf([x, y]) + 0.71 * z)),
];

interface Framing {
  /** Turns the table anticlockwise about the arm's base, in radians. */
  readonly turn?: number;
  /** Points that the picture must have room for. */
  readonly room?: readonly Vec3[];
}

export function turned(point: Vec3, turn: number): Vec3 {
  const [x, y] = toBase({ position: [0, 0, 0], yaw: turn }, point);
  return [x, y, point[2]];
}

export const turnedObject = (object: Drawn, turn: number): Drawn => ({
  ...object,
  position: [...turned(boxOf(object).pose.position, turn)],
  yaw: object.yaw + turn,
});

/**
 * A drawing of one scene. All that are given the same `frame` of scenes have one scale. What is `stressed` has a heavy
 * edge. `ghosts` are dashed: where objects are to go, or were predicted to be.
 */
export function drawScene(
  scene: SceneMessage,
  frame: SceneMessage[],
  stressed: string[] = [],
  ghosts: Drawn[] = [],
  { turn = 0, room = [] }: Framing = {},
) {
  const allTurned = (objects: readonly Drawn[]) => objects.map((object) => turnedObject(object, turn));
  const slab = tableCorners(scene, areaUnderAll(frame), turn), objects = allTurned(scene.objects);
  const corners = frame.flatMap(({ objects }) => allTurned(objects).flatMap(cornersOnPage));
  const page = boundsOf([...slab, ...room.map((point) => project(turned(point, turn))), ...corners], MARGIN);
  const { min, max } = page;
  const shapes: Content = [
    polygon(slab, "table"),
    polygon(tableCorners(scene, usableAreaOf(scene), turn), "area"),
    farthestFirst(objects).map((object) => drawObject(object, stressed.includes(object.id) ? "stressed" : "")),
    allTurned(ghosts).map((object) => drawObject(object, "ghost")),
    drawCaptions(objects, stressed, page),
  ];
  const viewBox = [min[0], min[1], max[0] - min[0], max[1] - min[1]].join(" ");
  return html`<svg class="scene" role="img" aria-label="the table" viewBox="${viewBox}">${shapes}</svg>`;
}

function usableAreaOf({ table: { min: [near = 0, right = 0], max: [far = 0, left = 0] } }: SceneMessage): Area {
  return { min: [near, right], max: [far, left] };
}

/** Things may stand beyond the area that the agent uses, and should not seem to float. */
function areaUnderAll(scenes: readonly SceneMessage[]): Area {
  const limits = scenes.map(usableAreaOf).flatMap(({ min, max }) => [min, max]);
  return boundsOf([...limits, ...scenes.flatMap(({ objects }) => objects.map(boxOf).flatMap(cornersOf))], 0.015);
}

function tableCorners({ table: { height } }: SceneMessage, { min, max }: Area, turn: number): Point[] {
  const corners: Point[] = [min, [min[0], max[1]], max, [max[0], min[1]]];
  return corners.map(([x, y]) => project(turned([x, y, height], turn)));
}

/** Zones first, then whole piles from far to near, each from the bottom up. */
function farthestFirst(objects: readonly Drawn[]): Drawn[] {
  const bottomOf = ({ position: [, , z = 0], size: [, , height = 0] }: Drawn) => z - height / 2;
  const depths = new Map<string, number>(), levels = new Map<string, number>();
  const upwards = objects.toSorted((a, b) => bottomOf(a) - bottomOf(b));
  for (const { id, form, supports, position: [x = 0, y = 0] } of upwards) {
    const beneath = supports.flatMap((support) => depths.get(support) ?? []);
    levels.set(id, Math.max(0, ...supports.map((support) => 1 + (levels.get(support) ?? 0))));
    depths.set(id, form === "zone" ? Number.MAX_VALUE : beneath.length > 0 ? Math.min(...beneath) : depthOf([x, y]));
  }
  return upwards.toSorted((a, b) =>
    depths.get(b.id)! - depths.get(a.id)! || levels.get(a.id)! - levels.get(b.id)! ||
    depthOf(boxOf(b).pose.position) - depthOf(boxOf(a).pose.position)
  );
}

function boxOf({ position: [x = 0, y = 0, z = 0], yaw, size: [length = 0, width = 0, height = 0] }: Drawn) {
  return { pose: { position: [x, y, z], yaw }, size: [length, width, height] } as const;
}

function cornersOnPage(object: Drawn): Point[] {
  const box = boxOf(object), heights = [-0.5, 0.5].map((side) => box.pose.position[2] + side * box.size[2]);
  return cornersOf(box).flatMap(([x, y]) => heights.map((z) => project([x, y, z])));
}

/** An object's pieces, farthest first, and what takes a point of them onto the page. */
function viewOf(object: Drawn) {
  const { pose, size } = boxOf(object), pieces = piecesOf({ ...object, size });
  const toPage: Projection = (point) => {
    const [x, y] = toBase(pose, point);
    return project([x, y, pose.position[2] + point[2]]);
  };
  const remoteness = (piece: Piece) => depthOf(toBase(pose, centreOf(piece))) - 2 * centreOf(piece)[2];
  return { floor: pieces[0]!, pieces: pieces.toSorted((a, b) => remoteness(b) - remoteness(a)), toPage, size };
}

export function drawObject(object: Drawn, mark: "stressed" | "ghost" | ""): Html {
  const { form, label, sighting } = object, view = viewOf(object);
  const faces = form === "container" ? drawContainer(view) : view.pieces.map((piece) => drawPiece(piece, view.toPage));
  const kinds = [form, sighting, mark].join(" ");
  return html`<g class="${kinds}" color="${paintOf(object)}"><title>${label}</title>${faces}</g>`;
}

/** Its outline, and its top: a level face if it has one, and otherwise a highlight. */
function drawPiece(piece: Piece, toPage: Projection): Content {
  const points = pointsOf(piece), top = Math.max(...points.map(([, , z]) => z)), outline = hullOf(points.map(toPage));
  const face = hullOf(points.filter(([, , z]) => z > top - 1e-6).map(toPage));
  if (face.length > 2 && piece.kind !== "ellipsoid") {
    return [polygon(outline, "side"), polygon(face, piece.kind === "box" ? "" : "lit")];
  }
  const upper = points.filter(([, , z]) => z >= top - (piece.kind === "ellipsoid" ? 0.15 : 0.3) * sidesOf(piece)[2]);
  return [polygon(outline, "side"), polygon(hullOf(upper.map(toPage)), "lit")];
}

/** Its walls are drawn as one, and clear, so that the contents show. What lies beyond its floor is a handle. */
function drawContainer({ floor, pieces, toPage, size }: ReturnType<typeof viewOf>): Content {
  const ringAt = (z: number) => hullOf(pointsOf(floor).map(([x, y]) => toPage([x, y, z])));
  const [bottom, rim] = [ringAt(-size[2] / 2), ringAt(size[2] / 2)];
  const body = { pose: { position: centreOf(floor), yaw: 0 }, size: sidesOf(floor) };
  const handle = pieces.filter((piece) => !isOver(body, centreOf(piece)));
  const lowOnPage = (piece: Piece) => toPage([centreOf(piece)[0], centreOf(piece)[1], 0])[1];
  const drawn = handle.map((piece) => drawPiece(piece, toPage));
  const isBehind = handle.every((piece) => lowOnPage(piece) < lowOnPage(floor));
  return [
    isBehind && drawn,
    polygon(bottom, "floor"),
    polygon(hullOf([...bottom, ...rim]), "wall"),
    polygon(rim, "rim"),
    !isBehind && drawn,
  ];
}

/** Each caption has a line to its object. The stressed ones choose their places first. */
function drawCaptions(objects: readonly Drawn[], stressed: readonly string[], page: Area): Html {
  const isStressed = ({ id }: Drawn) => stressed.includes(id);
  const ordered = objects.toSorted((a, b) => Number(isStressed(b)) - Number(isStressed(a)));
  const captions = ordered.map((object) => {
    const { pieces, toPage } = viewOf(object), words = abridgedCaption(captionOf(object, objects), LONGEST_CAPTION);
    return { words, of: boundsOf(pieces.flatMap(pointsOf).map(toPage)) };
  });
  const fontSize = Math.round((page.max[0] - page.min[0]) / Math.max(LINES, 9 * Math.sqrt(objects.length)));
  const drawn = placeCaptions(captions, page, fontSize).map((place, i) => {
    const { words, of } = captions[i]!, object = ordered[i]!, [x, y] = middleOf(place).map(Math.round);
    const start = nearestIn(place, middleOf(of));
    const end = nearestIn(shrunk(of, object.form === "solid" ? 0.2 : 0.7), start);
    const line = [start, end].map((point) => point.map(Math.round)).join(" ");
    return html`
      <polyline points="${line}" />
      <text class="${isStressed(object) ? "stressed" : ""}" x="${x}" y="${y}">${words}</text>
    `;
  });
  return html`<g font-size="${fontSize}">${drawn}</g>`;
}

function shrunk(area: Area, share: number): Area {
  const [x, y] = middleOf(area), inward = ([a, b]: Point): Point => [x + share * (a - x), y + share * (b - y)];
  return { min: inward(area.min), max: inward(area.max) };
}

const polygon = (points: readonly Point[], kind = ""): Html =>
  html`<polygon class="${kind}" points="${points.join(" ")}" />`;
