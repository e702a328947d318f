import {
  add,
  compose,
  fromPose,
  pointingDown,
  scale,
  subtract,
  type Transform,
  translation,
  turnAbout,
  unit,
} from "../../arm/kinematics/transform.ts";
import { type Box, planarDistance, topOf, type Vec3 } from "../../intents/geometry.ts";
import { normal, type Rng, seeded, shuffled } from "../../intents/random.ts";
import type { Id, Table } from "../../intents/scene.ts";
import { type Body, boxOf, isWithinOutline } from "../physics/body.ts";
import type { World } from "../physics/world.ts";
import { type CameraSettings, tagFrameOf } from "../settings.ts";

/** One object in one camera frame: its box, or else its tag, in the base frame. */
export interface SensedObject {
  readonly body: Body;
  readonly id: string;
  readonly label: string;
  readonly frame: Transform;
  readonly size: Vec3;
}

type Placed = Body & { readonly box: Box };

const CAMERA_HEIGHT = 1;
/** Radians of noise in heading for each metre of noise in position. */
const TURN_NOISE = 10;
/** The hand hides what is this near to the tool, across and below it, in metres. */
const SHADOW = { radius: 0.07, depth: 0.15 };
/** The cosine of the greatest tilt at which a tag can be read. */
const READABLE = 0.5;

/** Where the camera hangs, as TF has it. It looks down its z axis. */
export function cameraPoseOver({ height, area: { min, max } }: Table): Transform {
  const position = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, height + CAMERA_HEIGHT] as const;
  return pointingDown({ position, yaw: -Math.PI / 2 });
}

/** What a camera makes of one episode's table. The seed fixes all of its errors. */
export class SensorModel {
  readonly #rng: Rng;
  readonly #bias: Vec3;
  /** In the order of their tags. */
  readonly #known: Id[];

  constructor(
    private readonly world: World,
    private readonly settings: CameraSettings,
    ids: readonly Id[],
    seed: number,
  ) {
    this.#rng = seeded(seed, "camera");
    this.#bias = scale(unit(this.#shake(1)), settings.bias ?? 0);
    this.#known = [...ids, ...settings.later ?? []];
  }

  /** The next frame, unless it is lost. */
  expose(): SensedObject[] | undefined {
    const { missed = 0, ids = "steady", tags } = this.settings, rng = this.#rng;
    if (rng() < missed) return undefined;
    const sightings = this.visible.filter(() => rng() >= missed).map((body) => this.#sight(body));
    if (tags || ids === "steady") return sightings;
    return shuffled(rng, sightings).map((sighting, index) => ({ ...sighting, id: ids === "none" ? "" : `${index}` }));
  }

  /** What a frame shows when it misses nothing. */
  get visible(): Placed[] {
    const { tags, occlusion = tags } = this.settings, tool = this.world.tool.position;
    const shaded = ({ object, box }: Placed): boolean =>
      object.form === "solid" && planarDistance(tool, box.pose.position) < SHADOW.radius &&
      tool[2] - topOf(box) < SHADOW.depth;
    return this.inSight(this.world.bodies).filter((body) => !(occlusion && shaded(body)));
  }

  /** Those of some bodies that it could show, with the arm out of the way. */
  inSight(bodies: readonly Body[]): Placed[] {
    const { tags, unseen = [], occlusion = tags } = this.settings;
    const all = bodies.map((body) => ({ ...body, box: boxOf(body) }));
    const reported = all.filter(({ object, frame }) =>
      !unseen.includes(object.id) && !(tags && frame.rotation[2][2] < READABLE)
    );
    if (!occlusion) return reported;

    const hides = (other: Placed, { box }: Placed): boolean =>
      topOf(other.box) > topOf(box) && isWithinOutline(other, box.pose.position) &&
      (other.object.form === "solid" || (other.object.form === "container" && unseen.includes(other.object.id)));
    return reported.filter((body) => body.object.form !== "solid" || !all.some((other) => hides(other, body)));
  }

  #sight(body: Placed): SensedObject {
    const { object: { id, label, size }, frame, box } = body;
    if (!this.settings.tags) return { body, id, label, size: box.size, frame: this.#distort(fromPose(box.pose)) };
    if (!this.#known.includes(id)) this.#known.push(id);
    const tag = compose(frame, translation([0, 0, size[2] / 2]));
    return { body, id: tagFrameOf(this.#known.indexOf(id)), label, size, frame: this.#distort(tag) };
  }

  #distort(frame: Transform): Transform {
    const { noise = 0, scale: factor = 1 } = this.settings;
    const away = scale(subtract(frame.position, cameraPoseOver(this.world.table).position), factor - 1);
    const position = add(add(frame.position, away), this.#bias);
    if (noise === 0) return { ...frame, position };
    const { rotation } = compose(turnAbout([0, 0, 1], normal(this.#rng) * noise * TURN_NOISE), frame);
    return { position: add(position, this.#shake(noise)), rotation };
  }

  #shake(deviation: number): Vec3 {
    return scale([normal(this.#rng), normal(this.#rng), normal(this.#rng)], deviation);
  }
}
