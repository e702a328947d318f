import { describes, wordsOf } from "./catalogue.ts";
import { InputError, quoteAll } from "./errors.ts";
import {
  type Area,
  areasOverlap,
  bottomOf,
  boxesOverlap,
  cornersOf,
  isInArea,
  isOver,
  planarDistance,
  topOf,
} from "./geometry.ts";
import { argumentsOf, nameAll, nameOf, type Option, POSITION_TOLERANCE } from "./option.ts";
import type { Reach, Refusal } from "./ports.ts";
import { isHeadOn, isPush, LONGEST_PUSH, pushOf, shifted, type Swept, unnamedIn } from "./pushing.ts";
import { boxOf, type Region, type Rules } from "./rules.ts";
import {
  beneath,
  findObject,
  heldObject,
  HOW_TO_DECLARE,
  type Id,
  isLost,
  isSunkIn,
  loadOf,
  mayBeSheet,
  objectOf,
  overlapping,
  restingPose,
  type Scene,
  type SceneObject,
  zonesUnder,
} from "./scene.ts";
import { hiderOf } from "./sight.ts";

/** How far from its supports' surface an object may be let go, in metres. */
const MAX_DROP = 0.01;

/** What is taller than this many times its narrower side may topple when a push brushes it. */
const TOO_SLENDER = 3;

/** Checks options against the rules, the scene and the arm. It asks no model, and nothing overrides it. */
export class Guard {
  readonly #verdicts = new Map<string, boolean>();

  /** An agent makes one for each task, from its robot's rules and reach. */
  constructor(readonly rules: Rules, readonly reach: Reach) {}

  /** Refuses rules that name nothing on the table, since a misspelt name would protect nothing. */
  requireKnownNames(scene: Scene): void {
    for (const rule of ["never_move", "never_load"] as const) {
      const unknown = this.rules[rule]?.find((name) =>
        !this.rules.may_be_absent?.includes(name) && !scene.objects.some((object) => mayBeNamed(object, name))
      );
      if (unknown === undefined) continue;
      const known = quoteAll(new Set(scene.objects.flatMap(({ id, label }) => [id, label])));
      const orName = scene.objects.some(({ colour }) => colour) ? "give an object that name with `afford name`, " : "";
      throw new InputError(
        `The rule ${rule} names ${quoteAll([unknown])}, which matches nothing on the table. ` +
          `Correct it, ${orName}or list it under may_be_absent. On the table: ${known}`,
      );
    }
  }

  /** Why an option may not be carried out. Quick enough for search; paths are for `reach.verify` and the robot. */
  check(scene: Scene, option: Option): Refusal | undefined {
    if (option.call) return this.#checkCall(scene, argumentsOf(option));
    return this.#checkScene(scene, option) ?? this.reach.screen(scene, option);
  }

