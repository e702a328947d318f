import assert from "node:assert/strict";
import { CAMERA_INFO, COMPRESSED_IMAGE, IMAGE } from "../../../perception/messages.ts";
import { infoBeside } from "../../../perception/rgbd/settings.ts";
import { cameraSection } from "./camera_text.ts";
import { camerasIn } from "./cameras.ts";

/** As image_transport publishes them: each with a CameraInfo, and with both twins whether they work or not. */
const graphOf = (prefix, ...images) => ({
  topics: new Map(images.flatMap((image) => [
    [prefix + image, IMAGE],
    [`${prefix}${image}/compressed`, COMPRESSED_IMAGE],
    [`${prefix}${image}/compressedDepth`, COMPRESSED_IMAGE],
    [infoBeside(prefix + image), CAMERA_INFO],
  ])),
});

const found = (graph, frames = {}) =>
  camerasIn(graph, new Map(Object.entries(frames))).map(({ namespace, depth, colour, isAligned }) => [
    depth.slice(namespace.length + 1),
    colour.slice(namespace.length + 1),
    isAligned,
  ]);

const ALIGNED = "aligned_depth_to_color/image_raw";
const REALSENSE = [
  "infra1/image_rect_raw",
  "depth/image_rect_raw",
  "aligned_depth_to_infra1/image_raw",
  "color/image_raw",
];

Deno.test("each maker's aligned depth is found, with the colour that it is aligned to", () => {
  const cases = [
    [graphOf("/camera/camera/", ...REALSENSE, "color/image_rect", ALIGNED), ALIGNED, "color/image_raw"],
    [
      graphOf(
        "/zed/zed_node/",
        "right/color/rect/image",
        "rgb/gray/rect/image",
        "rgb/color/raw/image",
        "rgb/color/rect/image",
        "confidence/confidence_map",
        "depth/depth_registered",
      ),
      "depth/depth_registered",
      "rgb/color/rect/image",
    ],
    [
      graphOf(
        "/zed/zed_node/",
        "right/image_rect_color",
        "rgb_raw/image_raw_color",
        "rgb/image_rect_color",
        "depth/depth_registered",
      ),
      "depth/depth_registered",
      "rgb/image_rect_color",
    ],
    [
      graphOf("/", "rgb_to_depth/image_raw", "depth/image_raw", "rgb/image_raw", "depth_to_rgb/image_raw"),
      "depth_to_rgb/image_raw",
      "rgb/image_raw",
    ],
    [graphOf("/depth_camera/", "image", "depth_image"), "depth_image", "image"],
  ];
  for (const [graph, depth, colour] of cases) assert.deepEqual(found(graph), [[depth, colour, true]]);
  assert.deepEqual(found(graphOf("/webcam/", "image_raw")), []);
});

Deno.test("where the names do not tell whether depth is aligned, the frames do", () => {
  const orbbec = graphOf("/camera/", "color/image_raw", "depth/image_raw", "left_ir/image_raw");
  const isAligned = (frame) =>
    found(orbbec, { "/camera/color/camera_info": "a", "/camera/depth/camera_info": frame })[0][2];
  assert.deepEqual(["a", "b", undefined].map(isAligned), [true, false, undefined]);
});

Deno.test("two cameras are not mixed, and the choice between them is left open", () => {
  const graph = graphOf("/", ...["a", "b"].flatMap((name) => [`${name}/${ALIGNED}`, `${name}/color/image_raw`]));
  const [first, ...others] = camerasIn(graph);
  assert.deepEqual([first, ...others].map(({ namespace }) => namespace), ["/a", "/b"]);
  assert.deepEqual(cameraSection({ graph, url: "ws://localhost:1" }, first, others).unmeasured, ["perception.depth"]);
});

Deno.test("images are compressed only on their way to another machine", () => {
  const graph = graphOf("/c/", ALIGNED, "color/image_raw");
  const topicsAt = (url) => cameraSection({ graph, url }, camerasIn(graph)[0]).lines.map((line) => line.split(" ")[3]);
  assert.deepEqual(topicsAt("ws://127.0.0.1:9090"), [`/c/${ALIGNED}`, "/c/color/image_raw"]);
  assert.deepEqual(topicsAt("ws://robot.example:9090"), [
    `/c/${ALIGNED}/compressedDepth`,
    "/c/color/image_raw/compressed",
  ]);
});
