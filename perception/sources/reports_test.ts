import assert from "node:assert/strict";
import { fromXyzRpy, IDENTITY } from "../../arm/kinematics/transform.ts";
import { profileWith } from "../../bridge/profile/test_profile.ts";
import { detectionsSchema } from "../../bridge/rosbridge/messages.ts";
import { centreOf, exposureOfDetections, exposuresOfTags } from "./reports.ts";

function reportOf(detection, perception = {}) {
  const message = detectionsSchema.parse({ header: { frame_id: "/camera" }, detections: [detection] });
  return exposureOfDetections(message, profileWith({ perception }).perception, () => {}).reports[0];
}

Deno.test("the likeliest class gives the label, and its pose stands in for an empty box", () => {
  const result = (class_id, score, x) => ({ hypothesis: { class_id, score }, pose: { pose: { position: { x } } } });
  const { label, frame, pose, size } = reportOf({ results: [result("3", 0.2, 1), result("7", 0.8, 2)] }, {
    labels: { 7: "red block" },
  });
  assert.deepEqual([label, frame, pose.position, size], ["red block", "camera", [2, 0, 0], undefined]);
});

Deno.test("a detection with no class is still an obstacle", () => {
  const { label, flatSize } = reportOf({ bbox: { center: { position: { x: 1 } }, size: { x: 0.1, y: 0.2 } } });
  assert.deepEqual([label, flatSize], ["object", [0.1, 0.2, 0.001]]);
});

Deno.test("a tag lies on its object's top whichever way its z points, unless the profile says where", () => {
  const tag = { frame: "tag:0", id: "a", label: "block", size: [0.25, 0.25, 0.5] };
  const centreBy = (more, roll = 0) => {
    const { tags } = profileWith({ perception: { tags: [{ ...tag, ...more }] } }).perception;
    const transform = fromXyzRpy([1, 0, 1], [roll, 0, 0]);
    const edges = ["tag:0", "wrist"].map((frame) => ({ frame, parent: "base", transform, time: 1 }));
    return exposuresOfTags(edges, tags)
      .map(({ reports }) =>
        centreOf(reports[0], tag.size, IDENTITY).position.map((value) => value.toFixed(3)).join(" ")
      );
  };
  assert.deepEqual(centreBy({}), ["1.000 0.000 0.750"]);
  assert.match(centreBy({}, Math.PI)[0], /^1.000 -?0.000 0.750$/);
  assert.deepEqual(centreBy({ offset: { xyz: [0.125, 0, 0] } }), ["0.875 0.000 1.000"]);
});
