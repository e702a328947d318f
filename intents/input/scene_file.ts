import { z } from "zod";
import { CATALOGUE_NAMES, lookUp } from "../catalogue.ts";
import { quoteAll } from "../errors.ts";
import {
  type Box,
  footprintsMeet,
  isOver,
  mayLieOnItsSide,
  type Point,
  pointInArea,
  radiusOf,
  type Vec3,
} from "../geometry.ts";
import { within } from "../goals/placement/hosts.ts";
import { inPlace } from "../option.ts";
import type { Reach } from "../ports.ts";
import { between, type Rng, seeded } from "../random.ts";
import {
  fitsOpening,
  type Id,
  mugBodiesOf,
  overlapping,
  restingPose,
  type Scene,
  type SceneObject,
  type Table,
} from "../scene.ts";
import { factsSchema } from "./fields.ts";
import { LIMITS } from "./limits.ts";
import { parse, type Path, type Source } from "./parse.ts";

const text = z.string().trim().min(1).max(LIMITS.labelCharacters).normalize();

/** An id. YAML reads `id: 1` as a number, and people mean the text. */
export const idSchema = z.union([text, z.int().transform(String)]);

const length = z.number().min(0.001).max(1, "a size is in metres, and at most 1");

/** What a person may state of an object, in a scene file or in a profile. */
export const formSchema = z.strictObject({
  form: z.enum(["solid", "container", "zone"]).optional().describe("A container is open at the top; a zone is a mark."),
  round: z.boolean().optional().describe("Seen from above it is round or oval, and not rectangular."),
  fixed: z.boolean().optional().describe("It is furniture, and is never moved."),
  facts: factsSchema.optional().describe("What holds of it at the start, such as [closed, full]."),
});

const entrySchema = z.strictObject({
  id: idSchema.optional().describe("By default the label, with underscores for spaces."),
  label: text,
  at: z.tuple([z.number(), z.number()], "expected [x, y] in metres").optional().describe("The centre, in metres."),
  yaw: z.number().optional().describe("The turn about the vertical, in radians."),
  size: z.tuple([length, length, length], "expected [x, y, z] in metres").optional(),
  rests_on: idSchema.optional().describe("The object that it is on, or in."),
  ...formSchema.shape,
  shape: z.enum(CATALOGUE_NAMES).optional().describe("What it really is, whatever its label says."),
});

export const sceneFileSchema = z.strictObject({
  objects: z.array(entrySchema).min(1).max(LIMITS.objects, `more than the limit of ${LIMITS.objects} objects`),
  real_sizes: z.boolean().optional().describe("Objects without a size have their real one, and not that of a model."),
  goal: z.unknown().optional(),
  devices: z.unknown().optional(),
});

type Entry = Omit<z.infer<typeof entrySchema>, "size"> & { readonly id: Id; readonly size?: Vec3 | undefined };

/** Where a scene is set out. */
export interface SceneSetting {
  readonly table: Table;
  readonly reach: Pick<Reach, "covers" | "screen">;
  /** Decides the places and turns that the file leaves open. */
  readonly seed: number;
}

/** Gaps to try between objects without a place, in metres: room for the hand, for fingers, or to stand at all. */
const GAPS = [0.06, 0.035, 0.015, 0.002];
const TRIES_PER_GAP = 300;
/** How often a table is set out anew, times the square of the number of its objects. */
const RESTARTS = 2000;

/** Reach is judged no higher than this above the table, in metres. */
const GRASP_HEIGHT = 0.02;

/** Reads the objects of a scene file and sets them out. The file's goal, which another may replace, is for `parseGoal`. */
export function readScene(source: Source, setting: SceneSetting): Scene {
  const { objects, real_sizes } = parse(sceneFileSchema, source);
  const entries = withIds(objects, source).map((entry) => {
    const usual = lookUp(entry.shape ?? entry.label);
    return { ...entry, size: entry.size ?? (real_sizes ? usual?.realSize : usual?.size) };
  });
  const rng = seeded(setting.seed, "scene");
  // The first objects may by chance leave no room for the last. Many small ones fit or not whatever their order.
  for (let tries = Math.floor(RESTARTS / entries.length ** 2);; tries--) {
    try {
      return setOutAll(entries, source, { ...setting, rng });
    } catch (error) {
      if (!(error instanceof NoRoom)) throw error;
      if (tries <= 0) throw error.cause;
    }
  }
}

