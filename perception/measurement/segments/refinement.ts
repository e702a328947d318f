/** Segmentation loses sharp edges, thin walls and low parts. This finds them again, at the full resolution. */
import type { Table } from "../../../intents/scene.ts";
import type { Cloud } from "../cloud/cloud.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";
import { joinFloors } from "./floors.ts";
import { joinRoundContainers } from "./round_containers.ts";
import { Segments } from "./segments.ts";
import { sharpened } from "./sharpening.ts";
import { offTableColour } from "./table_colour.ts";
import { addThinParts } from "./thin_parts.ts";

export interface Conditions {
  readonly table: Table;
  /** The deviation of depth, and how far off a point may be, in metres. */
  readonly noise: number;
  readonly tolerance: number;
  readonly isArm: Uint8Array;
  /** Marks the pixels that are to be of no segment. */
  readonly ignored: Uint8Array;
}

export function refined(
  cloud: Cloud,
  labels: Uint16Array,
  { table, noise, tolerance, isArm, ignored }: Conditions,
): LabelledCloud {
  const offTable = offTableColour(cloud, table, tolerance), isShallow = new Uint8Array(labels.length);
  const view = sharpened({ cloud, labels, noise, offTable, isShallow, rims: [] }, isArm), segments = new Segments(view);
  joinFloors(view, segments, ignored, table.height);
  joinRoundContainers(view, segments, ignored, table.height, tolerance);
  addThinParts(view, segments, ignored, table.height);
  return view;
}
