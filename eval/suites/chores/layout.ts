import { bottomOf, type Box, cornersOf, footprintsMeet, isOver, pointAround } from "../../../intents/geometry.ts";
import { type Point, radiusOf, toBase, topOf, type Vec3 } from "../../../intents/geometry.ts";
import { between, choose, type Rng } from "../../../intents/random.ts";
import { type Id, type Table, WALL } from "../../../intents/scene.ts";
import type { SizedKind } from "./things.ts";

/** A thing as it is set out. */
export interface PlacedThing extends SizedKind, Box {
  readonly id: Id;
  readonly round?: boolean;
  /** What it is in or on. */
  readonly host?: PlacedThing | undefined;
}

/** A part of the table in which nothing may reach higher than `ceiling`. */
interface Clearance extends Box {
  readonly ceiling: number;
}

/** The ring about the base in which all three arms can point down, from the table up to 0.3 m above it. */
const REACH = { near: 0.36, far: 0.68, angle: 1.75 };
/** Nothing stands nearer to the base than this. */
const BASE_RADIUS = 0.26;

/** The worst of the three grippers in each measure, with some room to spare. In metres. */
const FINGER = { breadth: 0.04, thickness: 0.035, length: 0.045 };
const HAND = { breadth: 0.1, span: 0.235, height: 0.09 };
const WRIST_RADIUS = 0.16;

/** Between things that touch, and between all others. */
const TOUCHING = 0.002, APART = 0.012;
const TRIES = 200;

export class NoRoom extends Error {}

export const patch = ([x, y]: Point, length: number, width: number, yaw = 0): Box => ({
  pose: { position: [x, y, 0], yaw },
  size: [length, width, 0],
});

export const disc = (centre: Point, radius: number): Box => ({ ...patch(centre, 2 * radius, 2 * radius), round: true });

const squared = (box: Box): Box => ({ ...box, round: false });

/** The room that a gripper needs to come straight down on a thing: across its width, or on its rim. */
function roomToGrasp(thing: PlacedThing): Clearance[] {
  const { pose, size: [, width] } = thing, onRim = thing.form === "container";
  const centre = toBase(pose, [0, onRim ? width / 2 : 0]), floor = bottomOf(thing);
  const palm = Math.max(topOf(thing), floor + FINGER.length);
  return [
    { ...patch(centre, FINGER.breadth, (onRim ? 0.02 : width) + 2 * FINGER.thickness, pose.yaw), ceiling: floor },
    { ...patch(centre, HAND.breadth, HAND.span, pose.yaw), ceiling: palm - 0.005 },
    { ...disc(centre, WRIST_RADIUS), ceiling: palm + HAND.height },
  ];
}

const isWithin = (host: PlacedThing, box: Box, inset: number): boolean =>
  cornersOf(box).every((corner) => isOver(host, corner, inset));

function intrudes(thing: PlacedThing, room: Clearance): boolean {
  return topOf(thing) > room.ceiling + 1e-6 && footprintsMeet(squared(thing), room);
}

/** How a thing is to be set out. */
export interface Wish {
  /** A gripper must be able to take it, once all that is set out after it has gone. */
  readonly graspable?: boolean;
  readonly host?: PlacedThing | undefined;
  /** It should stand against one of these, if there is room. */
  readonly touching?: readonly PlacedThing[];
}

/** A table that is being set out. It throws {@linkcode NoRoom} when chance has left none. */
export class ChoreTable {
  readonly things: PlacedThing[] = [];
  readonly #reserved: Clearance[] = [];

  constructor(readonly table: Table, readonly rng: Rng, private readonly ring = REACH) {}

  /** Keeps what is set out from now on, if it is taller than `height`, off a part of the table. */
  reserve(box: Box, height = 0): void {
    this.#reserved.push({ ...box, ceiling: this.table.height + height });
  }

