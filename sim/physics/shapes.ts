import { CATALOGUE_NAMES, lookUp } from "../../intents/catalogue.ts";
import { mayLieOnItsSide, type Vec3 } from "../../intents/geometry.ts";
import type { SceneObject } from "../../intents/scene.ts";
import { FLOOR, LEAST_HANDLE, mug, openBox, roundContainer } from "./containers.ts";
import { lengthwise, type Piece } from "./pieces.ts";
import { carton, drum, slab, type SolidKind, SOLIDS } from "./solids.ts";

/** An object that may be other than its label says. `shape` is one of the catalogue's names. */
export interface TrueObject extends SceneObject {
  readonly shape?: string;
}

export interface TrueShape {
  readonly pieces: readonly Piece[];
  /** In kilograms. */
  readonly mass: number;
  /** On the table and on other things, if that is not the usual. */
  readonly friction?: number | undefined;
  /** Seen from above, it is the ellipse within its box. */
  readonly round: boolean;
  /** Its top is a level face or rim. */
  readonly flat: boolean;
}

type Described = Pick<TrueObject, "form" | "round" | "size" | "label" | "shape">;

/** Of beech, in kg/m³: a 4 cm block weighs 50 g. */
const DENSITY = 780;
/** Anything larger is taken to be hollow. */
const MAX_MASS = 0.3;
/** A carton that is this many times as tall as it is wide has a gable. */
const GABLED = 1.8;

const weigh = (volume: number): number => Math.min(DENSITY * volume, MAX_MASS);
const volumeOf = ([x, y, z]: Vec3): number => x * y * z;

/** What an object really is, within the box that perception reports. Its label counts only where it states no shape. */
export function shapeOf(object: Described): TrueShape {
  const { form, shape } = object;
  if (shape !== undefined && !CATALOGUE_NAMES.includes(shape)) {
    throw new RangeError(`There is no shape ${JSON.stringify(shape)}. Valid shapes: ${CATALOGUE_NAMES.join(", ")}`);
  }
  return form === "container" ? containerShapeOf(object) : solidShapeOf(object);
}

function containerShapeOf({ round = false, size, label, shape }: Described): TrueShape {
  const [x, y, z] = size, mass = weigh(FLOOR * (x * y + 2 * z * (x + y)));
  const hasHandle = lookUp(shape ?? label)?.name === "cup" && Math.abs(x - y) >= LEAST_HANDLE;
  const pieces = hasHandle ? lengthwise(size, mug) : round ? roundContainer(size) : openBox(size);
  return { pieces, mass, round: round === true && !hasHandle, flat: true };
}

function solidShapeOf({ round = false, size, label, shape }: Described): TrueShape {
  const usual = lookUp(shape ?? label);
  const isGabled = usual?.noun === "carton" && size[2] >= GABLED * Math.max(size[0], size[1]);
  // A "ball bearing" is still a ball, but a "pen holder" has neither the form nor the weight of a pen.
  const listed = SOLIDS.get(usual?.name ?? ""), fits = usual?.isItself || listed?.grams === undefined;
  const named = isGabled ? carton : fits && listed || slab;
  const kind: SolidKind = round && shape === undefined && !named.round ? drum : named;
  const lying = !round && mayLieOnItsSide(size) && kind.lying;
  const mass = usual && kind.grams
    ? kind.grams / 1000 * volumeOf(size) / volumeOf(lookUp(usual.name)!.size)
    : weigh(volumeOf(size) * (kind === slab || isGabled ? 1 : 0.5));
  const outline = { round: !lying && kind.round === true, flat: !lying && kind.flat === true };
  return { pieces: (lying || kind.make)(size), mass, friction: kind.friction, ...outline };
}
