/** What is too flat for depth to show is found by its colour: marks on the table, and thin things such as cards. */
import { isOver } from "../../../intents/geometry.ts";
import type { Table } from "../../../intents/scene.ts";
import { meanOf, thinned } from "../../segmentation/statistics.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";
import { rangeOver } from "../cloud/workspace.ts";
import { areAlike, ONE_PAINT } from "../colours.ts";
import { isFlat, type Measured } from "../objects.ts";
import { patchesOfColour } from "../segments/patches.ts";
import { colourWordFor } from "../words.ts";
import { boxOf, Outline } from "./outline.ts";

/** A narrower patch may be a stain or a seam. In metres, as are the next two. */
const NARROWEST = 0.05;
/** What stands higher than this over the table around it can be moved, and is no mark. */
const RAISED = 0.0007;
const MARK = 0.001;
/** A patch must fill this share of a rectangle or a circle, with what stands on it. Shadows and reflections seldom do. */
const FILLED = 0.85;
/** It must fill this share by itself, as the foot of a solid does not. */
const UNCOVERED = 0.35;

/** The flat things that are not `known` already. One that lies where a `missed` flat thing was takes over its id. */
export function flatThings(
  view: LabelledCloud,
  table: Table,
  tolerance: number,
  known: readonly Measured[],
  missed: readonly Measured[],
): Measured[] {
  // A solid of a patch's own colour may taper into it.
  const isKnown = ({ pose, colour }: Measured) =>
    known.some((it) =>
      (isFlat(it) || it.form === "container" || it.colour && areAlike(it.colour, colour!, ONE_PAINT)) &&
      isOver(it, pose.position)
    );
  return flatPatches(view, table, tolerance).filter((it) => !isKnown(it)).map((it) => {
    const was = missed.find((other) => isFlat(other) && isOver(it, other.pose.position));
    return was ? { ...it, id: was.id, label: was.label, form: was.form } : it;
  });
}

/** `tolerance` is how far from the table a point on it may be measured. */
function flatPatches({ cloud, labels, offTable }: LabelledCloud, table: Table, tolerance: number): Measured[] {
  const marked = offTable.slice();
  const isLow = (pixel: number) => Math.abs(cloud.zOf(pixel) - table.height - MARK) < tolerance + MARK;
  for (let pixel = 0; pixel < marked.length; pixel++) if (marked[pixel] && !isLow(pixel)) marked[pixel] = 0;
  return patchesOfColour(cloud, marked.slice()).flatMap(({ pixels: patch, around: edge, area, breadth }) => {
    if (breadth < NARROWEST / 5) return [];
    const outline = new Outline(thinned(edge, 600).map((pixel) => cloud.pointAtHeight(pixel, table.height + MARK)));
    const footprint = outline.simplest(), { centre, size } = footprint;
    if (size[1] < NARROWEST || area < UNCOVERED * size[0] * size[1]) return [];
    if (Math.hypot(centre[0], centre[1]) > rangeOver(table)) return [];
    const box = boxOf(footprint, table.height - 1, table.height + 1), gapTo = cloud.gapTo(box);
    const around: number[] = [];
    let bare = 0;
    cloud.forEachIn(cloud.windowOf(boxOf(footprint, table.height, table.height), NARROWEST), (pixel) => {
      if (marked[pixel] || labels[pixel] || !isLow(pixel)) return;
      if (gapTo(pixel) < 0) bare++;
      else if (gapTo(pixel) < NARROWEST / 2) around.push(pixel);
    });
    if (patch.length < FILLED * (patch.length + bare) || around.length < patch.length / 5) return [];

    const heightOf = (pixels: readonly number[]) => meanOf(pixels, (pixel) => cloud.zOf(pixel));
    const thickness = heightOf(patch) - heightOf(around), colour = cloud.colourOf(patch), isMark = thickness < RAISED;
    const label = `${colourWordFor(colour)} ${isMark ? "zone" : footprint.round ? "disc" : "card"}`;
    const top = table.height + Math.max(thickness, MARK);
    return { ...boxOf(footprint, table.height, top), label, form: isMark ? "zone" : "solid", colour };
  });
}
