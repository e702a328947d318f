import assert from "node:assert/strict";
import { between, seeded, shuffled } from "../../intents/random.ts";
import { findObject, objectOf } from "../../intents/scene.ts";
import { profileWith } from "../test_profile.ts";
import { Tracker } from "./tracker.ts";

const block = (id, [x, y, z = 0.02], label = `${id} block`) => ({
  id,
  label,
  pose: { position: [x, y, z], yaw: 0 },
  size: [0.04, 0.04, 0.04],
});

const BIN = { id: "bin", label: "bin", at: [0.5, -0.2], size: [0.2, 0.2, 0.06] };

function tracking(profile = {}) {
  const tracker = new Tracker(profileWith(profile));
  let time = 0;
  const look = (...frames) => {
    tracker.see(frames.map((detections) => ({ time: ++time, detections })));
    return tracker.scene;
  };
  return { tracker, look };
}

const summary = ({ objects }) => objects.map(({ id, sighting, supports }) => [id, sighting, ...supports].join(" "));

Deno.test("a covered object stays where it was, with the time it was last seen", () => {
  const { look } = tracking();
  look([block("red", [0.5, 0]), block("blue", [0.4, 0])]);
  const scene = look([block("blue", [0.5, 0, 0.06])]);
  assert.deepEqual(summary(scene), ["red inferred", "blue seen red"]);
  assert.deepEqual(scene.objects.map(({ seenAt }) => seenAt), [1, 2]);
});

Deno.test("an unseen object stays an obstacle until another is seen in its place", () => {
  const { look } = tracking();
  look([block("red", [0.5, 0]), block("blue", [0.4, 0])]);
  assert.deepEqual(summary(look([])), ["red inferred", "blue inferred"]);
  assert.deepEqual(summary(look([block("blue", [0.5, 0])])), ["blue seen"]);
  assert.deepEqual(summary(look([block("", [0.3, 0], "red block")])), ["red seen", "blue inferred"]);
});

Deno.test("for a camera that sees everything, an unseen object is gone", () => {
  const { look } = tracking({ perception: { sees_everything: true } });
  look([block("red", [0.5, 0])]);
  assert.deepEqual(look([]).objects, []);
});

Deno.test("an object that was let go in a bin and is not seen is inferred to be in it, even if a look-alike turns up", () => {
  const { tracker, look } = tracking({ fixtures: [BIN] });
  look([block("red", [0.5, 0.1])]);
  tracker.hold("red", block("red", [0.5, -0.2, 0.026]));
  assert.deepEqual(summary(look([block("red", [0.51, -0.2, 0.03])])), ["red held", "bin seen"]);
  tracker.letGo("red");
  assert.deepEqual(summary(look([])), ["red inferred bin", "bin seen"]);
  assert.deepEqual(summary(look([block("9", [0.3, 0.1], "red block")])), [
    "red seen",
    "bin seen",
    "leftover_1 inferred bin",
  ]);
});

Deno.test("a fixture that the camera does see is not doubled", () => {
  const { look } = tracking({ fixtures: [BIN] });
  const { objects } = look([{ ...block("7", [0.505, -0.2, 0.03], "bin"), size: BIN.size }]);
  assert.deepEqual(objects.map(({ id, form, fixed }) => [id, form, fixed]), [["bin", "container", true]]);
});

Deno.test("look-alikes keep their ids through reshuffled or missing ids, noise, gaps and a move", () => {
  for (const hasIds of [true, false]) {
    const rng = seeded(1), { look } = tracking();
    const places = [[0.3, 0], [0.35, 0], [0.4, 0], [0.45, 0]];
    const noisy = (place) => place.map((value) => value + between(rng, -0.005, 0.005));
    const frame = () =>
      shuffled(rng, places).filter(() => rng() > 0.1).map((place, i) =>
        block(hasIds ? `${i}` : "", noisy(place), "cube")
      );
    const idsByPlace = () => {
      const { objects } = look(...Array.from({ length: 5 }, frame));
      assert.equal(objects.length, places.length);
      return places.map(([x, y]) =>
        objects.find(({ pose: { position } }) => Math.hypot(position[0] - x, position[1] - y) < 0.006).id
      );
    };
    const first = idsByPlace();
    for (let round = 0; round < 20; round++) {
      places[round % 4] = [places[round % 4][0], round % 8 < 4 ? 0.2 : 0];
      assert.deepEqual(idsByPlace(), first);
    }
  }
});

Deno.test("an object that moves in the middle of a look is not doubled", () => {
  const [here, there] = [[0.5, 0], [0.3, 0]].map((place) => [block("", place, "cube")]);
  assert.deepEqual(tracking().look(here, here, here, there).objects.map(({ pose }) => pose.position[0]), [0.3]);
});

Deno.test("unlike objects that swap places keep their own labels, though the detector numbers them by place", () => {
  const { look } = tracking();
  look([block("0", [0.3, 0], "cube"), block("1", [0.5, 0], "beaker")]);
  const { objects } = look([block("0", [0.3, 0], "beaker"), block("1", [0.5, 0], "cube")]);
  assert.deepEqual(objects.map(({ label, pose }) => [label, pose.position[0]]), [["cube", 0.5], ["beaker", 0.3]]);
});

Deno.test("steady ids are believed over places", () => {
  const { look } = tracking({ perception: { steady_ids: true } });
  look([block("a", [0.3, 0], "cube"), block("b", [0.5, 0], "cube")]);
  const swapped = look([block("a", [0.5, 0], "cube"), block("b", [0.3, 0], "cube")]);
  assert.equal(objectOf(swapped, "a").pose.position[0], 0.5);
});

Deno.test("errors in height do not add up along a tower", () => {
  const scene = tracking().look([block("red", [0.5, 0, 0.024]), block("blue", [0.5, 0, 0.057])]);
  assert.deepEqual(scene.objects.map(({ pose }) => pose.position[2].toFixed(6)), ["0.020000", "0.060000"]);
});

Deno.test("an object that the fingers did not find is out of the scene until it is seen again", () => {
  const { tracker, look } = tracking();
  look([block("red", [0.5, 0])]);
  tracker.lose("red");
  assert.equal(findObject(look([]), "red"), undefined);
  assert.deepEqual(summary(look([block("red", [0.4, 0])])), ["red seen"]);
});
