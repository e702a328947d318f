/**
 * Measures how often the Gazebo arm builds a random tower. It runs thirty worlds, and so is no part of CI:
 *
 *     deno test -A --no-check tests/stack/gazebo_towers.ts
 * @module
 */
import assert from "node:assert/strict";
import { join } from "node:path";
import { seeded, shuffled } from "../../intents/random.ts";
import { buildTower, gazeboLab } from "./gazebo.ts";

const COLOURS = ["red", "green", "blue", "yellow", "purple"];
/** How far a block may be from the middle of the top of the one beneath, in metres. */
const TOLERANCE = 0.005;

/** Each block stands on the one before with a chance of a third. The seed gives the places and turns of the others. */
function randomTask(blocks, seed) {
  const rng = seeded(seed, "towers");
  const ids = COLOURS.slice(0, blocks);
  const objects = ids.map((id, i) => ({
    id,
    label: `${id} block`,
    ...(i > 0 && rng() < 1 / 3 && { rests_on: ids[i - 1] }),
  }));
  const stands = (tower) => tower.slice(1).every((id, i) => objects[ids.indexOf(id)].rests_on === tower[i]);
  const tower = shuffled(rng, ids);
  return { objects, tower: stands(tower) ? tower.toReversed() : tower };
}

for (const [blocks, seeds, needed] of [[3, 20, 19], [5, 10, 8]]) {
  Deno.test(`at least ${needed} of ${seeds} random towers of ${blocks} blocks stand`, async () => {
    await using lab = await gazeboLab();
    const scene = join(lab.home, "scene.json");
    let standing = 0;
    for (let seed = 1; seed <= seeds; seed++) {
      const { objects, tower } = randomTask(blocks, seed);
      Deno.writeTextFileSync(scene, JSON.stringify({ objects }));
      await using gazebo = await lab.start(["--scene", scene, "--seed", String(seed)]);
      const { status, reason = "", steps, offset, seconds } = await buildTower(lab, gazebo, tower);
      if (status === "done" && offset < TOLERANCE) standing++;
      const figures = `${steps.length} moves, ${(offset * 1000).toFixed(2)} mm off, ${seconds.toFixed(0)} s`;
      console.log(`seed ${seed}: ${status}, ${figures} ${reason}`);
    }
    console.log(`${standing} of ${seeds} stand`);
    assert.ok(standing >= needed);
  });
}
