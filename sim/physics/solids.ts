import type { Vec3 } from "../../intents/geometry.ts";
import { bar, type CrossSection, lengthwise, type Outline, type Piece, rod, tapered, turned } from "./pieces.ts";

type Maker = (size: Vec3) => Piece[];

/** How one kind of solid is made, at any size. It touches every side of its box. */
export interface SolidKind {
  readonly make: Maker;
  /** How it is made when it lies on its side, if it can. */
  readonly lying?: Maker;
  /** Seen from above, it is the ellipse within its box. */
  readonly round?: boolean;
  /** Its top is a level face. */
  readonly flat?: boolean;
  /** At the catalogue's size. By default it weighs what wood does. */
  readonly grams?: number;
  /** On the table and on other things, if that is not the usual. */
  readonly friction?: number;
}

const ALL = [0, 1] as const;
/** The middle part of a side, of this share of it. */
const middle = (share: number) => [0.5 - share / 2, 0.5 + share / 2] as const;
/** Against wood or plastic. */
const STEEL = { density: 8 };
const FRICTION = { steel: 0.3, plastic: 0.4, rubber: 0.8 };

export const slab: SolidKind = { make: (size) => [bar(size, ALL, ALL, ALL)], flat: true };
const ellipsoid: SolidKind = { make: (size) => [{ kind: "ellipsoid", size }], round: true };
const lathe = (...outlines: Outline[]): SolidKind => ({
  make: (size) => outlines.map((outline) => turned(size, outline)),
  round: true,
});
const long = (make: Maker): SolidKind => ({ make: (size) => lengthwise(size, make) });

/** Cylinders end to end, each as a share of the girth and of the length. The axis is the side that is least like the height. */
const rollers = (...parts: (readonly [girth: number, from: number, to: number])[]): Maker => (size) =>
  lengthwise(size, ([x, y, z]) =>
    parts.map(([girth, from, to]) => {
      const across = Math.min(y, z), centre: Vec3 = [((from + to) / 2 - 0.5) * x, 0, (across - z) / 2];
      return { kind: "roller", centre, size: [(to - from) * x, girth * across, girth * across] };
    }), Math.abs(size[1] - size[2]) > Math.abs(size[0] - size[2]));

const roller = rollers([1, 0, 1]);
const vessel = (lying: Maker, ...outlines: Outline[]): SolidKind => ({ ...lathe(...outlines), lying, flat: true });
export const drum = vessel(roller, [[1, 0], [1, 1]]);

/** The gable-topped carton of milk or juice. */
export const carton: SolidKind = {
  make: (size) => [rod(size, [[0, ALL, [0, 0.85]], [0.5, ALL, ALL], [1, ALL, [0, 0.85]]], 4)],
  friction: FRICTION.plastic,
};

/** An arc that lies on its side. It is as thick as it is tall, and the rest of the box's width is its bow. */
const banana = long((size) => {
  const girth = Math.min(0.85, size[2] / size[1]);
  const sections = [[0, 0.3], [0.14, 0.85], [0.36, 1], [0.64, 1], [0.86, 0.85], [1, 0.3]].map(
    ([x = 0, share = 0]): CrossSection => {
      const bow = Math.min(1, (1 - (2 * x - 1) ** 2) / 0.92), from = bow * (1 - girth * share);
      return [x, [from, from + girth * share], [0, share]];
    },
  );
  return [sections.slice(0, 2), sections.slice(1, 3), sections.slice(2, 4), sections.slice(3, 5), sections.slice(4)]
    .map((pair) => rod(size, pair));
});

/** A handle that arches from the table up to the neck, and a head that dips to the table again. */
const cutlery = (...head: CrossSection[]): SolidKind => ({
  ...long((size) => {
    const neck: CrossSection = [0.66, middle(0.3), [0.7, 1]];
    return [rod(size, [[0, middle(0.6), [0, 0.3]], neck], 4), rod(size, [neck, ...head], 4)];
  }),
  friction: FRICTION.steel,
});

/** Two handles that spread from a joint, and jaws that taper to a point. */
const hinged = (joint: number, handle: number): SolidKind =>
  long((size) => {
    const pivot: CrossSection = [joint, middle(0.3), ALL];
    return [
      rod(size, [[0, [0, handle], ALL], pivot], 4),
      rod(size, [[0, [1 - handle, 1], ALL], pivot], 4),
      { ...rod(size, [pivot, [1, middle(0.08), [0, 0.5]]], 4), density: 3 },
    ];
  });

const stick = long((size) => [rod(size, [[0, ALL, ALL], [0.88, ALL, ALL], [1, middle(0.3), middle(0.3)]])]);
const oblong = long((size) => [
  rod(size, [[0, middle(0.4), middle(0.4)], [0.15, ALL, ALL], [0.85, ALL, ALL], [1, middle(0.4), middle(0.4)]]),
]);

