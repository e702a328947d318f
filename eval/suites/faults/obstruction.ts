import { toolPoseOf } from "../../../arm/kinematics/forward.ts";
import { add, scale } from "../../../arm/kinematics/transform.ts";
import { footprintsMeet, isOver, planarDistance, topOf, type Vec3 } from "../../../intents/geometry.ts";
import { between, choose } from "../../../intents/random.ts";
import { ShadowModel } from "../../../sim/monitor/shadow_model.ts";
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
/** So many places are tried in one motion, up to this many metres beside the tool's path. */
const TRIES = 150, ASIDE = 0.1;

/** Tries once in each such motion, until one has room ahead of the arm. Then it calls `onPut`. */
export function obstruct(obstruction: Obstruction, simulator: Simulator, onPut: () => void): void {
  const { faults, cell: { arm } } = simulator;
  const watch = (phase: Phase): void => {
    faults.at({ delay: obstruction.delay }, () => {
      const path = arm.pathAhead(SAMPLE), last = path.at(-1), { home } = simulator.arm;
      const goesHome = last?.every((value, i) => Math.abs(value - home[i]!) < 0.01);
      // A retreat may go on home without a stop.
      const legs = goesHome ? ["home", ...phase === "retreat" ? [phase] : []] : [phase];
      if (!last || !faults.goalWatchers.has(watch) || !legs.includes(obstruction.leg)) return;
      const whole = obstruction.leg === "retreat" && !goesHome ? [...path, ...straight(last, home)] : path;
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
  const nearby = ([x, y, z]: Vec3): Vec3 => [x + between(rng, -ASIDE, ASIDE), y + between(rng, -ASIDE, ASIDE), z];
  const onTheWay = () =>
    Array.from({ length: TRIES }, () => at(nearby(choose(rng, tools.slice(lead))!), table.height))
      .filter((it) => !standing.some((other) => footprintsMeet(it, other, CLEAR.arm)));
  if (path.length <= lead) return undefined;

  const isClearOfLoad = (it: TrueObject): boolean =>
    tools.slice(0, lead).every((tool) =>
      planarDistance(tool, it.pose.position) > it.size[0] / 2 + CLEAR.load || tool[2] > topOf(it) + CLEAR.load
    );
  const shadowWith = (margin: number): ShadowModel => {
    const corner = add(scale(object.size, 0.5), [margin, margin, margin]);
    return new ShadowModel(world, [{ min: [...scale(corner, -1)], max: [...corner] }]);
  };
  const meets = (shadow: ShadowModel, poses: readonly number[][], { pose }: TrueObject): boolean => {
    shadow.shiftKeepOut(pose.position);
    return poses.some((joints) => shadow.pose(joints).inside === "keep_out");
  };
  const wide = shadowWith(CLEAR.arm), narrow = shadowWith(0);
  const placed = (atTarget ? [onTop(tools.at(-1)!)] : onTheWay()).find((it) =>
    isClearOfLoad(it) && !meets(wide, path.slice(0, lead), it) && (atTarget || meets(narrow, path.slice(lead), it))
  );
  wide.close();
  narrow.close();
  return placed;
}
