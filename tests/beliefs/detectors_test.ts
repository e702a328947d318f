import assert from "node:assert/strict";
import { never } from "../bridge/rig.ts";
import { block, labTable } from "./table.ts";

const BLOCKS = [block("red", 0.45, 0.12), block("blue", 0.45, -0.12), block("green", 0.6, 0)];
const STACK = { stack: [{ label: "red" }, { label: "blue" }] };

const withDetector = (detector, { perception = {}, camera = {}, ...more } = {}) =>
  labTable(BLOCKS, {
    camera: { noise: 0.0005, ids: "none", ownFrame: true, ...camera },
    perception: { frames: 5, ...perception },
    detector,
    ...more,
  });

const blueIn = (detections) => detections.filter(({ results }) => results[0].hypothesis.class_id === "blue block");
const renamed = (detection, class_id, score) => ({
  ...structuredClone(detection),
  results: [{ ...detection.results[0], hypothesis: { class_id, score } }],
});
const move = (detection, position) => {
  detection.bbox.center.position = detection.results[0].pose.pose.position = position;
};

const DETECTORS = {
  "a class that flickers": (all, frame) => {
    if (frame % 3 === 0) blueIn(all).forEach((it) => Object.assign(it, renamed(it, "purple block", 0.9)));
  },
  "a class that flickers to that of another object": (all, frame) => {
    if (frame % 4 === 0) blueIn(all).forEach((it) => Object.assign(it, renamed(it, "red block", 0.5)));
  },
  "a double detection": (all) => {
    for (const double of blueIn(all).map((it) => renamed(it, "toy", 0.6))) {
      double.bbox.center.position.x += 0.006;
      all.unshift(double);
    }
  },
  "a false detection over the target now and then": (all, frame) => {
    const red = all.find(({ results }) => results[0].hypothesis.class_id === "red block");
    if (!red || frame % 40 !== 2) return;
    all.push(renamed(red, "cup", 0.2));
    all.at(-1).bbox.center.position.z -= 0.04;
  },
  "a second box of half the width": (all) => {
    for (const part of blueIn(all).map((it) => renamed(it, "blue block", 1))) {
      part.bbox.size.x /= 2;
      all.push(part);
    }
  },
  "a height of zero, and a depth that is tripled": (all, frame) => {
    for (const it of blueIn(all)) {
      const { size, center: { position } } = it.bbox;
      if (frame % 7 < 2) size.z = 0;
      if (frame % 7 === 3) move(it, { ...position, z: 3 * position.z });
    }
  },
  "a position of zero in some frames": (all, frame) => {
    if (frame % 3 === 0) blueIn(all).forEach((it) => move(it, { x: 0, y: 0, z: 0 }));
  },
  "a detection that is never a number": (all) => {
    if (all.length === 0) return;
    all.push(renamed(all[0], "glass", null));
    move(all.at(-1), { x: null, y: null, z: null });
  },
  "a size or an orientation that is sometimes no number": (all, frame) => {
    for (const { bbox, results } of all) {
      if (frame % 4 === 0) bbox.size.z = null;
      if (frame % 4 === 2) bbox.center.orientation.w = results[0].pose.pose.orientation.w = null;
    }
  },
};

for (const [name, detector] of Object.entries(DETECTORS)) {
  Deno.test(`with ${name}, three blocks are three objects and are stacked`, async () => {
    await using table = await withDetector(detector);
    const robot = await table.connect(), { objects } = await robot.observe(never);
    assert.deepEqual(objects.map(({ label }) => label).sort(), ["blue block", "green block", "red block"]);
    const { status, reason } = await table.run(STACK, { robot });
    assert.deepEqual([status, table.supportsOf("blue"), table.contacts()], ["done", ["red"], []], reason);
  });
}

Deno.test("a rule holds for an object that the detector often calls by the rule's name", async () => {
  const detector = (all, frame) => {
    if (frame % 3 === 0) blueIn(all).forEach((it) => Object.assign(it, renamed(it, "vase", 1)));
  };
  await using table = await withDetector(detector, { rules: { never_move: ["vase"] } });
  const { status, reason } = await table.run(STACK);
  assert.equal(status, "impossible");
  assert.match(reason, /never be moved/);
});

Deno.test("boxes in pixels give way to the result's pose, and hardware needs the sizes stated", async () => {
  const inPixels = (all) => {
    for (const { bbox } of all) {
      Object.assign(bbox, { center: { position: { x: 300, y: 200 } }, size: { x: 17, y: 17 } });
    }
  };
  await using bare = await withDetector(inPixels);
  await assert.rejects((await bare.connect()).observe(never), /gives no size.*not in metres \(pixels/);

  const labels = Object.fromEntries(BLOCKS.map(({ label }) => [label, { size: [0.04, 0.04, 0.04] }]));
  await using stated = await withDetector(inPixels, { perception: { labels } });
  assert.deepEqual([(await stated.run(STACK)).status, stated.supportsOf("blue")], ["done", ["red"]]);
});

Deno.test("a source in millimetres is refused, and not taken for an empty table", async () => {
  await using table = await withDetector((all) => {
    for (const it of all) {
      move(it, Object.fromEntries(Object.entries(it.bbox.center.position).map(([k, v]) => [k, 1000 * v])));
    }
  });
  await assert.rejects((await table.connect()).observe(never), /No detection .* can be used.*not in metres/);
});

Deno.test("an object with no z stands on the table, and one with no height is refused on hardware", async () => {
  const inBase = { camera: { ownFrame: false } };
  await using level = await withDetector(
    (all) => blueIn(all).forEach((it) => move(it, { ...it.bbox.center.position, z: null })),
    inBase,
  );
  const { objects } = await (await level.connect()).observe(never);
  assert.equal(objects.find(({ label }) => label === "blue block").pose.position[2].toFixed(3), "0.020");

  await using flat = await withDetector((all) => blueIn(all).forEach(({ bbox }) => bbox.size.z = 0), inBase);
  await assert.rejects((await flat.connect()).observe(never), /gives no size for "blue block".*zero/);
});
