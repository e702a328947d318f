import { isOver } from "../../intents/geometry.ts";
import { nameAll } from "../../intents/option.ts";
import { type Id, objectOf, type Scene } from "../../intents/scene.ts";

/** Such as "in the green bowl" or "on the table at (0.45, 0.10)". */
export function whereabouts(scene: Scene, id: Id): string {
  const { supports, sighting, pose: { position } } = objectOf(scene, id);
  if (sighting === "held") return "in the gripper";
  if (supports.length > 0) {
    return `${objectOf(scene, supports[0]!).form === "container" ? "in" : "on"} ${nameAll(scene, supports)}`;
  }
  const zone = scene.objects.find((other) => other.form === "zone" && other.id !== id && isOver(other, position));
  const place = position.slice(0, 2).map((metres) => metres.toFixed(2)).join(", ");
  return `on ${zone ? nameAll(scene, [zone.id]) : "the table"} at (${place})`;
}
