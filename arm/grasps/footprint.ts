import {
  bottomOf,
  type Box,
  cornersOf,
  footprintsMeet,
  gapToPoint,
  planarDistance,
  type Point,
  radiusOf,
  toBase,
  topOf,
} from "../../intents/geometry.ts";
import type { Region } from "../../intents/rules.ts";
import type { Id, Scene } from "../../intents/scene.ts";
import { GRIPPER_MARGIN, workspaceOf } from "../collision/clearance.ts";
import { boundsOf, LINK_MARGIN } from "../collision/convex.ts";
import { type Obstacle, obstaclesOf } from "../collision/obstacles.ts";
import { Posture } from "../collision/posture.ts";
import { maxWidthOf, palmOf } from "../grippers/gripper.ts";
import type { TopDownIk } from "../kinematics/top_down.ts";
import { compose, invert, translation } from "../kinematics/transform.ts";
import { type ArmModel, fixedObstaclesOf } from "../model.ts";
import type { Joints } from "../spec.ts";
import type { ObjectGrasp } from "./generators/generator.ts";

/** One way for the gripper to stand over an object's place. */
export interface GraspCandidate {
  readonly grip: Grip;
  /** How far the wrist swings round the tool, in radians. */
  readonly swivel: number;
  /** The gap between the fingers on the way down and up. */
  readonly opening: number;
  /** How low the tool may go, in metres above the object's bottom. */
  readonly lowest: number;
  /** What is under the arm there, each with how low it lets the tool go. */
  readonly under: Under;
  /** Whether the gripper would stick out of the workspace. */
  readonly outside: boolean;
}

type Under = readonly { readonly obstacle: Obstacle; readonly lowest: number }[];

/** A grasp at an object's place. */
export interface Grip extends Omit<ObjectGrasp, "turns" | "offset"> {
  /** Of the tool, seen from above. */
  readonly position: Point;
  /** The heading of the tool. Half a turn more serves as well. */
  readonly yaw: number;
}

/** A piece of the arm seen from above, with the heights of its ends over the tool. */
interface Tier {
  readonly footprint: Box;
  readonly bottom: number;
  readonly top: number;
  /** Whether it is the circle within its footprint. */
  readonly round?: boolean;
  readonly margin: number;
}

/** Room between each finger and the object, from the most forgiving of errors in perception to the least. */
export const FINGER_ROOM = [0.012, 0.007, 0.004];

/** A little more than the check of the whole path asks for, so that what passes here passes there. */
export const GRASP_MARGIN = GRIPPER_MARGIN + 0.001;

/** How far the tool rises from a grasp at the least, in metres. */
export const LEAST_LIFT = 0.02;

/** The gripper and the wrist as seen from above, for telling from footprints alone how low they can go. */
export class GripperFootprint {
  readonly #fixed: readonly Obstacle[];
  readonly #workspace: Region | undefined;
  /** As they are at home, about the tool. They swing with the arm. */
  readonly #wrist: readonly Tier[];
  readonly #radius: number;

