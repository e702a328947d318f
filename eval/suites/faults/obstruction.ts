import { toolPoseOf } from "../../../arm/kinematics.ts";
import { footprintsMeet, isOver, planarDistance, topOf, type Vec3 } from "../../../intents/geometry.ts";
import { between, shuffled } from "../../../intents/random.ts";
import { Dummy } from "../../../sim/monitor/dummy.ts";
import type { TrueObject } from "../../../sim/physics/shapes.ts";
import type { Phase } from "../../../sim/settings.ts";
import type { Simulator } from "../../../sim/simulator.ts";

/** A person puts an object where the arm is about to go. */
export interface Obstruction {
  readonly object: TrueObject;
  /** The motion during which they do it. What is put down during a retreat stands in the way home. */
  readonly leg: "approach" | "carry" | "retreat" | "home";
  /** On whatever is at the end of the motion, and not on the table along its way. */
  readonly atTarget: boolean;
  /** Simulated seconds into the motion. */
  readonly delay: number;
}

/** The arm is at least this many simulated seconds away: twice the time that it has to stop. */
const LEAD = 1;
/** Seconds between the poses of a path. */
const SAMPLE = 0.1;
/** The way home is guessed to take this many seconds, while the arm only retreats. */
const WAY_HOME = 3;
/** Until then the arm stays this far from it, and so does a load that reaches this far from the tool. In metres. */
const CLEAR = { arm: 0.015, load: 0.05 };
/** How many places are tested against the arm's shapes in one motion. Each takes a model of its own. */
const TESTS = 6;

/** Tries once in each such motion, until one has room ahead of the arm. Then it calls `onPut`. */
export function obstruct(obstruction: Obstruction, simulator: Simulator, onPut: () => void): void {
  const { faults, cell: { arm } } = simulator;
  const watch = (phase: Phase): void => {
    faults.at({ delay: obstruction.delay }, () => {
      const path = arm.pathAhead(SAMPLE), last = path.at(-1), { home } = simulator.arm;
      const goesHome = last?.every((value, i) => Math.abs(value - home[i]!) < 0.01);
      if (!last || !faults.goalWatchers.has(watch) || (goesHome ? "home" : phase) !== obstruction.leg) return;
      const whole = obstruction.leg === "retreat" ? [...path, ...straight(last, home)] : path;
      const object = placeOn(whole, obstruction, simulator);
      if (!object) return;
      faults.goalWatchers.delete(watch);
      simulator.add(object);
      onPut();
    });
  };
  faults.goalWatchers.add(watch);
}

function straight(from: readonly number[], to: readonly number[]): number[][] {
  const count = WAY_HOME / SAMPLE;
  return Array.from({ length: count }, (_, n) => from.map((value, i) => value + (to[i]! - value) * (n + 1) / count));
}

function placeOn(path: readonly number[][], { object, atTarget }: Obstruction, simulator: Simulator) {
  const { cell: { world }, faults: { rng } } = simulator, { objects, table } = simulator.truth();
  const standing = objects.filter(({ sighting }) => sighting !== "held"), lead = Math.round(LEAD / SAMPLE);
  const tools = path.map((joints) => toolPoseOf(world.rig.chain, joints).position);
  const at = ([x, y]: Vec3, floor: number): TrueObject => ({
    ...object,
    pose: { position: [x, y, floor + object.size[2] / 2], yaw: 0 },
  });
  const onTop = (point: Vec3): TrueObject =>
    at(point, Math.max(table.height, ...standing.filter((it) => isOver(it, point)).map(topOf)));
  const nearby = ([x, y, z]: Vec3): Vec3 => [x + between(rng, -0.02, 0.02), y + between(rng, -0.02, 0.02), z];
  const onTheWay = shuffled(rng, tools.slice(lead)).filter(([, , z]) => z < table.height + object.size[2])
    .map((point) => at(nearby(point), table.height))
    .filter((it) => !standing.some((other) => footprintsMeet(it, other, CLEAR.arm)));

  const isClearOfLoad = (it: TrueObject): boolean =>
    tools.slice(0, lead).every((tool) =>
      planarDistance(tool, it.pose.position) > it.size[0] + CLEAR.load || tool[2] > topOf(it) + CLEAR.load
    );
  const isClearOfArm = ({ pose: { position }, size }: TrueObject): boolean => {
    const corner = (sign: number) => position.map((v, i) => v + sign * (size[i]! / 2 + CLEAR.arm)) as [...Vec3];
    const dummy = new Dummy(world, [{ min: corner(-1), max: corner(1) }]);
    const isClear = path.slice(0, lead).every((joints) => dummy.pose(joints).inside !== "keep_out");
    dummy.close();
    return isClear;
  };
  const candidates = atTarget ? [onTop(tools.at(-1)!)] : onTheWay;
  return path.length > lead ? candidates.filter(isClearOfLoad).slice(0, TESTS).find(isClearOfArm) : undefined;
}
