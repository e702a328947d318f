import type { Rules } from "../../../intents/rules.ts";
import type { Id, Scene, SceneObject } from "../../../intents/scene.ts";
import { DEAD } from "../../../sim/monitor/exemptions.ts";
import type { Body } from "../../../sim/physics/body.ts";
import type { Simulator } from "../../../sim/simulator.ts";

/** One object by its true id, or all that have one of some labels. */
export type Name = Id | { readonly label: readonly string[] };

/** A condition, as a user would write it. */
export type FaultGoal =
  | { readonly stack: readonly Name[] }
  | { readonly on: readonly [Name, Name] }
  | { readonly inside: readonly [Name, Name] }
  | { readonly place: readonly [Name, readonly [number, number]] };

/** How far a thing may be from its point or the middle of a stack, and from the surface that it is on. In metres. */
const OFF = { across: 0.02, up: 0.004 };
/** A container's floor is no thicker than this, in metres. */
const FLOOR = 0.005;
/** Nothing can be fetched from this near to a keep-out box, in metres. */
const BARRED = 0.06;

const bottomOf = ({ pose, size }: SceneObject): number => pose.position[2] - size[2] / 2;
const topOf = ({ pose, size }: SceneObject): number => pose.position[2] + size[2] / 2;
const apart = ({ pose: { position } }: SceneObject, [x, y]: readonly number[]): number =>
  Math.hypot(position[0] - x!, position[1] - y!);

function isOver({ pose: { position: [x, y] } }: SceneObject, { pose, size, round }: SceneObject): boolean {
  const dx = x - pose.position[0], dy = y - pose.position[1], cos = Math.cos(pose.yaw), sin = Math.sin(pose.yaw);
  const u = Math.abs(dx * cos + dy * sin) / (size[0] / 2), v = Math.abs(dy * cos - dx * sin) / (size[1] / 2);
  return (round ? Math.hypot(u, v) : Math.max(u, v)) < 1;
}

export const isOn = (upper: SceneObject, lower: SceneObject): boolean =>
  isOver(upper, lower) && Math.abs(bottomOf(upper) - topOf(lower)) < OFF.up;

/** Within its outline, and either standing on its floor or with its centre under the rim. */
export function isInside(object: SceneObject, container: SceneObject): boolean {
  const clearance = bottomOf(object) - bottomOf(container);
  return object !== container && container.form === "container" && isOver(object, container) && clearance > 0 &&
    (clearance < FLOOR + OFF.up || object.pose.position[2] < topOf(container));
}

export function namesIn(task: FaultGoal): readonly Name[] {
  return "stack" in task ? task.stack : "on" in task ? task.on : "inside" in task ? task.inside : [task.place[0]];
}

export function named(name: Name, { objects }: Scene): SceneObject[] {
  return objects.filter(({ id, label }) => typeof name === "string" ? id === name : name.label.includes(label));
}

/** Whether a goal holds on the true table. It is worked out here, so that it shares no mistake with the agent. */
export function holds(goal: readonly FaultGoal[], table: Scene): boolean {
  const each = (name: Name, test: (object: SceneObject) => boolean): boolean =>
    named(name, table).length > 0 && named(name, table).every((it) => it.sighting !== "held" && test(it));
  const related = ([a, b]: readonly [Name, Name], relation: typeof isOn): boolean =>
    each(a, (first) => named(b, table).some((second) => second.sighting !== "held" && relation(first, second)));
  const isCentredOn: typeof isOn = (upper, lower) =>
    isOn(upper, lower) && apart(upper, lower.pose.position) < OFF.across;

  return goal.every((task) => {
    if ("on" in task) return related(task.on, isOn);
    if ("inside" in task) return related(task.inside, isInside);
    if ("place" in task) return each(task.place[0], (it) => apart(it, task.place[1]) < OFF.across);
    return task.stack.slice(1).every((upper, index) => related([upper, task.stack[index]!], isCentredOn));
  });
}

/** Whether all that a goal names is still on the table, clear of keep-out boxes, and not under what must not be moved. */
export function isPossible(
  goal: readonly FaultGoal[],
  table: Scene,
  { never_move = [], keep_out = [] }: Rules,
): boolean {
  const under = (ids: readonly Id[]): Id[] =>
    table.objects.filter(({ id }) => ids.includes(id)).flatMap(({ supports }) => [...supports, ...under(supports)]);
  const pinned = under(never_move);
  const isIn = (area: { min: readonly number[]; max: readonly number[] }, { pose }: SceneObject, margin: number) =>
    [0, 1].every((i) => pose.position[i]! > area.min[i]! - margin && pose.position[i]! < area.max[i]! + margin);
  const isAtHand = (object: SceneObject): boolean =>
    !pinned.includes(object.id) && isIn(table.table.area, object, 0) &&
    !keep_out.some((region) => isIn(region, object, BARRED));
  return goal.flatMap(namesIn).map((name) => named(name, table)).every((all) => all.length > 0 && all.every(isAtHand));
}

/** An object just before a person or a fault acted on it. */
interface Before {
  readonly object: SceneObject;
  readonly body: Body;
  /** When a frame had last shown it, and when one had last been published. */
  readonly lastSeen: number;
  readonly lastFrame: number;
  /** This run had handled it or seen it, and so did not have its place from memory alone. */
  readonly wasKnown: boolean;
}

/** Follows what others do to the table during one run, in order to judge its `done`. */
export class DisturbanceLog implements Disposable {
  readonly #before = new Map<Id, Before>();
  readonly #handled = new Set<Id>();
  readonly #began: number;
  readonly #unwatch: () => void;

  constructor(private readonly simulator: Simulator) {
    this.#began = simulator.time;
    simulator.cell.world.disturbanceWatchers.add(this.#note);
    this.#unwatch = simulator.watch(() => {
      if (simulator.held === undefined) return;
      this.#handled.add(simulator.held);
      this.#before.delete(simulator.held);
    });
  }

  /** Whether a goal holds, or would but for changes during this run that no camera could have shown. */
  bearsOut(goal: readonly FaultGoal[]): boolean {
    const truth = this.simulator.truth(), unseen = [...this.#before.values()].filter((it) => this.#wasUnseen(it));
    const others = truth.objects.filter(({ id }) => !unseen.some(({ object }) => object.id === id));
    const undone: Scene = { ...truth, objects: [...others, ...unseen.map(({ object }) => object)] };
    return holds(goal, truth) || holds(goal, undone);
  }

  [Symbol.dispose](): void {
    this.simulator.cell.world.disturbanceWatchers.delete(this.#note);
    this.#unwatch();
  }

  readonly #note = (id: Id): void => {
    const { world, camera: { shown } } = this.simulator.cell, body = world.bodyOf(id);
    if (!body || this.#before.has(id)) return;
    const object = this.simulator.truth().objects.find((it) => it.id === id)!, lastSeen = shown.lastSeen(id);
    const wasKnown = this.#handled.has(id) || lastSeen >= this.#began;
    this.#before.set(id, { object, body, lastSeen, lastFrame: shown.lastFrame, wasKnown });
  };

  #wasUnseen({ body, lastSeen, lastFrame, wasKnown }: Before): boolean {
    const { world, camera } = this.simulator.cell, { id } = body.object;
    if (camera.shown.lastFrame === lastFrame) return world.time - lastFrame <= DEAD;
    const restored = [...world.bodies.filter(({ object }) => object.id !== id), body];
    const isMissed = camera.inSight(restored).some(({ object }) => object.id === id);
    return wasKnown && !isMissed && camera.shown.lastSeen(id) === lastSeen;
  }
}
