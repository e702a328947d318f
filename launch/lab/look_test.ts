import assert from "node:assert/strict";
import { readYaml } from "../../intents/input/parse.ts";
import { loadScene } from "../../sim/tabletop.ts";
import { describeScene, sceneFileText } from "./look.ts";

const sceneOf = (text) => loadScene(readYaml(text, "scene"), { seed: 0 }).scene;
const SCENE = sceneOf(`objects:
  - { id: "1", label: "red: block\\e[2J", at: [0.4, 0.1], yaw: 0.5 }
  - { id: top, label: small block, rests_on: "1" }
  - { id: bowl, label: bowl, at: [0.5, -0.2] }
  - { id: kept, label: block, rests_on: bowl, at: [0.5, -0.2] }`);

Deno.test("a saved scene reads back as the same scene", () => {
  assert.deepEqual(sceneOf(sceneFileText(SCENE)), SCENE);
});

Deno.test("a saved scene keeps what is round and what is fixed", () => {
  const scene = sceneOf(`objects:
  - { label: stump, at: [0.4, 0.1], yaw: 0, size: [0.06, 0.06, 0.04], round: true }
  - { label: bin, at: [0.5, -0.2], fixed: true }`);
  assert.deepEqual(sceneOf(sceneFileText(scene)), scene);
});

Deno.test("the table says what is on what, and a label cannot steer the terminal", () => {
  const lines = describeScene(SCENE);
  assert.deepEqual(lines.map((line) => line.split(/ {2,}/).at(-1)), [
    "where",
    "on the table",
    "on 1",
    "on the table",
    "in bowl",
  ]);
  assert.ok(!lines.join().includes("\x1b"));
});
