/** What a depth camera cannot see, though it looks at the table. */
import { bottomOf, type Box, toLocal, type Vec3 } from "./geometry.ts";
import { containerOf, type Scene, type SceneObject } from "./scene.ts";

/** A place counts as in sight if a thing of this height would show there, in metres. */
const LOW_THING = 0.03;

/** The object behind which a place lies, so that anything might be there already. What a container hides is left aside. */
export function hiderOf(scene: Scene, placed: SceneObject): SceneObject | undefined {
  const { viewpoint } = scene, [x, y] = placed.pose.position;
  if (!viewpoint || containerOf(scene, placed)) return undefined;
  const point: Vec3 = [x, y, bottomOf(placed) + LOW_THING];
  return scene.objects.find((other) =>
    other.id !== placed.id && other.form !== "zone" && other.sighting !== "held" && isBetween(other, point, viewpoint)
  );
}

/** Whether the line between two points passes through a box. */
function isBetween({ pose, size }: Box, from: Vec3, to: Vec3): boolean {
  const [start, end] = [from, to].map((point) => [...toLocal(pose, point), point[2] - pose.position[2]]);
  let entry = 0, exit = 1;
  for (const axis of [0, 1, 2]) {
    const step = end![axis]! - start![axis]! || Number.EPSILON;
    const middle = -start![axis]! / step;
    const half = Math.abs(size[axis]! / 2 / step);
    entry = Math.max(entry, middle - half);
    exit = Math.min(exit, middle + half);
  }
  return entry < exit;
}
