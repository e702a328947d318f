import assert from "node:assert/strict";
import * as fc from "fast-check";
import { boundsOf } from "../../intents/geometry.ts";
import { keyOfRequest, ModelClient } from "../models/client.ts";
import { outlineOf } from "./outline.ts";
import { photographOf, seeingModel, thing } from "./test_camera.ts";
import { cropOf, guessName, readName } from "./vision.ts";

const RED = thing("red", "red block", [0.4, 0.1]), BLUE = thing("blue", "blue block", [0.6, -0.2]);
const PHOTOGRAPH = photographOf({ objects: [RED, BLUE] });
const read = (text, complete = true) => readName({ text, complete });
const boundsAround = (object) => boundsOf(outlineOf(PHOTOGRAPH, object));

Deno.test("a reply becomes a few plain words without colours, or is refused", () => {
  const names = [" Mug.", '"A red Power-Drill"', "**An orange**", "Orange juice", "Théière"].map((text) => read(text));
  assert.deepEqual(names, ["mug", "power drill", "orange", "juice", "théière"]);
  for (const text of ["", "Red.", "42", "mug\nbowl", "cup\x1b[2J", "I cannot tell what that is", "x".repeat(41)]) {
    assert.throws(() => read(text), Error, text);
  }
  assert.throws(() => read("It is a", false));
});

Deno.test("a crop has its object in the middle, and stays within the photograph", () => {
  const { width, height, data } = cropOf(PHOTOGRAPH, boundsAround(BLUE));
  const middle = 3 * (height / 2 * width + width / 2);
  assert.deepEqual([...data.subarray(middle, middle + 3)], BLUE.colour);
  const corner = fc.tuple(fc.integer({ min: -500, max: 800 }), fc.integer({ min: -500, max: 800 }));
  return fc.assert(
    fc.property(corner, corner, (a, b) => !cropOf(PHOTOGRAPH, boundsOf([a, b]))?.data.includes(0)),
    { seed: 1 },
  );
});

Deno.test("what is behind the camera or out of the picture has no outline, and the model is not asked", async () => {
  const model = seeingModel("cube"), above = { ...RED, pose: { position: [0.4, 0.1, 2], yaw: 0 } };
  for (const object of [above, thing("far", "red block", [0.5, 3])]) {
    assert.deepEqual(outlineOf(PHOTOGRAPH, object), []);
    assert.equal(await guessName(new ModelClient(model), PHOTOGRAPH, boundsAround(object)), undefined);
  }
  assert.equal(model.requests.length, 0);
});

Deno.test("a stored name is found by its image, and a request without images keeps its key", async () => {
  const client = new ModelClient(seeingModel("cube", "die"), { cache: new Map() }), names = [];
  for (const object of [RED, BLUE, RED]) names.push(await guessName(client, PHOTOGRAPH, boundsAround(object)));
  assert.deepEqual([names, client.calls], [["cube", "die", "cube"], 2]);
  const request = { kind: "test", messages: [{ role: "user", content: "Yes?" }], maxTokens: 1 };
  assert.equal(keyOfRequest("abc", request), "0e639d15e0d102abd9d1dcc066ebdc504fc016705070a821b1e0e9f162eb4870");
});