  /** Why a lab's own skill may not be given an object. It moves as it likes, so any rule for that or its load is enough. */
  forbidsGiving(scene: Scene, object: SceneObject): Refusal | undefined {
    const rule = (["never_move", "never_load"] as const).find((rule) => this.#isListed(rule, scene, object));
    if (rule) return refusal(rule, `a rule protects ${nameOf(scene, object.id)}, so no skill of the lab is given it`);
    return this.#checkRegions(scene, object) ??
      loadOf(scene, object.id).map((load) => this.forbidsGiving(scene, load)).find((it) => it !== undefined);
  }

  /** Why an object may never be picked, wherever it is to go. */
  forbidsMoving(scene: Scene, object: SceneObject): Refusal | undefined {
    if (mayBeSheet(object)) return refusal("fixed", `${nameOf(scene, object.id)} is a mark, or too flat to pick up`);
    if (object.fixed || object.form === "zone") return refusal("fixed", `${nameOf(scene, object.id)} cannot be moved`);
    if (object.sighting === "held") return undefined;
    if (!this.#isListed("never_move", scene, object)) return this.#checkRegions(scene, object);
    return refusal("never_move", `${nameOf(scene, object.id)} must never be moved`);
  }

  /** Why nothing may be put on or in an object. */
  forbidsLoading(scene: Scene, object: SceneObject): Refusal | undefined {
    if (!this.#isListed("never_load", scene, object)) return undefined;
    return refusal("never_load", `${nameOf(scene, object.id)} must never carry anything`);
  }

  /** Why an object may not be put anywhere in an area, on whatever stands there. */
  forbidsPlacing(scene: Scene, object: SceneObject, area: Area): Refusal | undefined {
    const { workspace, keep_out = [] } = this.rules;
    const place = () => `the place for ${nameOf(scene, object.id)}`;
    if (workspace && !areasOverlap(workspace, area)) return refusal("workspace", `${place()} is outside the workspace`);
    const fills = (region: Region) =>
      isInArea(region, area.min) && isInArea(region, area.max) &&
      region.min[2] < scene.table.height + object.size[2] && scene.objects.every((o) => topOf(o) < region.max[2]);
    return keep_out.some(fills) ? refusal("keep_out", `${place()} is within a keep-out box`) : undefined;
  }

  /** Why a stack may not be so high, in metres above the table. */
  forbidsHeight(height: number): Refusal | undefined {
    const { max_stack_height: limit = Infinity } = this.rules;
    if (height <= limit + 0.001) return undefined;
    return refusal("max_stack_height", `the stack would be ${height.toFixed(3)} m high, and the limit is ${limit} m`);
  }

  #checkCall(scene: Scene, ids: readonly Id[]): Refusal | undefined {
    const held = heldObject(scene);
    if (held) return refusal("hand", `the hand holds ${nameOf(scene, held.id)}`);
    for (const id of ids) {
      const object = findObject(scene, id);
      if (!object) return refusal("present", `${nameOf(scene, id)} is not on the table`);
      const refused = this.forbidsGiving(scene, object) ?? checkAge(scene, object);
      if (refused) return refused;
    }
  }

  #checkScene(scene: Scene, option: Option): Refusal | undefined {
    const absent = [option.object, ...option.supports, ...option.disturbs ?? []].find((id) => !findObject(scene, id));
    if (absent !== undefined) return refusal("present", `${nameOf(scene, absent)} is not on the table`);
    const object = objectOf(scene, option.object);
    const placed = { ...object, pose: option.pose, supports: option.supports };
    const unpickable = this.#checkPick(scene, object);
    if (unpickable) return { ...unpickable, atPick: true };
    return isPush(option) ? this.#checkPush(scene, option) : this.#checkPlace(scene, placed);
  }

  #checkPush(scene: Scene, option: Option): Refusal | undefined {
    const object = objectOf(scene, option.object), name = nameOf(scene, object.id);
    if (object.sighting === "held") return refusal("hand", `the hand holds ${name}`);
    if (object.supports.length + option.supports.length > 0) {
      return refusal("support", `${name} can be pushed only across the table itself`);
    }
    const push = pushOf(scene, option), { heading, length, swept } = push;
    const miss = planarDistance(shifted(object, heading, length).pose.position, option.pose.position);
    if (!(length > 0 && length <= LONGEST_PUSH + POSITION_TOLERANCE && miss <= POSITION_TOLERANCE)) {
      return refusal("push", `no one straight push brings ${name} there`);
    }
    for (const each of swept) {
      const refused = this.#checkSwept(scene, each, heading);
      if (refused) return each.object === object ? refused : { ...refused, blockers: [each.object.id] };
    }
    return unnamedIn(scene, push, option) ??
      (isHeadOn(push) ? undefined : refusal("push", `what ${name} would run into may go anywhere`));
  }

