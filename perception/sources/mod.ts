/** The perception sources. To add one, write it and export it here. */
export { detections } from "./detections.ts";
export { rgbd } from "./rgbd.ts";
export { tags } from "./tags.ts";
