import { linkPosesOf } from "../../arm/kinematics/forward.ts";
import { compose, IDENTITY, type Transform } from "../../arm/kinematics/transform.ts";
import { seeded } from "../../intents/random.ts";
import type { Id } from "../../intents/scene.ts";
import type { Intrinsics, RgbdImage } from "../../perception/rgbd/image.ts";
import type { Body } from "../physics/body.ts";
import type { World } from "../physics/world.ts";
import type { RgbdSettings } from "../settings.ts";
import { ColourSensor } from "./colour_sensor.ts";
import { DepthSensor } from "./depth_sensor.ts";
import { armModels, backgroundModels, bodyModels, OWNER } from "./models.ts";
import { intrinsicsOf, type Mount, mountOf } from "./mount.ts";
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

/** One lens of an RGB-D camera. `render` draws the world, and the other methods read what it drew. */
export class RgbdCamera {
  /** Fixes the noise, and the colours that labels leave open. */
  seed = 0;
  readonly #view: Rasteriser;
  readonly #background: Rasteriser;
  #colourSensor: ColourSensor | undefined;
  #depthSensor: DepthSensor | undefined;
  /** What the background was drawn for, and what the table's grain was. */
  #drawnFor = "";
  #texturedFor = "";
  #bodies: readonly Body[] = [];

  /** `offset` is this lens in the frame of the colour lens. */
  constructor(
    private readonly world: World,
    private readonly settings: RgbdSettings,
    readonly intrinsics: Intrinsics = intrinsicsOf(settings),
    private readonly offset = IDENTITY,
  ) {
    this.#view = new Rasteriser(intrinsics);
    this.#background = new Rasteriser(intrinsics);
  }

  /** Where the colour lens truly is. */
  get mount(): Mount {
    return mountOf(this.settings, this.world.rig.spec, this.world.table);
  }

  render(bodies: readonly Body[] = this.world.bodies, { withArm = true } = {}): void {
    const { rig, joints, table } = this.world, { mount } = this;
    const values = Object.fromEntries(joints.map(({ name, position }) => [name, position]));
    const links = linkPosesOf(rig.urdf, rig.spec.base, values);
    const pose = compose(links.get(mount.link)!, compose(mount.pose, this.offset));
    const key = JSON.stringify([mount.link === rig.spec.base ? mount : pose, table]);
    if (key !== this.#drawnFor) {
      this.#background.clear(pose);
      for (const model of backgroundModels(table, rig)) this.#background.draw(model);
      this.#drawnFor = key;
    }
    this.#view.copy(this.#background);
    for (const model of [...withArm ? armModels(rig, links) : [], ...bodyModels(bodies, this.seed)]) {
      this.#view.draw(model);
    }
    this.#bodies = bodies;
  }

  /** Each `frame` has noise of its own. */
  colour(frame: string): Uint8Array {
    this.#colourSensor ??= new ColourSensor(this.#view);
    if (this.#texturedFor !== this.#drawnFor) this.#colourSensor.texture(this.#background);
    this.#texturedFor = this.#drawnFor;
    return this.#colourSensor.expose(seeded(this.seed, `colour ${frame}`));
  }

  depth(frame: string): Float32Array {
    this.#depthSensor ??= new DepthSensor(this.#view, this.settings.holes);
    return this.#depthSensor.measure(seeded(this.seed, `depth ${frame}`), seeded(this.seed, "projector"));
  }

  /** The bodies of which at least so many pixels were drawn. */
  showing(leastPixels: number): Body[] {
    const { facets, facetAt } = this.#view, pixels = new Int32Array(facets.length), totals = new Map<number, number>();
    for (let i = 0; i < facetAt.length; i++) pixels[facetAt[i]!]!++;
    facets.forEach((it, i) => it && totals.set(it.model.owner, (totals.get(it.model.owner) ?? 0) + pixels[i]!));
    return this.#bodies.filter((_, owner) => (totals.get(owner) ?? 0) >= leastPixels);
  }

  photograph(frame: string): TruePhotograph {
    this.render();
    const { facets, facetAt, inverseDepth, pose } = this.#view;
    const owners = Int16Array.from(facets, (facet) => facet?.model.owner ?? OWNER.background);
    const mask = new Int16Array(facetAt.length), trueDepth = new Float32Array(facetAt.length);
    for (let i = 0; i < mask.length; i++) {
      mask[i] = owners[facetAt[i]!]!;
      trueDepth[i] = inverseDepth[i]! > 0 ? 1 / inverseDepth[i]! : 0;
    }
    const image = { intrinsics: this.intrinsics, colour: this.colour(frame), depth: this.depth(frame) };
    return { image, pose, mask, trueDepth, ids: this.#bodies.map(({ object }) => object.id) };
  }
}
