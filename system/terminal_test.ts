import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readYaml } from "../intents/input/parse.ts";
import { sceneFileText } from "../launch/lab/look.ts";
import { afford } from "../tests/fixtures.ts";
import { toJson } from "./terminal.ts";

const UNSAFE = /(?!\n)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/u;
const texts = fc.string({
  unit: fc.constantFrom(..."a é😀\\\"'#\n\t\x1b\x7f\x85\x9b\u061c\u200f\u2028\u2029\u202e\u2066"),
});

Deno.test("JSON and saved scenes hold no control character, and parse to the same text", async () => {
  await fc.assert(
    fc.property(texts, (label) => {
      const object = { id: label, label, pose: { position: [0, 0, 0], yaw: 0 }, size: [1, 1, 1], supports: [] };
      const json = toJson({ [label]: label }, 2), yaml = sceneFileText({ objects: [object] });
      assert.doesNotMatch(json + yaml, UNSAFE);
      assert.deepEqual(JSON.parse(json), { [label]: label });
      assert.equal(readYaml(yaml, "scene.yaml").value.objects[0].label, label);
    }),
    { seed: 1, numRuns: 500 },
  );
});

Deno.test("a label's control characters reach no output raw", async () => {
  const label = "red\x9b2J\u202e\u2028 block", files = { "scene.yaml": JSON.stringify({ objects: [{ label }] }) };
  const plan = (...args) => afford(["plan", "--scene", "scene.yaml", "--model", "none", "--json", ...args], { files });
  const outputs = [
    await plan("--goal", "place: [{ label: block }, [0.5, 0.2]]"),
    await plan("--goal", "stack: [a, b]"),
    await plan(`--${label}`),
  ];
  assert.equal(JSON.parse(outputs[0].stdout).objects[0].label, label);
  for (const { stdout, stderr } of outputs) assert.doesNotMatch(stdout + stderr, UNSAFE);
});
