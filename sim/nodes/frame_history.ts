import { apply, invert } from "../../arm/kinematics/transform.ts";
import { distance, type Vec3 } from "../../intents/geometry.ts";
import type { Id } from "../../intents/scene.ts";
import type { Body } from "../physics/body.ts";
import type { World } from "../physics/world.ts";

/** An object is at another place when it has gone this far, in metres. */
export const MOVED = 0.004;

type Places = Map<Id, { readonly point: Vec3; readonly since: number }>;

/** Where the published frames last had each object, and since when. */
export class FrameHistory {
  /** When the last frame was published, in seconds on the simulator's clock. */
  lastFrame = -Infinity;
  readonly #lastSeen = new Map<Id, number>();
  readonly #onTable: Places = new Map();
  /** In the frame of the tool. */
  readonly #inHand: Places = new Map();

  constructor(private readonly world: World) {}

  /** Takes in what one frame shows. Says whether any of it, apart from what is held, is at a new place. */
  note(bodies: readonly Body[]): boolean {
    const news = bodies.filter((body) => this.since(body) === undefined);
    this.lastFrame = this.world.time;
    for (const { object } of bodies) this.#lastSeen.set(object.id, this.lastFrame);
    for (const body of news) {
      const { places, point } = this.#locate(body);
      places.set(body.object.id, { point, since: this.lastFrame });
    }
    return news.some(({ object }) => object.id !== this.world.held);
  }

  /** When a frame last showed an object, anywhere. */
  lastSeen(id: Id): number {
    return this.#lastSeen.get(id) ?? -Infinity;
  }

  /** When a frame first showed an object where it is now, if one has. */
  since(body: Body): number | undefined {
    const { places, point } = this.#locate(body), last = places.get(body.object.id);
    return last && distance(last.point, point) <= MOVED ? last.since : undefined;
  }

  #locate({ object, frame: { position } }: Body): { places: Places; point: Vec3 } {
    if (object.id !== this.world.held) return { places: this.#onTable, point: position };
    return { places: this.#inHand, point: apply(invert(this.world.tool), position) };
  }
}
