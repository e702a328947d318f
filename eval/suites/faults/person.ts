import type { Question } from "../../../agent/options.ts";
import { distance, footprintsMeet, planarDistance, type Point, toBase, topOf } from "../../../intents/geometry.ts";
import { between } from "../../../intents/random.ts";
import { fitsOpening, type Id, type Scene, type SceneObject, WALL } from "../../../intents/scene.ts";
import { freePlaceFor, isClearOfTool } from "../../../sim/faults/table.ts";
import { isWithinOutline } from "../../../sim/physics/body.ts";
import type { TrueObject } from "../../../sim/physics/shapes.ts";
import type { Simulator } from "../../../sim/simulator.ts";
import { isInside, isOn } from "./judge.ts";

/** Where a person puts what they take. */
export type Destination = "away" | "table";

/** Something that a person does to the table. */
export type Intervention =
  | { readonly setOut: readonly TrueObject[] }
  | { readonly empty: Id; readonly to: Destination }
  /** It ends below the rim. */
  | { readonly drop: TrueObject; readonly into: Id }
  /** What is under one object is exchanged for another, and the one above stays exactly where it was. */
  | { readonly swapUnder: Id; readonly for: TrueObject; readonly to: Destination }
  | { readonly exchange: Id; readonly for: TrueObject };

const TRIES = 50;
/** An object this near to where it is believed to be is still there, in metres. */
const THERE = 0.02;

/** Does it all at once, so that nothing falls meanwhile. Gives false, and does nothing, if it cannot be done now. */
export function perform(intervention: Intervention, simulator: Simulator): boolean {
  const isDone = attempt(intervention, simulator);
  if (isDone) simulator.cell.stepper.settle();
  return isDone;
}

function attempt(intervention: Intervention, simulator: Simulator): boolean {
  const { objects } = simulator.truth(), { faults, cell: { world } } = simulator;
  const atHand = (test: (object: SceneObject) => boolean) =>
    objects.find((it) => test(it) && it.sighting !== "held" && isClearOfTool(it.pose, faults));
  const put = (object: TrueObject, to: Destination): void => {
    const pose = to === "table" ? freePlaceFor(object, faults) : undefined;
    if (pose) world.add({ ...object, pose });
    else if (world.bodyOf(object.id)) world.remove(object.id);
  };
  // The truth has the box around a thing that has tipped over, and a person stands it up again.
  const take = ({ id }: SceneObject, to: Destination): void => put(world.bodyOf(id)!.object, to);

  if ("setOut" in intervention) {
    for (const object of intervention.setOut) put(object, "table");
    return true;
  }
  if ("empty" in intervention) {
    const bin = atHand(({ id }) => id === intervention.empty), contents = bin ? contentsOf(bin.id, simulator) : [];
    for (const object of contents) take(object, intervention.to);
    return contents.length > 0;
  }
  if ("drop" in intervention) {
    const bin = atHand(({ id }) => id === intervention.into);
    const object = bin && onFloorOf(bin, intervention.drop, simulator);
    if (object) world.add(object);
    return object !== undefined;
  }
  const cover = "swapUnder" in intervention ? atHand(({ id }) => id === intervention.swapUnder) : undefined;
  const old = atHand((it) =>
    "exchange" in intervention ? it.id === intervention.exchange : cover !== undefined && isOn(cover, it)
  );
  if (!old || intervention.for.id === old.id || intervention.for.id === world.held) return false;
  const { position: [x, y, z], yaw } = old.pose;
  take(old, "to" in intervention ? intervention.to : "table");
  world.add({ ...intervention.for, pose: { position: [x, y, z + (intervention.for.size[2] - old.size[2]) / 2], yaw } });
  return true;
}

/** All that lies in a container or is piled on that. */
export function contentsOf(container: Id, simulator: Simulator): SceneObject[] {
  const body = simulator.cell.world.bodyOf(container)!;
  return simulator.truth().objects.filter(({ id, sighting, pose }) =>
    id !== container && sighting !== "held" && isWithinOutline(body, pose.position)
  );
}

/** As near to the middle as there is room, since that is where an arm is likeliest to come down. */
function onFloorOf(bin: SceneObject, object: TrueObject, simulator: Simulator): TrueObject | undefined {
  const contents = contentsOf(bin.id, simulator), { rng } = simulator.faults;
  const z = bin.pose.position[2] - bin.size[2] / 2 + WALL + object.size[2] / 2;
  for (let tries = 0; tries < TRIES; tries++) {
    const along = (side: number): number => between(rng, -side, side) / 2 * tries / TRIES;
    const [x, y]: Point = toBase(bin.pose, [along(bin.size[0]), along(bin.size[1])]);
    const placed = { ...object, pose: { position: [x, y, z], yaw: bin.pose.yaw } } as const;
    const isFree = !contents.some((other) => footprintsMeet(placed, other));
    if (isFree && fitsOpening(bin, placed) && topOf(placed) < topOf(bin)) return placed;
  }
  return undefined;
}

/** What a person who looks would say. `believed` is the agent's scene, which tells them what the question is about. */
export function honestAnswer(
  { kind, id }: Question,
  { believed, steadyIds }: { believed: Scene; steadyIds: boolean },
  simulator: Simulator,
): boolean {
  const { objects } = simulator.truth(), asked = believed.objects.find((it) => it.id === id)!;
  const meant = objects.filter((it) => steadyIds ? it.id === id : it.label === asked.label);
  const isWhereAsked = ({ pose }: SceneObject): boolean => distance(pose.position, asked.pose.position) < THERE;
  if (kind === "empty") return meant.filter(isWhereAsked).every((it) => contentsOf(it.id, simulator).length === 0);
  const container = objects.find(({ form, pose, size }) =>
    form === "container" && planarDistance(pose.position, asked.pose.position) < Math.hypot(size[0], size[1]) / 2
  );
  return meant.some((it) => isWhereAsked(it) || (container !== undefined && isInside(it, container)));
}
