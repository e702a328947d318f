import { apply, invert } from "../../arm/transform.ts";
import { distance, type Vec3 } from "../../intents/geometry.ts";
import type { Id } from "../../intents/scene.ts";
import type { Body } from "../physics/body.ts";
import type { World } from "../physics/world.ts";

/** An object is at another place when it has gone this far, in metres. */
export const MOVED = 0.004;

interface Place {
  /** In the tool's frame if the object is held, and otherwise in the base frame. */
  readonly point: Vec3;
  readonly held: boolean;
}

const isSame = (a: Place, b: Place): boolean => a.held === b.held && distance(a.point, b.point) <= MOVED;

/** Where the published frames last had each object, and since when. */
export class Shown {
  /** When the last frame was published, in seconds on the simulator's clock. */
  lastFrame = -Infinity;
  readonly #places = new Map<Id, Place & { readonly since: number }>();

  constructor(private readonly world: World) {}

  /** Takes in what one frame shows. Says whether any of it, apart from what is held, is at a new place. */
  note(bodies: readonly Body[]): boolean {
    const news = bodies.filter((body) => this.since(body) === undefined);
    this.lastFrame = this.world.time;
    for (const body of news) this.#places.set(body.object.id, { ...this.#placeOf(body), since: this.lastFrame });
    return news.some(({ object }) => object.id !== this.world.held);
  }

  /** When a frame first showed an object where it is now, if one has. */
  since(body: Body): number | undefined {
    const last = this.#places.get(body.object.id);
    return last && isSame(last, this.#placeOf(body)) ? last.since : undefined;
  }

  #placeOf({ object, frame: { position } }: Body): Place {
    const held = object.id === this.world.held;
    return { held, point: held ? apply(invert(this.world.tool), position) : position };
  }
}
