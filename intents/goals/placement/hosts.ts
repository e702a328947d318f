import { areaUnder, footprintArea, footprintsMeet, isOver, pointAround, radiusOf, toBase } from "../../geometry.ts";
import { between } from "../../random.ts";
import { beneath, isBelowRim, isOverOpening, objectOf, WALL } from "../../scene.ts";
import type { Id, Scene, SceneObject } from "../../scene.ts";
import { ABOVE, type PlacementRegion } from "../layout/layout.ts";
import { anywhereThat } from "./table.ts";

/** The gap that a proposal leaves between an object and a wall or a neighbour, in metres. */
export const ELBOW_ROOM = 0.006;

/** A top that is this many times as wide as an object has room for others beside it. */
const ROOMY = 2.5;

/** So has one that is this long, in metres, if its area is this many times the object's. */
const SURFACE = { length: 0.1, area: 1.5 };

/** Whether a solid is a place for an object to stand anywhere on, as a shelf is, and no base to be centred on. */
export function isSurface(top: SceneObject, object: SceneObject): boolean {
  const [x, y] = top.size;
  return top.form === "solid" && (ROOMY * object.size[0] < Math.min(x, y) ||
    (Math.max(x, y) >= SURFACE.length && (top.fixed || footprintArea(top) >= SURFACE.area * footprintArea(object))));
}

/** In a container, on a zone, or anywhere on the top of a solid. */
export function within(host: Id): PlacementRegion {
  return {
    key: `within ${host}`,
    anchors: [host],
    host,
    order: ABOVE,
    bounds: (scene) => areaUnder(objectOf(scene, host)),
    accepts(scene, object, margin) {
      const outer = objectOf(scene, host), centre = object.pose.position;
      if (outer.form === "zone") return isOver(outer, centre, margin);
      if (outer.form === "solid") return object.supports.includes(host) && isOver(outer, centre, margin);
      return beneath(scene, object).includes(outer) && isOverOpening(outer, centre, margin) &&
        isBelowRim(outer, object);
    },
    propose(scene, object, rng, attempt) {
      const outer = objectOf(scene, host);
      if (outer.form === "solid" && attempt === 0) return { point: outer.pose.position, yaw: outer.pose.yaw };
      const inset = ELBOW_ROOM + (outer.form === "container" ? WALL : 0);
      const room = (axis: 0 | 1, extent: number) => Math.max(0, outer.size[axis] / 2 - extent - inset);
      // Most proposals keep to the outside, which leaves the middle for what comes later.
      const outward = (u: number) => Math.sign(u) * Math.min(1, 2 * Math.abs(u));
      if (!outer.round) {
        const along = (axis: 0 | 1) => outward(between(rng, -1, 1)) * room(axis, object.size[axis] / 2);
        return { point: toBase(outer.pose, [along(0), along(1)]), yaw: outer.pose.yaw };
      }
      const angle = between(rng, 0, 2 * Math.PI), [x, y] = pointAround([0, 0], outward(rng()), angle);
      const point = toBase(outer.pose, [x * room(0, radiusOf(object)), y * room(1, radiusOf(object))]);
      return { point, yaw: outer.pose.yaw + angle };
    },
  };
}

/** Neither in, on nor above any of some objects. */
export function outside(hosts: readonly Id[]): PlacementRegion {
  const isOn = (scene: Scene, object: SceneObject, host: SceneObject, margin: number) =>
    host.form === "zone" ? footprintsMeet(host, object, margin) : beneath(scene, object).includes(host);
  const accepts: PlacementRegion["accepts"] = (scene, object, margin) =>
    hosts.every((id) => !isOn(scene, object, objectOf(scene, id), margin));
  return { ...anywhereThat(`outside ${hosts.join()}`, hosts, accepts), shuns: hosts };
}
