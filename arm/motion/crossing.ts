import { inOneColumn } from "../collision/posture.ts";
import { type Chain, toolPoseOf } from "../kinematics/forward.ts";
import { pointAt } from "./spline.ts";
import type { Trajectory, TrajectoryPoint } from "./trajectory.ts";

/** The moment at which the tool leaves a column is found by halving a span this many times. */
const BISECTIONS = 8;

/** The part of a motion between its vertical ends: from where the tool leaves one column to where it enters the other. */
export function crossingOf(chain: Chain, trajectory: Trajectory): Trajectory {
  const edgeOfColumn = (points: readonly TrajectoryPoint[]): TrajectoryPoint => {
    const foot = toolPoseOf(chain, points[0]!.positions);
    const hasLeft = ({ positions }: TrajectoryPoint) => !inOneColumn(foot, toolPoseOf(chain, positions));
    const first = points.findIndex(hasLeft);
    if (first <= 0) return points.at(first)!;
    let [inside, outside] = [points[first - 1]!, points[first]!];
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = pointAt(trajectory, (inside.time + outside.time) / 2);
      [inside, outside] = hasLeft(middle) ? [inside, middle] : [middle, outside];
    }
    return outside;
  };
  const { points } = trajectory, start = edgeOfColumn(points), end = edgeOfColumn(points.toReversed());
  if (start.time >= end.time) return { points: [start] };
  return { points: [start, ...points.filter(({ time }) => time > start.time && time < end.time), end] };
}
