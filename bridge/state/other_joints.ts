/** The joints that afford does not drive: a rail under the arm, a second arm, a door. */
import { type Arm, loadArm } from "../../arm/arm.ts";
import { otherJointsOf } from "../../arm/collision/cell.ts";
import type { Obstacle } from "../../arm/collision/obstacles.ts";
import { movedSince } from "../../arm/collision/surroundings.ts";
import { restOf } from "../../arm/kinematics/forward.ts";
import { add } from "../../arm/kinematics/transform.ts";
import type { ArmState, Trajectory } from "../../arm/motion/trajectory.ts";
import type { Joint } from "../../arm/urdf/urdf.ts";
import type { Refusal } from "../../intents/ports.ts";
import type { Scene, SceneObject } from "../../intents/scene.ts";
import { rounded } from "../../intents/units.ts";
import type { RosbridgeConnection } from "../rosbridge/connection.ts";
import type { JointWatch } from "./joint_watch.ts";

/** A joint that has not been reported for this long may stand anywhere. In seconds. */
const SILENCE = 2;
/** How far a parked joint may be from its place, in radians or metres. */
const PARKED = 0.003;
/** A link that has shifted by more than this is moving, and the arm keeps further from it. In metres. */
const MOVED = 0.003, BERTH = 0.15;

/** The arm among the links that other joints move, once those have had time to be heard of. */
export async function withOtherJoints(arm: Arm, joints: JointWatch, ros: RosbridgeConnection, signal: AbortSignal) {
  const { parked, free } = otherJointsOf(arm.urdf, arm.chain), reported = () => joints.recent(SILENCE);
  if (parked.length + free.length === 0) return arm;
  const isKnown = ({ name }: Joint) => Object.hasOwn({ ...arm.spec.parked, ...reported() }, name);
  await ros.until(() => [...parked, ...free].every(isKnown), { seconds: SILENCE, signal });
  return loadArm({ ...arm.spec, reported });
}

/** What is wrong and how to mend it, if one of these joints is not known to stand where it was parked. */
export function unparked({ spec }: Arm, joints: readonly Joint[]): string | undefined {
  const reported = spec.reported?.() ?? {};
  return joints.flatMap((joint) => {
    const name = JSON.stringify(joint.name), now = reported[joint.name], given = spec.parked?.[joint.name];
    const place = given ?? restOf(joint), subject = `the joint ${name}, which carries the arm or rides on it,`;
    if (now === undefined && given === undefined) {
      return `${subject} is not reported. Add its topic to arm.joint_states, or give its position under \`parked\``;
    }
    if (now === undefined || Math.abs(now - place) <= PARKED) return [];
    return `${subject} stands at ${rounded(now)}, but the profile is for ${rounded(place)}. Move it back, or set ` +
      `\`parked: { ${name}: ${rounded(now)} }\` and measure the table and the obstacles again`;
  })[0];
}

/** Watches the other joints during one motion, which was checked against where they stood as it began. */
export class OtherJointsMonitor {
  readonly #parked: readonly Joint[];
  readonly #atStart: readonly Obstacle[];
  #latest: readonly Obstacle[];
  /** The moving links that the motion has been checked against, where they then were. */
  #cleared: readonly Obstacle[] = [];

  constructor(private readonly arm: Arm, private readonly state: ArmState, private readonly scene: Scene) {
    this.#parked = otherJointsOf(arm.urdf, arm.chain).parked;
    this.#atStart = this.#latest = arm.surroundings.movable;
  }

  /** Why the motion must be cancelled, if it must. `rest` gives what remains of it. */
  hazard(rest: () => Trajectory): Refusal | undefined {
    const { arm } = this, stray = unparked(arm, this.#parked), now = arm.surroundings.movable;
    if (stray) return { rule: "collision", reason: stray };
    if (now === this.#latest) return undefined;
    this.#latest = now;
    const moving = movedSince(this.#atStart, now, MOVED);
    if (movedSince(this.#cleared, moving, BERTH / 3).length === 0) return undefined;
    const objects = moving.map(berthOf), refusal = arm.recheck(rest(), this.state, { ...this.scene, objects });
    if (!refusal) return void (this.#cleared = moving);
    const intruder = objects.find(({ id }) => refusal.blockers?.includes(id));
    return { rule: "collision", reason: intruder ? `${intruder.label} came near the arm's way` : refusal.reason };
  }
}

function berthOf({ name = "", pose, size }: Obstacle, index: number): SceneObject {
  const box = { pose, size: add(size, [2 * BERTH, 2 * BERTH, 2 * BERTH]) };
  return { id: `link ${index}`, label: name, ...box, form: "solid", supports: [], sighting: "seen", seenAt: 0 };
}