/** By the catalogue's names. A long thing has its head or its point towards +x, or +y. */
export const SOLIDS: ReadonlyMap<string, SolidKind> = new Map(Object.entries<SolidKind>({
  block: slab,
  book: slab,
  die: slab,
  sponge: { ...slab, grams: 12, friction: FRICTION.rubber },
  eraser: slab,
  can: drum,
  puck: drum,
  jar: vessel(roller, [[1, 0], [1, 0.8], [0.85, 0.85], [0.85, 1]]),
  spool: vessel(roller, [[1, 0], [1, 0.15]], [[0.85, 0.15], [0.85, 0.85]], [[1, 0.85], [1, 1]]),
  bottle: vessel(rollers([1, 0, 0.75], [0.4, 0.75, 1]), [[1, 0], [1, 0.65], [0.4, 0.8]], [[0.4, 0.8], [0.4, 1]]),
  ball: ellipsoid,
  orange: ellipsoid,
  tomato: ellipsoid,
  egg: ellipsoid,
  lemon: ellipsoid,
  apple: lathe([[0.4, 0], [0.85, 0.15], [1, 0.35], [1, 0.6], [0.7, 0.8]], [[0.1, 0.8], [0, 1]]),
  pear: lathe([[0.45, 0], [1, 0.15], [1, 0.5], [0.4, 0.85], [0, 1]]),
  onion: lathe([[0.4, 0], [1, 0.25], [1, 0.55], [0, 1]]),
  cone: lathe([[1, 0], [0, 1]]),
  pyramid: { make: (size) => [tapered(size, [[0, 0]])] },
  wedge: { make: (size) => [tapered(size, [[-1, 1], [-1, -1]])] },
  prism: { make: (size) => [tapered(size, [[0, 1], [0, -1]])] },
  log: { make: roller },

  banana: { ...banana, grams: 120 },
  avocado: { ...ellipsoid, grams: 170 },
  kiwi: { ...ellipsoid, grams: 75 },
  potato: { ...oblong, grams: 170 },
  cucumber: { ...oblong, grams: 280 },
  carrot: { ...long((size) => [rod(size, [[0, ALL, ALL], [1, middle(0.3), [0, 0.3]]])]), grams: 70 },

  fork: { ...cutlery([0.78, ALL, [0, 0.3]], [1, middle(0.9), [0.3, 0.5]]), grams: 35 },
  spoon: { ...cutlery([0.85, ALL, [0, 0.6]], [1, middle(0.4), [0.4, 0.6]]), grams: 40 },
  spatula: { ...cutlery([0.72, ALL, [0, 0.12]], [1, ALL, [0, 0.08]]), grams: 55, friction: FRICTION.plastic },
  knife: {
    ...long((size) => [bar(size, [0, 0.5], [0.2, 1], ALL), { ...bar(size, [0.5, 1], ALL, middle(0.15)), density: 2 }]),
    grams: 50,
    friction: FRICTION.steel,
  },

  hammer: {
    ...long((size) => {
      const shaft = middle(Math.min(0.6, size[2] / size[1]));
      return [bar(size, [0, 0.9], shaft, [0, 0.9]), { ...bar(size, [0.9, 1], ALL, ALL), ...STEEL }];
    }),
    grams: 320,
  },
  screwdriver: {
    ...long((size) => [
      rod(size, [[0, ALL, ALL], [0.5, ALL, ALL]]),
      { ...bar(size, [0.5, 1], middle(0.2), middle(0.2)), ...STEEL },
    ]),
    grams: 90,
  },
  wrench: {
    ...long((size) => [
      bar(size, [0.12, 0.82], middle(0.45), [0, 0.7]),
      bar(size, [0, 0.12], middle(0.75), ALL),
      bar(size, [0.82, 1], ALL, ALL),
    ]),
    grams: 150,
    friction: FRICTION.steel,
  },
  pliers: { ...hinged(0.68, 0.22), grams: 180, friction: FRICTION.rubber },
  scissors: { ...hinged(0.45, 0.42), grams: 80, friction: FRICTION.plastic },
  flashlight: { make: roller, grams: 120, friction: FRICTION.plastic },
  battery: { ...drum, grams: 135, friction: FRICTION.plastic },
  tape: { ...drum, grams: 60 },
  candle: { ...drum, grams: 200, friction: FRICTION.plastic },
  marker: { ...stick, grams: 16, friction: FRICTION.plastic },
  pen: { ...stick, grams: 10, friction: FRICTION.plastic },
  stapler: {
    ...long((size) => [rod(size, [[0, ALL, [0, 0.6]], [1, ALL, ALL]], 4)]),
    grams: 170,
    friction: FRICTION.rubber,
  },
  remote: { ...slab, grams: 110, friction: FRICTION.plastic },
  phone: { ...slab, grams: 180, friction: FRICTION.plastic },
  soap: { ...slab, grams: 110, friction: FRICTION.plastic },
  toothpaste: {
    ...long((size) => [rod(size, [[0, ALL, [0, 0.1]], [0.85, middle(0.75), ALL], [1, middle(0.5), middle(0.7)]])]),
    grams: 120,
    friction: FRICTION.plastic,
  },

  shelf: {
    ...long((size) => [
      bar(size, ALL, ALL, [0.88, 1]),
      bar(size, [0, 0.05], ALL, [0, 0.88]),
      bar(size, [0.95, 1], ALL, [0, 0.88]),
    ]),
    flat: true,
    grams: 1100,
  },
}));
