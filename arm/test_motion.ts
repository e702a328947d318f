import assert from "node:assert/strict";
import type { Arm } from "./arm.ts";
import type { Trajectory } from "./motion/trajectory.ts";
import type { Joints } from "./spec.ts";

/** Where a controller has the joints at every tick. It shares no code with the planner's splines. */
export function ticksOf({ points }: Trajectory, period: number): Joints[] {
  const ticks: Joints[] = [];
  for (let time = 0; time < points.at(-1)!.time; time += period) {
    const next = points.findIndex((point) => point.time > time), a = points[next - 1]!, b = points[next]!;
    const duration = b.time - a.time, t = (time - a.time) / duration, s = 1 - t;
    ticks.push(a.positions.map((start, joint) =>
      s * s * ((1 + 2 * t) * start + t * duration * a.velocities[joint]!) +
      t * t * ((1 + 2 * s) * b.positions[joint]! - s * duration * b.velocities[joint]!)
    ));
  }
  return [...ticks, points.at(-1)!.positions];
}

/** Asserts that a trajectory goes from rest at `start` to rest, within the limits of the URDF and the spec. */
export function assertLawful(arm: Arm, trajectory: Trajectory, start: Joints): void {
  const { points } = trajectory, period = 0.002, ticks = ticksOf(trajectory, period).slice(0, -1);
  const { speed = 1, limits = {}, rules } = arm.spec, zeros = start.map(() => 0);
  assert.deepEqual(points[0], { positions: start, velocities: zeros, time: 0 });
  assert.deepEqual(points.at(-1)!.velocities, zeros);
  assert.ok(points.slice(1).every(({ time }, index) => time > points[index]!.time + 0.001));

  const rates = (values: readonly number[]): number[] =>
    values.slice(1).map((value, i) => (value - values[i]!) / period);
  arm.jointNames.forEach((name, index) => {
    const joint = arm.urdf.joints.find((joint) => joint.name === name)!, values = ticks.map((tick) => tick[index]!);
    const { lower = -Infinity, upper = Infinity, velocity = Infinity, acceleration = 7 } = limits[name] ?? {};
    const within = (most: number) => (value: number): boolean => Math.abs(value) <= most * 1.0001;
    assert.ok(
      values.every((value) => value >= Math.max(joint.lower, lower) && value <= Math.min(joint.upper, upper)),
      name,
    );
    assert.ok(rates(values).every(within(speed * Math.min(joint.velocity || Infinity, velocity))), `speed of ${name}`);
    assert.ok(rates(rates(values)).every(within(speed ** 2 * acceleration)), `acceleration of ${name}`);
  });

  if (!rules?.max_speed) return;
  const tools = ticks.map((tick) => arm.toolPose(tick).position);
  const [x, y, z] = [0, 1, 2].map((axis) => rates(tools.map((tool) => tool[axis]!)));
  assert.ok(x!.every((_, i) => Math.hypot(x![i]!, y![i]!, z![i]!) <= rules.max_speed!), "speed of the tool");
}
