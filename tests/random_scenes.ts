import assert from "node:assert/strict";
import { distance, planarDistance } from "../intents/geometry.ts";
import { seeded, shuffled } from "../intents/random.ts";
import { objectOf } from "../intents/scene.ts";
import { startSimulator } from "../sim/simulator.ts";
import { reach, sceneOf } from "./fixtures.ts";

const COLOURS = ["red", "green", "blue", "yellow", "purple", "orange", "cyan"];

/** Each goal with a check of the true poses that shares no code with the goal's own. */
const TASKS = [
  (ids) => ({
    goal: { stack: ids },
    holds: (at) => ids.every((id, level) => distance(at(id), [...at(ids[0]).slice(0, 2), 0.02 + 0.04 * level]) < 0.005),
  }),
  (ids) => ({
    extra: [{ id: "bowl", label: "white bowl" }],
    goal: ids.slice(0, 4).map((id) => ({ inside: [id, "bowl"] })),
    holds: (at) => ids.slice(0, 4).every((id) => planarDistance(at(id), at("bowl")) < 0.07 && at(id)[2] < 0.03),
  }),
  (ids) => ({
    goal: { together: ids },
    holds(at) {
      const group = new Set([ids[0]]);
      for (const a of group) for (const b of ids) if (planarDistance(at(a), at(b)) <= 0.12) group.add(b);
      return group.size === ids.length;
    },
  }),
];

function randomTask(seed) {
  const rng = seeded(seed, "task"), ids = shuffled(rng, COLOURS).slice(0, 3 + seed % 5);
  const task = TASKS[seed % TASKS.length](shuffled(rng, ids));
  const blocks = ids.map((id, i) => ({
    id,
    label: `${id} block`,
    yaw: rng() * 2 * Math.PI,
    ...i > 0 && rng() < 0.35 && { rests_on: ids[i - 1] },
  }));
  return { ...task, scene: sceneOf([...blocks, ...task.extra ?? []], seed) };
}

export async function assertRandomScenesReached(count) {
  await using simulator = await startSimulator({ scene: randomTask(0).scene });
  const missed = [], errors = [], strays = [];
  for (let seed = 0; seed < count; seed++) {
    const { scene, goal, holds } = randomTask(seed);
    simulator.reset(scene, seed);
    const at = (id) => objectOf(simulator.truth(), id).pose.position;
    const onEvent = ({ type, step }) =>
      type === "moved" && errors.push(distance(at(step.option.object), step.option.pose.position));
    const { status, reason } = await reach(simulator, goal, { seed, onEvent });
    if (status !== "done" || !holds(at)) missed.push(`${seed}: ${status} ${reason}`);
    strays.push(...simulator.touches().filter(({ grasped }) => !grasped));
  }
  const worst = Math.max(...errors);
  console.log(
    `${count - missed.length} of ${count} reached in ${errors.length} moves; ` +
      `${strays.length} stray touches; worst placement ${(1000 * worst).toFixed(2)} mm`,
  );
  assert.ok(missed.length <= 0.02 * count, missed.join("\n"));
  assert.deepEqual(strays, []);
  assert.ok(worst <= 0.003);
}