class NoRoom extends Error {}

function setOutAll(entries: readonly Entry[], source: Source, setting: SceneSetting & { readonly rng: Rng }): Scene {
  const placed = new Map<Id, SceneObject>();

  const setOut = (entry: Entry, above: readonly Id[]): SceneObject => {
    const done = placed.get(entry.id);
    if (done) return done;
    const refuse = (key: Path, message: string) => source.error(["objects", entries.indexOf(entry), ...key], message);
    if (above.includes(entry.id)) throw refuse(["rests_on"], `${quoteAll(above)} would rest on each other`);
    const under = entries.find(({ id }) => id === entry.rests_on);
    if (entry.rests_on !== undefined && !under) {
      const others = entries.filter((other) => other !== entry).map(({ id }) => id);
      throw refuse(["rests_on"], `unknown object ${quoteAll([entry.rests_on])}. Valid ids: ${quoteAll(others)}`);
    }
    const support = under && setOut(under, [...above, entry.id]);
    const scene = { table: setting.table, objects: [...placed.values()], time: 0 };
    const object = place(unplaced(entry, support, refuse), entry, support, { ...setting, scene, refuse });
    placed.set(entry.id, object);
    return object;
  };

  // Given places first, so that chance cannot take them; then the wide things, while there is room.
  const width = (entry: Entry) => entry.at ? Infinity : entry.size?.[0] ?? 0;
  for (const entry of entries.toSorted((a, b) => width(b) - width(a) || 0)) setOut(entry, []);
  return { table: setting.table, objects: entries.map(({ id }) => placed.get(id)!), time: 0 };
}

function withIds(entries: readonly z.infer<typeof entrySchema>[], source: Source): Entry[] {
  const given = entries.map(({ id }) => id);
  const taken = new Set(given);
  return entries.map((entry, index) => {
    if (entry.id !== undefined && given.indexOf(entry.id) < index) {
      throw source.error(["objects", index, "id"], `${quoteAll([entry.id])} is the id of an earlier object`);
    }
    const stem = entry.label.toLowerCase().replaceAll(/\s+/g, "_");
    let id = entry.id ?? stem;
    for (let n = 2; entry.id === undefined && taken.has(id); n++) id = `${stem}_${n}`;
    taken.add(id);
    return { ...entry, id };
  });
}

type Refuse = (key: Path, message: string) => Error;

function unplaced(entry: Entry, support: SceneObject | undefined, refuse: Refuse): SceneObject {
  const usual = lookUp(entry.shape ?? entry.label);
  const { id, label, shape, size, facts, form = usual?.form ?? "solid" } = entry;
  if (!size) {
    const names = CATALOGUE_NAMES.join(", ");
    throw refuse(["label"], `no size is known for ${quoteAll([label])}. Add a size, or name one of: ${names}`);
  }
  const isUsual = form === usual?.form;
  const isUpright = form !== "solid" || !mayLieOnItsSide(size);
  const round = form !== "zone" && (entry.round ?? (isUsual && isUpright && usual?.round));
  const isOnLoose = support !== undefined && support.form !== "zone" && !support.fixed;
  const fixed = entry.fixed ?? (!isOnLoose && lookUp(label)?.fixed);
  if (fixed && isOnLoose) {
    throw refuse(
      ["fixed"],
      `${quoteAll([id])} rests on ${quoteAll([support.id])}, which is not fixed. Fix both or neither`,
    );
  }
  const pose = { position: [0, 0, 0], yaw: 0 } as const;
  const stated = { id, label, form, size, ...round && { round }, ...fixed && { fixed }, ...shape && { shape } };
  return { ...stated, ...facts && { facts }, pose, supports: [], sighting: "seen", seenAt: 0 };
}

interface Placing extends SceneSetting {
  readonly scene: Scene;
  readonly rng: Rng;
  readonly refuse: Refuse;
}

