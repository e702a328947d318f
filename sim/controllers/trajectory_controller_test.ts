import assert from "node:assert/strict";
import { toTime, trajectoryGoalSchema } from "../../bridge/rosbridge/messages.ts";
import { restingJoint } from "./joints.ts";
import { TrajectoryController } from "./trajectory_controller.ts";

const point = (seconds, positions, rest = {}) => ({ positions, time_from_start: toTime(seconds), ...rest });
const goalOf = (points, rest = {}) => ({ trajectory: { joint_names: ["a", "b"], points }, ...rest });

/** Two joints that follow their targets exactly, unless they are stuck. */
function bench({ stuck = false } = {}) {
  const joints = [restingJoint("a", 0, 1), restingJoint("b", 0, 1)];
  const controller = new TrajectoryController(joints), ends = [], feedback = [];
  let time = 100;
  const handle = {
    feedback: (values) => feedback.push(values),
    end: (ending, { error_code }) => ends.push([ending, error_code]),
  };
  const send = (goal) => controller.start(trajectoryGoalSchema.parse(goal), handle, time);
  const run = (seconds) => {
    for (let step = 0; step < seconds * 100; step++, time += 0.01) {
      controller.update(time, 0.01);
      if (stuck) continue;
      for (const joint of joints) [joint.position, joint.velocity] = [joint.target.position, joint.target.velocity];
    }
  };
  return { controller, joints, ends, feedback, send, run };
}

Deno.test("joints may be named in any order, and feedback comes at 20 Hz", () => {
  const { send, run, joints, ends, feedback } = bench();
  send({ trajectory: { joint_names: ["b", "a"], points: [point(1, [0.5, -0.25])] } });
  run(1.1);
  assert.deepEqual(joints.map(({ position }) => position), [-0.25, 0.5]);
  assert.deepEqual(ends, [["succeeded", 0]]);
  assert.equal(feedback.length, 21);
});

Deno.test("what ros2_control rejects is rejected", () => {
  const { send, controller } = bench();
  const bad = {
    "a missing joint": { trajectory: { joint_names: ["a"], points: [point(1, [0])] } },
    "an unknown joint": { trajectory: { joint_names: ["a", "c"], points: [point(1, [0, 0])] } },
    "no points": goalOf([]),
    "too few positions": goalOf([point(1, [0])]),
    "too few velocities": goalOf([point(1, [0, 0], { velocities: [0] })]),
    "times that do not rise": goalOf([point(1, [0, 0]), point(1, [1, 1])]),
    "a moving end": goalOf([point(1, [0, 0], { velocities: [0, 1e-6] })]),
    "efforts": goalOf([point(1, [0, 0], { effort: [1, 1] })]),
    "an end in the past": { trajectory: { ...goalOf([point(1, [0, 0])]).trajectory, header: { stamp: { sec: 5 } } } },
  };
  for (const [name, goal] of Object.entries(bad)) assert.equal(send(goal), undefined, name);
  controller.active = false;
  assert.equal(send(goalOf([point(1, [0, 0])])), undefined);
});

Deno.test("without tolerances, a stuck arm still succeeds", () => {
  const { send, run, ends } = bench({ stuck: true });
  send(goalOf([point(1, [1, 1])]));
  run(1.1);
  assert.deepEqual(ends, [["succeeded", 0]]);
});

Deno.test("a missed tolerance aborts with its code, or waits for ever without a goal time", () => {
  const tolerance = [{ name: "b", position: 0.1 }];
  const cases = [
    [{ path_tolerance: tolerance }, [["aborted", -4]]],
    [{ goal_tolerance: tolerance, goal_time_tolerance: { sec: 1 } }, [["aborted", -5]]],
    [{ goal_tolerance: tolerance }, []],
    [{ path_tolerance: [...tolerance, { name: "unknown" }] }, [["succeeded", 0]]],
  ];
  for (const [tolerances, expected] of cases) {
    const { send, run, ends } = bench({ stuck: true });
    send(goalOf([point(1, [1, 1])], tolerances));
    run(5);
    assert.deepEqual(ends, expected);
  }
});

Deno.test("a cancel holds the measured position, and ends with code 0", () => {
  const { send, run, ends, joints: [joint] } = bench();
  const cancel = send(goalOf([point(1, [1, 1])]));
  run(0.5);
  cancel();
  run(1);
  assert.ok(Math.abs(joint.position - 0.5) < 0.02);
  assert.deepEqual(ends, [["canceled", 0]]);
});

Deno.test("a new goal aborts the running one, and a rejected one does not", () => {
  const { send, run, ends } = bench();
  send(goalOf([point(1, [1, 1])]));
  run(0.5);
  send(goalOf([]));
  assert.deepEqual(ends, []);
  send(goalOf([point(1, [0, 0])]));
  run(1.1);
  assert.deepEqual(ends, [["aborted", -1], ["succeeded", 0]]);
});

Deno.test("the speed slider stretches a trajectory's time", () => {
  const { send, run, controller, joints: [joint] } = bench();
  controller.speedScaling = 0.1;
  send(goalOf([point(1, [1, 1])]));
  run(5);
  assert.ok(Math.abs(joint.position - 0.5) < 0.01 && controller.busy);
});
