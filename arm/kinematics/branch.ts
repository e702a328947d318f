/** The same pose of the tool can be reached with the shoulder, the elbow and the wrist each one of two ways round. */
import { distance, type Vec3 } from "../../intents/geometry.ts";
import type { Joints } from "../spec.ts";
import { type Chain, framesOf, spanOf } from "./forward.ts";
import { cross, dot, rotate, subtract } from "./transform.ts";

/** Of the tool, in metres. */
const NEAR_HOME = 0.05;
/** Of the elbow, as a share of the arm's length. A shoulder or a wrist that flips moves it by less. */
const NEAR_ELBOW = 0.25;

/** Whether two poses put the tool and the elbow in about the same places, and so hide about the same of the table. */
export function standsAlike(chain: Chain, a: Joints, b: Joints): boolean {
  const [first, second] = [framesOf(chain, a), framesOf(chain, b)];
  const gap = (frame: number): number => distance(first.at(frame)!.position, second.at(frame)!.position);
  return gap(-1) <= NEAR_HOME && gap(elbowOf(chain)) <= NEAR_ELBOW * spanOf(chain);
}

const elbowOf = ({ stages }: Chain): number => stages.length >= 7 ? 3 : 2;

/** Which way the elbow is bent: the sign tells the branches apart. The elbow is the fourth joint of seven, or the third. */
export function bendOf(chain: Chain, joints: Joints): number {
  const frames = framesOf(chain, joints), elbow = elbowOf(chain);
  const { position, rotation } = frames[elbow]!;
  const upper = subtract(position, frames[1]!.position);
  const fore = [elbow + 1, elbow + 2].map((stage) => subtract(frames[stage]!.position, position));
  // A forearm that ends in a roll joint reaches on to the joint after it.
  const axis = rotate(rotation, chain.stages[elbow]!.joint.axis);
  const next = rotate(frames[elbow + 1]!.rotation, chain.stages[elbow + 1]!.joint.axis);
  return dot(axis, cross(upper, fore[Math.abs(dot(axis, next)) > 0.9 ? 0 : 1]!));
}

/** Whether two poses have the shoulder, the elbow and the wrist the same way round. */
export function isSameBranch(chain: Chain, a: Joints, b: Joints): boolean {
  return [sideOf, bendOf, pitchOf].every((signOf) => signOf(chain, a) * signOf(chain, b) >= 0);
}

/** Whether the last joint lies before the shoulder or behind it, by its sign. */
function sideOf(chain: Chain, joints: Joints): number {
  const frames = framesOf(chain, joints), [first, second] = axesOf(chain, joints);
  return dot(cross(first!, second!), subtract(frames.at(-2)!.position, frames[0]!.position));
}

/** Which way the last joint but one is turned, by its sign. A wrist of two joints cannot flip. */
function pitchOf(chain: Chain, joints: Joints): number {
  const [before, pitch, last] = axesOf(chain, joints).slice(-3);
  return joints.length > 5 ? dot(pitch!, cross(before!, last!)) : 0;
}

function axesOf(chain: Chain, joints: Joints): Vec3[] {
  const frames = framesOf(chain, joints);
  return chain.stages.map(({ joint }, stage) => rotate(frames[stage]!.rotation, joint.axis));
}
