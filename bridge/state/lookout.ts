import { type Convex, gapBetween } from "../../arm/collision/convex.ts";
import { nearestTurns } from "../../arm/kinematics/inverse.ts";
import { IDENTITY } from "../../arm/kinematics/transform.ts";
import { partWay } from "../../arm/motion/rrt.ts";
import type { ArmState } from "../../arm/motion/trajectory.ts";
import type { Joints } from "../../arm/spec.ts";
import { bottomOf, cornersOf, topOf, type Vec3 } from "../../intents/geometry.ts";
import { findObject, type Scene, type SceneObject } from "../../intents/scene.ts";
import { isUnder } from "../../perception/tracking/belief.ts";
import { UNSEEN_LABEL } from "../../perception/tracking/unseen.ts";
import type { RobotIO } from "../robot_io.ts";
import { PADDING } from "./robot_view.ts";

/** Shares of the way home to stop at: `sighted` are tested by lines of sight, and `tried` by looking from there. */
const SHARES = { sighted: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7], tried: [1 / 3, 1 / 2, 2 / 3] };
/** How much more than its padding the arm keeps from a line of sight, since an object may land a little off. In metres. */
const ROOM = 0.005;

/**
 * A pose on the way home that hides no object, where the arm waits between two moves. A depth camera's viewpoint is
 * known, so the pose is computed. With any other source, the arm tries a pose and checks what is detected from there.
 */
export class Lookout {
  /** The table as it should be, while the arm stands at a lookout. */
  #expected: Scene | undefined;
  #failures = 0;

  constructor(private readonly io: RobotIO) {}

  get isOccupied(): boolean {
    return this.#expected !== undefined;
  }

  /** Whether the arm is known to hide nothing, so that what is not seen is not there. */
  get isClear(): boolean {
    return this.#expected?.viewpoint !== undefined;
  }

  /** The nearest that should do, for an arm that has retreated. None if it must go home. */
  choose({ joints, width }: ArmState, scene: Scene): Joints | undefined {
    const { arm, camera } = this.io, home = nearestTurns(arm.model, arm.spec.home, joints);
    if (camera.isOnArm) return undefined;
    const poseAt = (share: number) => partWay(joints, home, share);
    if (!scene.viewpoint) return SHARES.tried.map(poseAt)[this.#failures];
    return SHARES.sighted.values().map(poseAt).find((joints) => !this.#hidesAny({ joints, width }, scene, ROOM));
  }

  arrive(expected: Scene): void {
    this.#expected = expected;
  }

  leave(): void {
    this.#expected = undefined;
  }

  /** A look may have failed for a passing reason, so each task tries a little further from home again. */
  endTask(): void {
    this.leave();
    this.#failures = Math.max(0, Math.min(this.#failures, SHARES.tried.length) - 1);
  }

  /** Whether a look from here has shown all that one from home could. If not, the next lookout is nearer to home. */
  judge(state: ArmState, scene: Scene): boolean {
    const isExplained = (it: SceneObject) =>
      it.label !== UNSEEN_LABEL && !it.unconfirmed && (this.isClear || it.sighting === "seen" || isUnder(scene, it));
    const suffices = this.#expected!.objects.every(({ id }) => findObject(scene, id)) &&
      scene.objects.every(isExplained) && !(this.isClear && this.#hidesAny(state, scene));
    if (!suffices) this.#failures++;
    return suffices;
  }

  #hidesAny(state: ArmState, { objects, viewpoint }: Scene, room = 0): boolean {
    const parts = this.io.arm.partsAt(state);
    return objects.some((object) => {
      const corners = cornersOf(object).flatMap(([x, y]) =>
        [bottomOf(object), topOf(object)].map((z): Vec3 => [x, y, z])
      );
      const sight: Convex = { shape: { kind: "hull", points: [viewpoint!, ...corners] }, pose: IDENTITY };
      return parts.some((part) => gapBetween(part, sight, PADDING[part.role] + room) < PADDING[part.role] + room);
    });
  }
}