function place(object: SceneObject, entry: Entry, support: SceneObject | undefined, placing: Placing): SceneObject {
  const { scene, rng, refuse } = placing;
  const supports = support && support.form !== "zone" ? [support] : [];
  const at = (point: Point, yaw: number): SceneObject => ({
    ...object,
    pose: restingPose(scene.table, object, { point, yaw: entry.yaw ?? yaw }, supports),
    supports: supports.map(({ id }) => id),
  });

  const point = entry.at ?? (support?.form === "solid" ? support.pose.position : undefined);
  if (point) {
    const candidate = at(point, support?.pose.yaw ?? 0);
    const fault = faultOf(candidate, support, placing);
    if (fault) throw refuse([entry.at ? "at" : "rests_on"], `${quoteAll([object.id])} ${fault}`);
    return candidate;
  }

  const anywhere = (isTight: boolean): SceneObject => {
    if (!support) {
      const yaw = object.form === "solid" ? between(rng, -Math.PI, Math.PI) : 0;
      const inset = isTight && yaw === 0 ? Math.max(object.size[0], object.size[1]) / 2 : radiusOf(object);
      return at(pointInArea(scene.table.area, inset, rng), yaw);
    }
    const { point, yaw = 0 } = within(support.id).propose(scene, object, rng, 0);
    const inward = rng(), [x, y] = support.pose.position;
    return at([point[0] + inward * (x - point[0]), point[1] + inward * (y - point[1])], yaw);
  };
  const neighbours = scene.objects.filter((other) => support ? other.supports.includes(support.id) : true);
  for (const gap of GAPS) {
    for (let tries = 0; tries < TRIES_PER_GAP; tries++) {
      const candidate = anywhere(gap === GAPS.at(-1));
      // Whole boxes are kept apart, so that the table is also clear to an agent that is not told what is round.
      const box = { ...candidate, round: false };
      const crowded = neighbours.some((other) => footprintsMeet(box, { ...other, round: false }, gap));
      if (crowded || faultOf(candidate, support, placing)) continue;
      if (support?.form === "container" && !fitsOpening(support, candidate)) continue;
      if (!support || gap === GAPS.at(-1) || canAllBePicked([...neighbours, candidate], placing)) return candidate;
    }
  }
  // A close fit leaves only the middle, which chance does not find.
  const middle = support && at(bodyOf(support).pose.position, support.pose.yaw);
  if (middle && support.form === "container" && !faultOf(middle, support, placing)) return middle;
  const where = support ? `in ${quoteAll([support.id])}` : "on the table within the arm's reach";
  const cure = "Use fewer or smaller objects, or give places";
  const message = `there is no room for ${quoteAll([object.id])} ${where}. ${cure}`;
  throw new NoRoom(message, { cause: refuse([], message) });
}

/** Whether the fingers find room around each of a container's contents. */
function canAllBePicked(contents: readonly SceneObject[], { scene, reach }: Placing): boolean {
  const filled = { ...scene, objects: [...new Set([...scene.objects, ...contents])] };
  return contents.every((content) => !reach.screen(filled, inPlace(content)));
}

/** A container without its handle, which in a scene file is towards the positive end of its box. */
function bodyOf(container: SceneObject & { readonly shape?: string }): Box {
  const isCup = lookUp(container.shape ?? container.label)?.name === "cup";
  return isCup && mugBodiesOf(container)[0] || container;
}

function faultOf(object: SceneObject, support: SceneObject | undefined, { scene, reach }: Placing): string | undefined {
  const [x, y] = object.pose.position;
  if (!reach.covers([x, y, scene.table.height + Math.min(object.size[2] / 2, GRASP_HEIGHT)])) {
    const { min, max } = scene.table.area;
    const range = (axis: 0 | 1) => `${min[axis].toFixed(2)} to ${max[axis].toFixed(2)}`;
    return `at (${x}, ${y}) is out of the arm's reach. Within reach: x from ${range(0)} m, y from ${range(1)} m`;
  }
  if (support && !(support.form === "container" ? fitsOpening(bodyOf(support), object) : isOver(support, [x, y]))) {
    return `${support.form === "container" ? "does not fit in" : "is not over"} ${quoteAll([support.id])}`;
  }
  // A mug's body, which the object fits, reaches beyond the oval of its whole box.
  const isAround = (other: SceneObject) => other.id === support?.id && other.form === "container";
  const other = object.form === "zone" ? undefined : overlapping(scene, object).find((it) => !isAround(it));
  return other && `overlaps ${quoteAll([other.id])}. Move one of them, or put one on the other with rests_on`;
}
