/** The perception sources. To add one, write it and export it here. */
export { detections } from "./detections.ts";
export { tags } from "./tags.ts";
