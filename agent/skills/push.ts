import { kindOf } from "../../intents/catalogue.ts";
import { contextsOf } from "../../intents/context.ts";
import { distance, footprintsMeet, isCircular, mayBeBall, planarDistance, toLocal } from "../../intents/geometry.ts";
import { displacement, nameAll, nameOf, nameZonesAt, type Option, POSITION_TOLERANCE } from "../../intents/option.ts";
import { LONGEST_PUSH, pushedScene, pushOf, shifted, type Swept } from "../../intents/pushing.ts";
import { beneath, findObject, objectOf, type Scene, type SceneObject } from "../../intents/scene.ts";
import type { Skill } from "./skill.ts";

/** What is nearer to its place than this, in metres, is not pushed. */
const SHORTEST_PUSH = 0.003;

/** A push that is longer than this, in metres, is also offered by halves. */
const WORTH_HALVING = 0.04;

/** The lengths that are tried to part things, in metres. */
const PARTING = [0.04, 0.06, 0.08, 0.11, 0.15];

/** Things that are closer than this, in metres, are packed together, and a push of one may disturb the others. */
const PACKED = 0.03;

/** An option also names what is this near to being touched, in metres, since each look differs a little. */
const NOISE = 0.003;

/** Slides an object across the table with shut fingers, in a straight line. */
export const push: Skill = {
  name: "push",
  lastResort: true,

  options(scene, { object: id, pose, supports }) {
    const object = objectOf(scene, id);
    if (supports.length > 0 || !isOnTable(object)) return [];
    const yaw = isCircular(object) ? 0 : object.pose.yaw, [x, y] = toLocal({ ...object.pose, yaw }, pose.position);
    const legs = [[x, 0], [0, y], ...isCircular(object) ? [[x, y]] : []] as [number, number][];
    const strokes = legs.map(([x, y]) => ({ heading: yaw + Math.atan2(y, x), length: Math.hypot(x, y) }))
      .filter(({ length }) => length >= SHORTEST_PUSH)
      .sort((a, b) => b.length - a.length)
      .map(({ heading, length }) => ({ heading, length: length / Math.ceil(length / LONGEST_PUSH) }));
    // A shorter push needs a narrower corridor, and may turn a corner sooner.
    const halves = strokes.filter(({ length }) => length > WORTH_HALVING)
      .map(({ heading, length }) => ({ heading, length: length / 2 }));
    return [...strokes, ...halves]
      .map(({ heading, length }) => optionOf(scene, object, heading, length, ({ shift }) => shift === 0));
  },

  *partings(scene, ids) {
    const objects = ids.map((id) => objectOf(scene, id)).filter(isOnTable);
    for (const length of PARTING) {
      const options = objects.flatMap((object) =>
        headingsOf(scene, object).map((heading) => optionOf(scene, object, heading, length, () => true))
      );
      yield* options.sort((a, b) => a.disturbs!.length - b.disturbs!.length);
    }
  },

  contexts(scene, option, naming) {
    const labels = (option.disturbs ?? []).map((id) => objectOf(scene, id).label);
    const others = (naming === "kinds" ? labels.map(kindOf) : labels)
      .map((moved) => ({ moved, relation: "onto", target: undefined } as const));
    return [...contextsOf(scene, option, naming), ...others].map((context) => ({ ...context, how: "pushed" }));
  },

  isDubious: (scene, { object, disturbs = [] }) =>
    [object, ...disturbs].map((id) => objectOf(scene, id)).some((it) =>
      it.form === "solid" && isOnTable(it) && mayBeBall(it)
    ),

  intent: (scene, option) => pushedScene(scene, pushOf(scene, option)),

  outcome(before, option, after) {
    const { heading, length, swept } = pushOf(before, option);
    const isAstray = ({ object, shift, drift }: Swept) => {
      const now = findObject(after, object.id), meant = shifted(object, heading, shift).pose.position;
      if (!now) return true;
      const hasToppled = Math.abs(now.size[2] - object.size[2]) > object.size[2] / 4;
      return hasToppled || distance(now.pose.position, meant) > Math.max(drift, POSITION_TOLERANCE);
    };
    if ((displacement(before, after, option.object) ?? Infinity) < length / 4) return "nothing moved";
    return swept.some(isAstray) ? "the object fell" : "as intended";
  },

  stages: () => [{ type: "push" }],

  describe(scene, { object, pose, disturbs = [] }) {
    const [x, y] = pose.position, length = planarDistance(objectOf(scene, object).pose.position, pose.position);
    const zones = nameZonesAt(scene, pose);
    return `push ${nameOf(scene, object)} ${(100 * length).toFixed(1)} cm, to (${x.toFixed(2)}, ${y.toFixed(2)})` +
      (zones && ` on ${zones}`) +
      (disturbs.length > 0 ? `, which may also move ${nameAll(scene, disturbs)}` : "");
  },
};

const isOnTable = ({ supports, sighting }: SceneObject): boolean => supports.length === 0 && sighting !== "held";

/** It names what is packed together with the object and `mayGo`. Anything else in its corridor is in the way. */
function optionOf(
  scene: Scene,
  object: SceneObject,
  heading: number,
  length: number,
  mayGo: (swept: Swept) => boolean,
): Option {
  const option = { object: object.id, pose: shifted(object, heading, length).pose, supports: [] };
  const others = pushOf(scene, option, NOISE).swept.slice(1).filter(mayGo).map(({ object }) => object);
  const packed = new Set([object]);
  for (const member of packed) {
    for (const other of others) {
      if (footprintsMeet(member, other, PACKED) || beneath(scene, other).includes(member)) packed.add(other);
    }
  }
  return { ...option, disturbs: [...packed].slice(1).map(({ id }) => id) };
}

/** Square to a box's sides. What is circular goes along and across the line to each close neighbour. */
function headingsOf(scene: Scene, object: SceneObject): number[] {
  const [x, y] = object.pose.position, quarter = Math.PI / 2;
  const near = scene.objects.filter((it) => it !== object && it.form !== "zone" && footprintsMeet(object, it, PACKED));
  const axes = isCircular(object) && near.length > 0
    ? near.map(({ pose: { position, yaw }, round }) =>
      round === true ? Math.atan2(position[1] - y, position[0] - x) : yaw
    )
    : [object.pose.yaw];
  return axes.filter((axis, i) => axes.slice(0, i).every((earlier) => Math.abs(Math.sin(2 * (axis - earlier))) > 0.2))
    .flatMap((axis) => [0, 1, 2, 3].map((quarters) => axis + quarters * quarter));
}