  constructor(readonly model: ArmModel, readonly solver: TopDownIk) {
    const { finger, hand } = model.spec.gripper;
    this.#fixed = fixedObstaclesOf(model);
    this.#workspace = workspaceOf(model);
    this.#wrist = wristTiers(model, solver.home);
    this.#radius = LINK_MARGIN + Math.max(
      radiusOf({ size: hand }),
      radiusOf({ size: [finger[0], maxWidthOf(model.spec.gripper) + 2 * finger[1], 0] }),
      ...this.#wrist.map(({ footprint }) => planarDistance(footprint.pose.position, [0, 0]) + radiusOf(footprint)),
    );
  }

  /** What rises beside or above a place for an object, near enough to matter to a tool up to `offset` from its centre. */
  neighbours(scene: Scene, id: Id, place: Box, offset = 0): Obstacle[] {
    const floor = bottomOf(place) + 0.001, near: Obstacle[] = [];
    const radius = Math.max(this.#radius, radiusOf(place)) + offset;
    const matters = (box: Box): boolean =>
      topOf(box) > floor && planarDistance(box.pose.position, place.pose.position) < radius + radiusOf(box);
    for (const object of scene.objects) {
      if (matters(object) && object.id !== id) near.push(...obstaclesOf(object).filter(matters));
    }
    return near.concat(this.#fixed.filter(matters), this.model.surroundings.movable.filter(matters));
  }

  /**
   * The ways to stand for some grips. Of many, only the best `enough` are kept, and the search ends once so many lack
   * nothing. If none of them can be had, all are kept, for a refusal to choose from.
   */
  candidates(place: Box, neighbours: readonly Obstacle[], grips: Iterable<Grip>, enough: number): GraspCandidate[] {
    const tried: { ways: GraspCandidate[]; lack: number }[] = [];
    let flawless = 0, wrist: { position: Point; under: Under } | undefined;
    for (const grip of grips) {
      // The wrist does not turn with the hand, so grips at one position share what is under it.
      const { position } = grip;
      if (wrist?.position !== position) wrist = { position, under: this.#underWrist(place, neighbours, position, 0) };
      const openings = this.#openingsOf(grip), ways = this.#waysFor(place, neighbours, grip, openings, wrist.under);
      let lack = Infinity;
      for (const { lowest, opening } of ways) {
        const shallow = Math.max(lowest - grip.wanted, 0) + Number(lowest > grip.highest);
        lack = Math.min(lack, shallow + (openings[0]! - opening) / 2);
      }
      tried.push({ ways, lack });
      if (lack === 0 && ++flawless === enough) break;
    }
    const choose = tried.length > enough && tried.some(({ lack }) => lack < 1), kept: GraspCandidate[] = [];
    for (const { ways } of choose ? tried.sort((a, b) => a.lack - b.lack).slice(0, enough) : tried) kept.push(...ways);
    return kept;
  }

  /** The gaps that the fingers may be opened to for a grip, widest first. */
  #openingsOf({ width, wall }: Pick<Grip, "width" | "wall">): readonly number[] {
    return wall?.openings ?? FINGER_ROOM.map((room) => Math.min(width + 2 * room, maxWidthOf(this.model.spec.gripper)));
  }

  /** Whether a footprint sticks out of the workspace. */
  isOutside(footprint: Box): boolean {
    if (!this.#workspace) return false;
    const { min, max } = this.#workspace;
    return cornersOf(footprint).some(([x, y]) =>
      Math.min(x - min[0], max[0] - x, y - min[1], max[1] - y) < GRASP_MARGIN
    );
  }

  /** An object can be moved out of the way; round what is fixed, the arm swivels. */
  #waysFor(
    place: Box,
    neighbours: readonly Obstacle[],
    grip: Grip,
    openings: readonly number[],
    wrist: Under,
  ): GraspCandidate[] {
    const straight = this.#candidate(place, neighbours, grip, openings, { swivel: 0, wrist });
    const swivels = straight.under.some(({ obstacle, lowest }) => obstacle.id === undefined && lowest > grip.wanted);
    if (!swivels) return [straight];
    return [
      straight,
      ...this.solver.swivels.map((swivel) => {
        const wrist = this.#underWrist(place, neighbours, grip.position, swivel);
        return this.#candidate(place, neighbours, grip, openings, { swivel, wrist });
      }),
    ];
  }

  /** The candidate with the most room between the fingers that lets the tool down as far as wanted, or else the lowest. */
  #candidate(
    place: Box,
    neighbours: readonly Obstacle[],
    grip: Grip,
    openings: readonly number[],
    { swivel, wrist }: { swivel: number; wrist: Under },
  ): GraspCandidate {
    const { yaw, wanted } = grip, { gripper } = this.model.spec, palm = palmOf(gripper);
    const position = [grip.position[0], grip.position[1], 0] as const;
    const outline = { pose: { position, yaw }, size: gripper.hand };
    const hand = { footprint: outline, bottom: palm, top: palm + gripper.hand[2], margin: GRASP_MARGIN };
    const above = under(hand, place, neighbours).concat(wrist);
    let best: GraspCandidate | undefined;
    for (const opening of openings) {
      const footprint: Box = { pose: { position, yaw }, size: [gripper.finger[0], opening + 2 * gripper.finger[1], 0] };
      const fingers = { footprint, bottom: -gripper.fingertip - gripper.advance, top: palm, margin: GRASP_MARGIN };
      const all = above.concat(under(fingers, place, neighbours));
      const outside = this.isOutside(footprint) || this.isOutside(outline);
      const lowest = outside ? Infinity : all.reduce((most, { lowest }) => Math.max(most, lowest), -Infinity);
      if (!best || lowest < best.lowest) best = { grip, swivel, opening, lowest, under: all, outside };
      if (lowest <= wanted) break;
    }
    return best!;
  }

  #underWrist(place: Box, neighbours: readonly Obstacle[], [toolX, toolY]: Point, swivel: number): Under {
    if (neighbours.length === 0) return [];
    const position = [toolX, toolY, 0] as const, yaw = this.solver.swingTo(position) + swivel;
    return this.#wrist.flatMap(({ footprint: { pose, size }, bottom, top, margin, round = false }) => {
      const [x, y] = toBase({ position, yaw }, pose.position);
      const footprint: Box = { pose: { position: [x, y, 0], yaw }, size };
      return under({ footprint, bottom, top, margin, round }, place, neighbours);
    });
  }
}

function under(tier: Tier, place: Box, neighbours: readonly Obstacle[]): Under {
  const floor = bottomOf(place), ceiling = topOf(place) + LEAST_LIFT + tier.top;
  const clearing = ({ top }: Obstacle) => top + tier.margin - tier.bottom;
  return neighbours.filter((it) => clearing(it) > floor && it.bottom < ceiling && isUnder(tier, it))
    .map((obstacle) => ({ obstacle, lowest: clearing(obstacle) - floor }));
}

function isUnder({ footprint, round, bottom, margin: least }: Tier, obstacle: Obstacle): boolean {
  // Only the fingers have to get close to an object's neighbours.
  const margin = least + (bottom > 0 ? obstacle.error ?? 0 : 0);
  if (!round) return footprintsMeet(footprint, obstacle, margin);
  return gapToPoint(obstacle, footprint.pose.position) < footprint.size[0] / 2 + margin;
}

/** The links of the last two stages. While the tool points down, they keep their place about it. */
function wristTiers({ chain, parts }: ArmModel, home: Joints): Tier[] {
  const posture = new Posture(chain, home), last = chain.stages.length - 1, tool = posture.tool;
  if (!posture.pointsDown) return [];
  const fromTool = invert(translation(tool.position));
  return parts.filter(({ role, stage }) => role === "link" && stage >= last - 1).flatMap((part): Tier[] => {
    const { shape, pose } = posture.place(part), { min, max } = boundsOf({ shape, pose: compose(fromTool, pose) });
    const position = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, 0] as const;
    // What is off the last joint's axis, such as a camera, goes round with it. The check of the whole path sees to that.
    if (part.stage === last && planarDistance(position, [0, 0]) > LINK_MARGIN) return [];
    const footprint: Box = { pose: { position, yaw: 0 }, size: [max[0] - min[0], max[1] - min[1], 0] };
    const round = "radius" in shape && Math.max(...footprint.size) < 2 * shape.radius + 0.002;
    return [{ footprint, round, bottom: min[2], top: max[2], margin: LINK_MARGIN + 0.001 }];
  });
}
