import assert from "node:assert/strict";
import { KINDS } from "../../intents/catalogue_kinds.ts";
import { areasOverlap, isInArea } from "../../intents/geometry.ts";
import { sceneWith } from "../../intents/test_scenes.ts";
import { sceneMessageOf } from "../foxglove/messages.ts";
import { placeCaptions } from "./captions.ts";
import { drawScene } from "./table_picture.ts";

function pictureOf(entries) {
  const scene = sceneMessageOf(sceneWith(entries));
  return String(drawScene(scene, [scene]));
}

const captionsIn = (svg) => [...svg.matchAll(/<text[^>]*>(.*?)<\/text>/gs)].map(([, words]) => words.trim());
const outlinesIn = (svg) => [...svg.matchAll(/class="side" points="(.*?)"/g)].map(([, it]) => it.split(" ").length);

Deno.test("every object on a crowded table is named, and look-alikes by their ids", () => {
  const dice = Array.from({ length: 18 }, (_, i) => ({ label: `die ${i}` }));
  const captions = captionsIn(pictureOf([{ id: "a", label: "can" }, { id: "b", label: "can" }, ...dice]));
  assert.deepEqual(captions, ["can &quot;a&quot;", "can &quot;b&quot;", ...dice.map(({ label }) => label)]);
});

Deno.test("a block has corners, a ball has none, and a mug has a handle if its box has room for one", () => {
  assert.deepEqual(outlinesIn(pictureOf([{ label: "block", yaw: 0.5 }])), [6]);
  assert.ok(outlinesIn(pictureOf([{ label: "ball", size: [0.07, 0.07, 0.07] }]))[0] > 12);
  assert.equal(outlinesIn(pictureOf([{ label: "mug" }])).length, 0);
  assert.equal(outlinesIn(pictureOf([{ label: "mug", size: [0.117, 0.082, 0.082] }])).length, 3);
});

Deno.test("all of the catalogue can be drawn, at its own size and as a speck", () => {
  for (const { name, size } of KINDS) {
    for (const sides of [size, [0.001, 0.001, 0.001]]) {
      const svg = pictureOf([{ label: name, size: sides, at: [0.5, 0] }]);
      assert.deepEqual(captionsIn(svg), [name]);
      assert.doesNotMatch(svg, /NaN|Infinity|undefined/);
    }
  }
});

Deno.test("the captions of things in a huddle at the page's edge keep apart, and on the page", () => {
  const page = { min: [0, 0], max: [800, 500] };
  const captions = [0, 1, 2, 3, 4, 5].map((i) => ({
    words: "soup can",
    of: { min: [20 * i, 40], max: [20 * i + 40, 100] },
  }));
  const places = placeCaptions(captions, page, 20);
  for (const [i, place] of places.entries()) {
    assert.ok(isInArea(page, place.min) && isInArea(page, place.max));
    assert.ok(!places.slice(0, i).some((other) => areasOverlap(place, other)));
  }
});