  /** Sets a thing out where it is told to, unchecked. */
  put(kind: SizedKind, point: Point, yaw: number, host?: PlacedThing): PlacedThing {
    return this.#keep(this.#at(kind, point, yaw, host));
  }

  /** Sets out a destination on one side of the table, with room around it for the hand. */
  destination(kind: SizedKind): PlacedThing {
    const angle = choose(this.rng, [-1, 1])! * between(this.rng, 0.9, 1.3);
    const centre = pointAround([0, 0], between(this.rng, 0.49, 0.52), angle);
    const thing = this.put(kind, centre, angle + Math.PI / 2 + between(this.rng, -0.15, 0.15));
    const around = (margin: number) =>
      patch(centre, kind.size[0] + 2 * margin, kind.size[1] + 2 * margin, thing.pose.yaw);
    this.reserve(around(0.03));
    this.reserve(around(0.1), Math.max(kind.size[2], FINGER.length));
    return thing;
  }

  /** Sets a thing out by chance. */
  scatter(kind: SizedKind, { graspable = false, host, touching = [] }: Wish = {}): PlacedThing {
    for (let tries = 0; tries < TRIES; tries++) {
      const neighbour = tries < TRIES / 4 ? choose(this.rng, touching) : undefined;
      const thing = neighbour ? this.#against(kind, neighbour) : this.#anywhere(kind, host);
      if (this.#fits(thing, neighbour) && (!graspable || this.#canGrasp(thing))) return this.#keep(thing);
    }
    throw new NoRoom();
  }

  #keep(thing: PlacedThing): PlacedThing {
    this.things.push(thing);
    return thing;
  }

  #at(kind: SizedKind, [x, y]: Point, yaw: number, host?: PlacedThing): PlacedThing {
    const floor = !host ? this.table.height : host.form === "container" ? bottomOf(host) + WALL : topOf(host);
    const count = this.things.filter(({ label }) => label === kind.label).length;
    const position: Vec3 = [x, y, floor + kind.size[2] / 2];
    return { ...kind, id: `${kind.label.replaceAll(" ", "_")}_${count + 1}`, pose: { position, yaw }, host };
  }

  #anywhere(kind: SizedKind, host: PlacedThing | undefined): PlacedThing {
    const either = (most: number) => between(this.rng, -most, most);
    const point = host ? toBase(host.pose, [either(host.size[0] / 2), either(host.size[1] / 2)]) : pointAround(
      [0, 0],
      Math.sqrt(between(this.rng, this.ring.near ** 2, this.ring.far ** 2)),
      either(this.ring.angle),
    );
    return this.#at(kind, point, either(Math.PI), host);
  }

  #against(kind: SizedKind, { pose, size }: PlacedThing): PlacedThing {
    const axis = choose(this.rng, [0, 1] as const)!, side = choose(this.rng, [-1, 1])!;
    const away = side * ((size[axis] + kind.size[axis]) / 2 + TOUCHING);
    return this.#at(kind, toBase(pose, axis === 0 ? [away, 0] : [0, away]), pose.yaw);
  }

  #fits(thing: PlacedThing, neighbour: PlacedThing | undefined): boolean {
    const { host, pose: { position: [x, y] } } = thing, radius = Math.hypot(x, y);
    const isClear = this.things.every((other) =>
      other === host || other === neighbour || !footprintsMeet(squared(thing), squared(other), APART)
    );
    if (!isClear || radius < this.ring.near || radius > this.ring.far || Math.abs(Math.atan2(y, x)) > this.ring.angle) {
      return false;
    }
    if (host) return isWithin(host, thing, 2 * WALL);
    return radius - radiusOf(thing) > BASE_RADIUS && !this.#reserved.some((room) => intrudes(thing, room));
  }

  #canGrasp(thing: PlacedThing): boolean {
    return roomToGrasp(thing).every((room) =>
      this.things.every((other) => !intrudes(other, room) || (other === thing.host && isWithin(other, room, WALL)))
    );
  }
}
