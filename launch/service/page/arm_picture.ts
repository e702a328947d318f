import type { Arm } from "../../../arm/arm.ts";
import { type Convex, extentAlong } from "../../../arm/collision/convex.ts";
import { widthAt } from "../../../arm/grippers/gripper.ts";
import { norm, unit } from "../../../arm/kinematics/transform.ts";
import type { JointValues } from "../../../arm/spec.ts";
import type { Point, Vec3 } from "../../../intents/geometry.ts";
import { type Html, html } from "../../../telemetry/pages/html.ts";
import { project, turned } from "../../../telemetry/report/table_picture.ts";

/** From straight behind, the arm would hide what it works on. In radians. */
export const VIEW_TURN = -0.65;

const SIDES = 24, TURN = 2 * Math.PI / SIDES;

/** Directions all around the page, each with the direction in space that it measures along. */
const DIRECTIONS = Array.from({ length: SIDES }, (_, i) => {
  const [cos, sin] = [Math.cos(i * TURN), Math.sin(i * TURN)];
  const along = (axis: Vec3) => {
    const [x, y] = project(turned(axis, VIEW_TURN));
    return x * cos + y * sin;
  };
  const inSpace: Vec3 = [along([1, 0, 0]), along([0, 1, 0]), along([0, 0, 1])];
  return { cos, sin, inSpace: unit(inSpace), scale: norm(inSpace) };
});

/** The arm's collision shapes, in the coordinates of `drawScene`. The lowest come first, since it is seen from above. */
export function drawArm(arm: Arm, values: JointValues): Html {
  const { gripper } = arm.spec, joints = arm.jointNames.map((name) => values[name] ?? 0);
  const parts = arm.partsAt({ joints, width: widthAt(gripper, values[gripper.joint] ?? gripper.widths.at(-1)![0]) })
    .sort((a, b) => a.pose.position[2] - b.pose.position[2]);
  return html`<g class="arm">${
    parts.map((part) => html`<polygon class="${part.role}" points="${outlineOf(part).join(" ")}" />`)
  }</g>`;
}

/** Where each tangent of a shape's silhouette meets the next. */
function outlineOf(convex: Convex): Point[] {
  const tangents = DIRECTIONS.map((it) => ({ ...it, offset: it.scale * extentAlong(convex, it.inSpace) }));
  return tangents.map((a, i) => {
    const b = tangents[(i + 1) % SIDES]!, rounded = (value: number) => Math.round(value / Math.sin(TURN));
    return [rounded(a.offset * b.sin - b.offset * a.sin), rounded(b.offset * a.cos - a.offset * b.cos)];
  });
}