  /** Whatever a push may touch is held to the rules as if it were moved, wherever in its corridor it may end. */
  #checkSwept(scene: Scene, { object, shift, drift, corridor }: Swept, heading: number): Refusal | undefined {
    const forbidden = this.forbidsMoving(scene, object) ?? checkAge(scene, object), name = nameOf(scene, object.id);
    if (forbidden) return forbidden;
    const isPiled = beneath(scene, object).some(({ form }) => form === "solid");
    if (isPiled || object.size[2] > TOO_SLENDER * Math.min(object.size[0], object.size[1])) {
      return refusal("topple", `a push may topple ${name}`);
    }
    if (object.supports.length > 0) return undefined;
    if (!isInArea(scene.table.area, shifted(object, heading, shift).pose.position, drift)) {
      return refusal("table", `a push may take ${name} outside the table's area`);
    }
    const crossed = zonesUnder(scene, corridor).filter((zone) => !zonesUnder(scene, object).includes(zone));
    return crossed.map((zone) => this.forbidsLoading(scene, zone)).find((it) => it !== undefined) ??
      this.#checkRegions(scene, { ...object, round: false, ...corridor });
  }

  #checkPick(scene: Scene, object: SceneObject): Refusal | undefined {
    const held = heldObject(scene);
    if (held) return held === object ? undefined : refusal("hand", `the hand holds ${nameOf(scene, held.id)}`);
    const load = loadOf(scene, object.id).map(({ id }) => id);
    if (load.length > 0) return refusal("covered", `${nameOf(scene, object.id)} carries ${nameAll(scene, load)}`, load);
    const shut = beneath(scene, object).find((other) => other.form === "solid" && isSunkIn(object, other));
    if (shut) {
      const reason = `${nameOf(scene, object.id)} is in ${nameOf(scene, shut.id)}, which is solid. ${HOW_TO_DECLARE}`;
      return refusal("collision", reason);
    }
    return this.forbidsMoving(scene, object) ??
      (object.sighting === "inferred" ? outOfSight(scene, object) : undefined);
  }

  #checkPlace(scene: Scene, placed: SceneObject): Refusal | undefined {
    if (placed.leans && placed.supports.length > 0) return leaning(scene, placed.id);
    if (!isSupported(scene, placed)) {
      return refusal("support", `nothing would hold ${nameOf(scene, placed.id)} up at that place`);
    }
    if (placed.supports.length === 0 && !isOverTable(scene, placed)) {
      return refusal("table", `the place for ${nameOf(scene, placed.id)} is outside the table's area`);
    }
    const taken = overlapping(scene, placed).map(({ id }) => id);
    if (taken.length > 0) return refusal("collision", `the place is taken by ${nameAll(scene, taken)}`, taken);
    const hider = hiderOf(scene, placed);
    if (hider) return refusal("unseen", `${nameOf(scene, hider.id)} hides that place from the camera`, [hider.id]);
    const bearers = beneath(scene, placed);
    for (const bearer of [...bearers, ...zonesUnder(scene, placed)]) {
      const refused = checkAge(scene, bearer) ?? this.forbidsLoading(scene, bearer);
      if (refused) return refused;
    }
    const stacked = bearers.some(({ form }) => form === "solid");
    return (stacked ? this.forbidsHeight(topOf(placed) - scene.table.height) : undefined) ??
      this.#checkRegions(scene, placed);
  }

  #checkRegions(scene: Scene, object: SceneObject): Refusal | undefined {
    const { workspace, keep_out = [] } = this.rules;
    if (workspace && !(topOf(object) <= workspace.max[2] && cornersOf(object).every((c) => isInArea(workspace, c)))) {
      return refusal("workspace", `${nameOf(scene, object.id)} would be handled outside the workspace`);
    }
    if (!keep_out.some((region) => boxesOverlap(boxOf(region), object))) return undefined;
    return refusal("keep_out", `${nameOf(scene, object.id)} would be handled within a keep-out box`);
  }

  /** Perception may swap the ids of objects with one label, so a rule for one of them holds for all, and for good. */
  #isListed(rule: "never_move" | "never_load", scene: Scene, object: SceneObject): boolean {
    const names = this.rules[rule];
    if (!names) return false;
    const key = `${rule} ${object.id} ${labelsOf(object)}`;
    const isAlike = ({ label }: SceneObject) => labelsOf(object).some((it) => `${wordsOf(it)}` === `${wordsOf(label)}`);
    const isListed = this.#verdicts.getOrInsertComputed(key, () => names.some((name) => mayBeNamed(object, name))) ||
      scene.objects.some((other) => names.includes(other.id) && isAlike(other));
    this.#verdicts.set(key, isListed);
    return isListed;
  }
}

export const describeRefusal = ({ rule, reason }: Refusal): string => `${reason} (${rule})`;

export const leaning = (scene: Scene, id: Id): Refusal =>
  refusal("support", `${nameOf(scene, id)} has tilted in the fingers, and can only be put on the table`);

function refusal(rule: string, reason: string, blockers?: readonly Id[]): Refusal {
  return blockers ? { rule, reason, blockers } : { rule, reason };
}

/** A name is an id, or words that a label has all of: "foam" names the "red foam block". */
export function isNamed({ id, label }: Pick<SceneObject, "id" | "label">, name: string): boolean {
  return name === id || describes(name, label);
}

const labelsOf = ({ label, otherLabels = [] }: SceneObject): string[] => [label, ...otherLabels];

const mayBeNamed = (object: SceneObject, name: string): boolean =>
  labelsOf(object).some((label) => isNamed({ id: object.id, label }, name));

/** Refuses an object that is out of sight, since a hand may be what hides it. A zone cannot be touched. */
function checkAge(scene: Scene, object: SceneObject): Refusal | undefined {
  return object.form === "zone" || !isLost(scene, object) ? undefined : outOfSight(scene, object);
}

const outOfSight = (scene: Scene, { id }: SceneObject): Refusal =>
  refusal("observation_age", `${nameOf(scene, id)} is out of sight`);

function isOverTable({ table, objects }: Scene, { pose }: SceneObject): boolean {
  return isInArea(table.area, pose.position) || objects.some((o) => o.form === "zone" && isOver(o, pose.position));
}

function isSupported(scene: Scene, placed: SceneObject): boolean {
  const { position, yaw } = placed.pose;
  const supports = placed.supports.map((id) => objectOf(scene, id));
  const resting = { ...placed, pose: restingPose(scene.table, placed, { point: position, yaw }, supports) };
  const overhang = supports.length > 1 ? Math.max(placed.size[0], placed.size[1]) / 2 : 0;
  const tops = supports.map(topOf), isLevel = tops.every((top) => Math.max(...tops) - top <= MAX_DROP / 2);
  return isLevel && Number.isFinite(position[0] + position[1] + yaw) &&
    Math.abs(bottomOf(placed) - bottomOf(resting)) <= MAX_DROP &&
    supports.every((s) => s.id !== placed.id && s.form !== "zone" && isOver(s, position, -overhang));
}
