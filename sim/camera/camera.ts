import { linkPosesOf } from "../../arm/kinematics/forward.ts";
import { compose, type Transform } from "../../arm/kinematics/transform.ts";
import { seeded } from "../../intents/random.ts";
import type { Id } from "../../intents/scene.ts";
import type { Intrinsics, RgbdImage } from "../../perception/rgbd/image.ts";
import type { Body } from "../physics/body.ts";
import type { World } from "../physics/world.ts";
import { ColourSensor } from "./colour_sensor.ts";
import { DepthSensor } from "./depth_sensor.ts";
import { armModels, backgroundModels, bodyModels, OWNER } from "./models.ts";
import type { Mount } from "./mount.ts";
import { Rasteriser } from "./rasteriser.ts";

/** An image, with the truth behind it. */
export interface TruePhotograph {
  readonly image: RgbdImage;
  /** The optical frame in the base frame. */
  readonly pose: Transform;
  /** For each pixel, the place in `ids` of the object that it shows, or else a value of `OWNER`. */
  readonly mask: Int16Array;
  readonly ids: readonly Id[];
  /** What a faultless sensor would give, in metres. */
  readonly trueDepth: Float32Array;
}

/** What one lens sees of the world as it is now. Only what has changed since it was last asked is drawn again. */
export class RgbdCamera {
  /** Fixes the noise, and the colours that labels leave open. */
  seed = 0;
  readonly #view: Rasteriser;
  readonly #background: Rasteriser;
  #colourSensor: ColourSensor | undefined;
  #depthSensor: DepthSensor | undefined;
  /** The states that the background, the table's grain and the whole view were last made for. */
  readonly #madeFor = { background: "", grain: "", view: "" };

  /** `holes` is the share of depth that is lost at random. */
  constructor(
    private readonly world: World,
    private readonly mount: Mount,
    readonly intrinsics: Intrinsics,
    private readonly holes?: number,
  ) {
    this.#view = new Rasteriser(intrinsics);
    this.#background = new Rasteriser(intrinsics);
  }

  /** Each `frame` has noise of its own. */
  colour(frame: string): Uint8Array {
    this.#render();
    this.#colourSensor ??= new ColourSensor(this.#view);
    if (this.#madeFor.grain !== this.#madeFor.background) this.#colourSensor.texture(this.#background);
    this.#madeFor.grain = this.#madeFor.background;
    return this.#colourSensor.expose(seeded(this.seed, `colour ${frame}`));
  }

  depth(frame: string): Float32Array {
    this.#render();
    this.#depthSensor ??= new DepthSensor(this.#view, this.holes);
    return this.#depthSensor.measure(seeded(this.seed, `depth ${frame}`), seeded(this.seed, "projector"));
  }

  /** The bodies that fill at least a share of the image. Those that are `supposed` are drawn alone, without the arm. */
  showing(share: number, supposed?: readonly Body[]): Body[] {
    const bodies = this.#render(supposed), { facets, facetAt } = this.#view;
    const pixels = new Int32Array(facets.length), totals = new Map<number, number>();
    for (let i = 0; i < facetAt.length; i++) pixels[facetAt[i]!]!++;
    facets.forEach((it, i) => it && totals.set(it.model.owner, (totals.get(it.model.owner) ?? 0) + pixels[i]!));
    return bodies.filter((_, owner) => (totals.get(owner) ?? 0) >= share * facetAt.length);
  }

  photograph(frame: string): TruePhotograph {
    const ids = this.#render().map(({ object }) => object.id), { facets, facetAt, inverseDepth, pose } = this.#view;
    const owners = Int16Array.from(facets, (facet) => facet?.model.owner ?? OWNER.background);
    const mask = new Int16Array(facetAt.length), trueDepth = new Float32Array(facetAt.length);
    for (let i = 0; i < mask.length; i++) {
      mask[i] = owners[facetAt[i]!]!;
      trueDepth[i] = inverseDepth[i]! > 0 ? 1 / inverseDepth[i]! : 0;
    }
    const image = { intrinsics: this.intrinsics, colour: this.colour(frame), depth: this.depth(frame) };
    return { image, pose, mask, trueDepth, ids };
  }

  /** Gives the bodies that it drew. */
  #render(supposed?: readonly Body[]): readonly Body[] {
    const { rig, joints, table } = this.world, { mount, seed } = this, bodies = supposed ?? this.world.bodies;
    const values = Object.fromEntries(joints.map(({ name, position }) => [name, position]));
    const view = JSON.stringify([table, seed, values, !supposed, bodies.map(({ object, frame }) => [object, frame])]);
    if (view === this.#madeFor.view) return bodies;

    const links = linkPosesOf(rig.urdf, rig.spec.base, values), pose = compose(links.get(mount.link)!, mount.pose);
    const background = JSON.stringify([table, mount.link === rig.spec.base || pose]);
    if (background !== this.#madeFor.background) {
      this.#background.clear(pose);
      for (const model of backgroundModels(table, rig)) this.#background.draw(model);
    }
    this.#view.copy(this.#background);
    for (const model of [...supposed ? [] : armModels(rig, links), ...bodyModels(bodies, seed)]) this.#view.draw(model);
    Object.assign(this.#madeFor, { background, view });
    return bodies;
  }
}
