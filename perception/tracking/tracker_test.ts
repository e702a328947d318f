import assert from "node:assert/strict";
import { profileWith } from "../../bridge/profile/test_profile.ts";
import { between, seeded, shuffled } from "../../intents/random.ts";
import { findObject, isNameless, objectOf } from "../../intents/scene.ts";
import { SceneBelief } from "./belief.ts";
import { endTask, forgetContents } from "./memory.ts";
import { Tracker } from "./tracker.ts";

const block = (id, [x, y, z = 0.02], label = `${id} block`) => ({
  id,
  label,
  pose: { position: [x, y, z], yaw: 0 },
  size: [0.04, 0.04, 0.04],
});

const BIN = { id: "bin", label: "bin", at: [0.5, -0.2], size: [0.2, 0.2, 0.06] };

function tracking(profile = {}) {
  const belief = new SceneBelief(profileWith(profile)), tracker = new Tracker(belief);
  let time = 0;
  const look = (...frames) => {
    tracker.see(frames.map((detections) => ({ time: ++time, detections })));
    return belief.scene;
  };
  return { belief, tracker, look };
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
  const { belief, look } = tracking({ fixtures: [BIN] });
  look([block("red", [0.5, 0.1])]);
  belief.hold("red", block("red", [0.5, -0.2, 0.026]));
  assert.deepEqual(summary(look([block("red", [0.51, -0.2, 0.03])])), ["red held", "bin seen"]);
  belief.letGo("red");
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
  const { belief, look } = tracking();
  look([block("red", [0.5, 0])]);
  belief.lose("red");
  assert.equal(findObject(look([]), "red"), undefined);
  assert.deepEqual(summary(look([block("red", [0.4, 0])])), ["red seen"]);
});

const times = (count, frame) => Array(count).fill(frame);
const labelled = ({ objects }) => objects.map(({ id, label, sighting }) => `${id}: ${label}, ${sighting}`);

Deno.test("an object keeps its id while the vote on its label turns", () => {
  const { look } = tracking(), as = (label) => [block("", [0.5, 0], label)];
  assert.deepEqual(labelled(look(as("cup"), as("cup"), as("mug"))), ["cup: cup, seen"]);
  const later = () => look(as("cup"), ...times(3, as("mug")));
  assert.deepEqual(labelled(later()), ["cup: cup, seen"]);
  assert.deepEqual(labelled(times(6).map(later).at(-1)), ["cup: mug, seen"]);
});

Deno.test("what every frame calls by another name is another object, under the rules of the first", () => {
  const { look } = tracking();
  look(...times(5, [block("", [0.5, 0], "vase")]));
  const { objects } = look(...times(5, [block("", [0.5, 0], "cup")]));
  assert.deepEqual(objects.map(({ id, otherLabels }) => [id, otherLabels]), [["cup", ["vase"]]]);
});

Deno.test("a double detection under two steady ids is one object, whichever of them goes on", () => {
  const { look } = tracking({ perception: { steady_ids: true } });
  const [a, b] = [block("a", [0.5, 0], "cube"), block("b", [0.505, 0], "cube")];
  assert.deepEqual([look([a]), look([b, a]), look([a, b]), look([a])].flatMap(summary), times(4, "a seen"));
});

Deno.test("thin things in a pile, and a block in a bowl, are not taken for one", () => {
  const tile = (z) => ({ ...block("", [0.5, 0, z], "tile"), size: [0.06, 0.06, 0.006] });
  const bowl = { ...block("", [0.3, 0, 0.025], "bowl"), size: [0.15, 0.15, 0.05] };
  const frame = [tile(0.003), tile(0.009), bowl, block("", [0.3, 0, 0.025], "cube")];
  assert.equal(tracking().look(frame, frame.toReversed(), frame).objects.length, 4);
});

Deno.test("a look wants as many frames as the noise needs, and more for what is not as expected", () => {
  const wantedWith = (noise, change = (frame) => frame) => {
    const rng = seeded(1), { tracker, look } = tracking();
    const frame = () =>
      ["red", "blue", "green"].map((name, i) =>
        block("", [0.3 + 0.1 * i, 0, 0.02].map((value) => value + between(rng, -noise, noise)), name)
      );
    look(...times(5).map(frame));
    return tracker.framesWanted([{ time: 6, detections: change(frame()) }]);
  };
  assert.deepEqual([0, 0.001, 0.003, 0.008].map((noise) => wantedWith(noise)), [1, 1, 3, 5]);
  assert.equal(wantedWith(0, (frame) => frame.slice(1)), 5);
  assert.equal(wantedWith(0, (frame) => [...frame, block("", [0.5, 0.2], "cup")]), Infinity);
  assert.equal(wantedWith(0, ([first, ...rest]) => [{ ...first, label: "pink" }, ...rest]), Infinity);
});

Deno.test("a load that slips and is not found again is taken to lie under where it slipped", () => {
  const { belief, look } = tracking({ fixtures: [BIN] });
  look([block("red", [0.3, 0.1]), block("blue", [0.4, 0.1])]);
  for (const [id, place] of [["red", [0.3, 0.3, 0.2]], ["blue", [0.5, -0.2, 0.2]]]) {
    belief.hold(id, block(id, place));
    belief.lose(id);
  }
  const { objects } = look([]);
  assert.deepEqual(summary({ objects }), ["red inferred", "blue inferred bin", "bin seen"]);
  assert.deepEqual([objects[0].pose.position, objects[1].unconfirmed], [[0.3, 0.3, 0.02], true]);
});

Deno.test("a tagged object that was put away stays accounted for when its bin is emptied", () => {
  const tags = [{ frame: "tag:0", id: "red", label: "red block", size: [0.04, 0.04, 0.04] }];
  const { belief, look } = tracking({ fixtures: [BIN], perception: { tags } });
  look([block("red", [0.3, 0.1])]);
  belief.hold("red", block("red", [0.5, -0.2, 0.026]));
  belief.letGo("red");
  endTask(belief, { isFinished: true });
  forgetContents(belief, "bin");
  assert.deepEqual([summary(look([])), belief.scene.putAway], [["bin seen"], ["red"]]);
  assert.equal(look([block("red", [0.3, 0.1])]).putAway, undefined);
});

Deno.test("one wild size does not spoil a look", () => {
  const sound = [block("", [0.5, 0], "cube")], wild = [{ ...sound[0], size: [0.04, 0.04, 1.2] }];
  assert.deepEqual(tracking().look(sound, sound, wild, sound, sound).objects.map(({ size }) => size[2]), [0.04]);
});

Deno.test("what is stated to be round is so only while it stands", () => {
  const { look } = tracking();
  const can = (size) => ({ ...block("can", [0.5, 0, size[2] / 2]), size, stated: { round: true } });
  assert.equal(look([can([0.066, 0.066, 0.122])]).objects[0].round, true);
  assert.equal(look([can([0.122, 0.066, 0.066])]).objects[0].round, undefined);
});

Deno.test("furniture that the camera follows keeps its name out of sight, and is seen into like any container", () => {
  const { look } = tracking();
  const bin = { ...block("bin", [0.5, -0.2, 0.03]), size: BIN.size, stated: { form: "container", fixed: true } };
  const [seen] = look([bin]).objects, [hidden] = look([]).objects;
  assert.deepEqual([seen.fixed, seen.unknownFill], [true, undefined]);
  assert.deepEqual([hidden.fixed, hidden.sighting, isNameless(hidden)], [true, "inferred", false]);
});
