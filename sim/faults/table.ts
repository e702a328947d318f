import { lookUp } from "../../intents/catalogue.ts";
import {
  footprintsMeet,
  isInArea,
  planarDistance,
  pointAround,
  pointInArea,
  type Pose,
  radiusOf,
  topOf,
} from "../../intents/geometry.ts";
import { between, choose } from "../../intents/random.ts";
import { loadOf, type SceneObject } from "../../intents/scene.ts";
import type { Cell } from "../cell.ts";
import { trueScene } from "../physics/world.ts";
import type { FaultInjector, FaultTargets } from "./fault.ts";

/** A person keeps their hands this far from the gripper, and leaves this much around what they set down. Metres. */
const FROM_TOOL = 0.15;
const ELBOW_ROOM = 0.03;
/** Nor do they put things near the table's edge or a keep-out box, where no arm could fetch them. */
const FROM_BOUNDS = 0.08;
const TRIES = 200;
/** How far and for how long the fingers give way in a slip, in metres and seconds. */
const SLIP = { gap: 0.006, time: 0.25 };
/** The speed that a knock gives each block for each metre that it is above the table, in 1/s. */
const KNOCK = 8;

/** Lets what is held slip: the fingers give way for a moment, and then close again. */
export function slip({ world, stepper }: Cell): void {
  const { gripper, rig } = world, wanted = gripper.target.position, until = world.time + SLIP.time;
  const parted = gripper.target.position = gripper.position + SLIP.gap / rig.gapPerUnit;
  if (world.held !== undefined) world.disturb(world.held);
  stepper.keepAwakeUntil(until);
  stepper.when(() => world.time >= until - 1e-6, () => {
    if (gripper.target.position === parted) gripper.target.position = wanted;
  });
}

/** What people and chance do to the objects. */
export const TABLE_FAULTS = {
  empty_grasp(targets) {
    const { cell } = targets, id = cell.betweenFingers?.object.id;
    const object = trueScene(cell.world).objects.find((object) => object.id === id && object.sighting !== "held");
    const pose = object && freePlaceFor(object, targets);
    return pose ? cell.world.move(object.id, pose) : false;
  },

  slip: ({ cell }) => cell.world.held === undefined ? false : slip(cell),

  block_moved(targets) {
    const [object, host] = [chooseLoose(targets), chooseLoose(targets)];
    if (!object) return false;
    const stacks = host && host.id !== object.id && isClearOfTool(host.pose, targets) && targets.rng() < 0.3;
    const pose = stacks ? onTopOf(host, object) : freePlaceFor(object, targets);
    return pose ? targets.cell.world.move(object.id, pose) : false;
  },

  block_added(targets) {
    const { world } = targets.cell, { size } = lookUp("block")!;
    const pose = freePlaceFor({ size }, targets);
    if (!pose) return false;
    let id = "extra";
    while (world.bodies.some(({ object }) => object.id === id)) id += "+";
    world.add({ id, label: "extra block", form: "solid", size, pose, supports: [], sighting: "seen", seenAt: 0 });
  },

  block_removed(targets) {
    const object = chooseLoose(targets);
    return object ? targets.cell.world.remove(object.id) : false;
  },

  tower_fallen(targets) {
    const { cell: { world }, rng } = targets, { objects, table } = trueScene(world);
    const isSolid = (id: string): boolean => objects.some((object) => object.id === id && object.form === "solid");
    const raised = objects.filter((object) => object.supports.some(isSolid) && isClearOfTool(object.pose, targets));
    const struck = choose(rng, raised);
    if (!struck) return false;
    // It is knocked more or less towards the middle of the table, so that it falls within reach.
    const { min, max } = table.area, [x, y] = struck.pose.position;
    const heading = Math.atan2((min[1] + max[1]) / 2 - y, (min[0] + max[0]) / 2 - x) + between(rng, -0.7, 0.7);
    for (const object of raised.filter(({ pose }) => planarDistance(pose.position, [x, y]) < radiusOf(struck))) {
      const [vx, vy] = pointAround([0, 0], Math.min(KNOCK * (topOf(object) - table.height), 0.8), heading);
      world.push(object.id, [vx, vy, 0]);
    }
  },
} satisfies Record<string, FaultInjector>;

/** A solid that carries nothing and that the fingers are not around. */
function chooseLoose({ cell, rng }: FaultTargets): SceneObject | undefined {
  const scene = trueScene(cell.world), busy = cell.world.held ?? cell.betweenFingers?.object.id;
  const isLoose = ({ id, form, fixed }: SceneObject): boolean =>
    form === "solid" && !fixed && id !== busy && loadOf(scene, id).length === 0;
  return choose(rng, scene.objects.filter(isLoose));
}

export function isClearOfTool({ position }: Pose, { cell }: FaultTargets): boolean {
  const tool = cell.world.tool.position;
  return planarDistance(position, tool) > FROM_TOOL || tool[2] - position[2] > 2 * FROM_TOOL;
}

function onTopOf(host: SceneObject, { size }: SceneObject): Pose {
  const { position: [x, y], yaw } = host.pose;
  return { position: [x, y, topOf(host) + size[2] / 2], yaw };
}

export function freePlaceFor({ size }: Pick<SceneObject, "size">, targets: FaultTargets): Pose | undefined {
  const { cell: { world }, rng } = targets, { objects, table } = trueScene(world);
  const { rules, obstacles = [] } = world.rig.spec;
  for (let tries = 0; tries < TRIES; tries++) {
    const [x, y] = pointInArea(table.area, FROM_BOUNDS, rng);
    const pose = { position: [x, y, table.height + size[2] / 2], yaw: between(rng, -Math.PI, Math.PI) } as const;
    const taken = [...objects, ...obstacles].some((other) => footprintsMeet({ pose, size }, other, ELBOW_ROOM));
    const barred = rules?.keep_out?.some((region) => isInArea(region, [x, y], -FROM_BOUNDS));
    if (!taken && !barred && isClearOfTool(pose, targets)) return pose;
  }
  return undefined;
}
