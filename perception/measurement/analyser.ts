import {
  apply,
  compose,
  cross,
  dot,
  IDENTITY,
  norm,
  rotate,
  subtract,
  type Transform,
  translation,
  turnAbout,
  unit,
  unrotate,
} from "../../arm/kinematics/transform.ts";
import { type Box, isOver, type Vec3 } from "../../intents/geometry.ts";
import type { Table } from "../../intents/scene.ts";
import type { DepthEvidence } from "../detection.ts";
import type { RgbdImage } from "../rgbd/image.ts";
import { fitTable, type Plane } from "../segmentation/plane.ts";
import { segment } from "../segmentation/segment.ts";
import { shareOf } from "../segmentation/statistics.ts";
import { Cloud, halved } from "./cloud.ts";
import { withOverhang } from "./load.ts";
import { measure } from "./measurement.ts";
import { type Expected, isFlat, type Measured } from "./objects.ts";
import { flatThings } from "./flat_things.ts";
import { boxesAround, loneLinesOf, patchesOf } from "./obstacles.ts";
import { type PaddedShape, selfMask } from "./self_filter.ts";
import { addThinParts } from "./thin_parts.ts";
import { type Verdict, verify } from "./verification.ts";
import { outsideWorkspace } from "./workspace.ts";

/** What is known of the moment at which an image was taken. */
export interface Situation {
  /** The optical frame in the base frame. */
  readonly camera: Transform;
  /** How far off a camera that moves may have things, in metres. */
  readonly blur: number;
  /** The arm, its load, and what the profile has standing around it. */
  readonly self: readonly PaddedShape[];
  readonly expected: readonly Expected[];
  /** What the hand holds, where that has it. */
  readonly load?: Expected | undefined;
}

export interface Analysis extends DepthEvidence {
  readonly objects: readonly Measured[];
}

/** In metres, as is the next. */
const USUAL_NOISE = 0.003;
const VOXEL = 0.012;

/** Makes objects and obstacles of a camera's images. */
export class Analyser {
  /** Takes the table as the camera has it to where the profile has it. */
  #levelling = IDENTITY;
  #noise = USUAL_NOISE;
  /** Where the last measurement found depth that lies on no object's box: on obstacles, and on the curved insides of bowls. */
  #occupied = new Set<number>();
  #obstacles: readonly Box[] = [];

  constructor(private readonly table: Table) {}

  /** For an arm that moves: which believed objects are in their places, and what has come since the last measurement. */
  glimpse(image: RgbdImage, situation: Situation): Analysis {
    const cloud = new Cloud(halved(image), compose(this.#levelling, situation.camera));
    const isArm = selfMask(cloud, situation.self), tolerance = this.#tolerance + situation.blur;
    const verdicts = situation.expected.map((object) => verify(cloud, object, isArm, tolerance));
    const marked = this.#unexplained(
      cloud,
      isArm,
      situation.expected,
      tolerance + 0.004,
    );
    for (let pixel = marked.indexOf(1); pixel >= 0; pixel = marked.indexOf(1, pixel + 1)) {
      if (this.#occupied.has(voxelOf(cloud.pointOf(pixel)))) marked[pixel] = 0;
    }
    const objects = verdicts.filter(({ state }) => state === "seen").map(({ object }) => object);
    return this.#analysisOf(cloud, objects, verdicts, patchesOf(cloud, marked));
  }

  /** For an arm at rest. With the arm in the way, it is done only if a glimpse shows that something has changed. */
  look(image: RgbdImage, situation: Situation, { isClear }: { isClear: boolean }): Analysis {
    const glimpse = !isClear && situation.expected.length > 0 && this.glimpse(image, situation);
    if (glimpse && glimpse.obstacles.length + glimpse.absent.length === 0) {
      return { ...glimpse, obstacles: this.#obstacles };
    }

    return this.#measure(image, situation, isClear);
  }

  #measure(image: RgbdImage, { camera, self, expected, load }: Situation, isClear: boolean): Analysis {
    const { table } = this, stated = new Cloud(image, compose(this.#levelling, camera));
    const isArm = selfMask(stated, self), ignored = outsideWorkspace(stated, table, isArm);
    const fit = isClear && fitTable(image, { table: this.#planeFrom(camera), ignored });
    if (fit) [this.#levelling, this.#noise] = [this.#levellingOf(camera, fit.plane), Math.max(fit.rms, 0.001)];
    const cloud = fit ? new Cloud(image, compose(this.#levelling, camera)) : stated, tolerance = this.#tolerance;

    const { labels } = segment(image, { table: this.#planeFrom(cloud.camera), ignored });
    addThinParts(cloud, labels, ignored, table, tolerance);
    const verdicts = expected.map((object) => verify(cloud, object, isArm, tolerance));
    const raised = verdicts.filter(({ object }) => !isFlat(object));
    const measured = measure({ cloud, labels, noise: this.#noise }, {
      table,
      isArm,
      isClear,
      verdicts: raised,
      tolerance,
    });
    const rest = verdicts.filter((it) => it.state !== "absent" && !measured.some(({ id }) => id === it.object.id));
    const unmeasured = rest.filter(({ state }) => state === "seen").map(({ object }) => object);
    const known = [...measured, ...rest.map(({ object }) => object)];
    const gone = verdicts.filter(({ state }) => state === "absent").map(({ object }) => object).filter(isFlat);
    const flat = (isClear ? flatThings(new Cloud(halved(image), cloud.camera), table, tolerance) : [])
      .filter((it) =>
        !known.some((other) => (isFlat(other) || other.form === "container") && isOver(other, it.pose.position))
      )
      .map((it) => {
        const was = gone.find((other) => isOver(it, other.pose.position));
        return was ? { ...it, id: was.id, label: was.label, form: was.form } : it;
      });

    const marked = this.#unexplained(cloud, isArm, known, tolerance);
    this.#occupied = occupiedBy(cloud, marked).union(isClear ? new Set() : this.#occupied);
    for (const { pixels } of measured) for (const pixel of pixels) marked[pixel] = 0;
    const objects = [...measured.map(({ pixels: _, ...it }) => it), ...unmeasured, ...flat];
    const patches = patchesOf(cloud, marked), thin = marked.slice();
    for (const pixel of patches.flat()) thin[pixel] = 0;
    const isKnown = (pixel: number) =>
      isArm[pixel] === 1 ||
      (!thin[pixel] && cloud.image.depth[pixel]! > 0 && cloud.zOf(pixel) > table.height + 2 * tolerance);
    const analysis = this.#analysisOf(
      cloud,
      objects,
      verdicts,
      [...patches, ...loneLinesOf(cloud, thin, isKnown)],
      load,
    );
    this.#obstacles = analysis.obstacles;
    return analysis;
  }

  get #tolerance(): number {
    return Math.max(0.005, 3 * this.#noise);
  }

  #analysisOf(
    cloud: Cloud,
    objects: readonly Measured[],
    verdicts: readonly Verdict[],
    patches: readonly number[][],
    load?: Expected,
  ): Analysis {
    const unseen = verdicts.filter(({ object }) => !objects.some(({ id }) => id === object.id));
    const unexplained = new Set(patches.flat());
    // What hides an object may be a hand that is taking it.
    const hidden = unseen.filter(({ state, cover }) =>
      state === "hidden" && shareOf(cover, (i) => unexplained.has(i)) < 0.5
    );
    const absent = unseen.filter(({ state }) => state === "absent"), idOf = ({ object }: Verdict) => object.id;
    const { grown, others = patches } = load ? withOverhang(cloud, load, patches) : {};
    const obstacles = boxesAround(cloud, others, this.table.height),
      ids = { hidden: hidden.map(idOf), absent: absent.map(idOf) };
    return {
      objects: [...objects, ...grown ? [grown] : []],
      ...ids,
      obstacles,
      error: 2 * this.#noise,
      viewpoint: cloud.camera.position,
    };
  }

  /** Marks what stands above the table within the workspace, and is neither the arm nor one of some objects. */
  #unexplained(cloud: Cloud, isArm: Uint8Array, objects: readonly Measured[], tolerance: number): Uint8Array {
    const marked = outsideWorkspace(cloud, this.table, isArm),
      floor = this.table.height + Math.max(0.01, tolerance + this.#noise);
    for (let pixel = 0; pixel < marked.length; pixel++) {
      marked[pixel] = marked[pixel] === 0 && cloud.zOf(pixel) > floor ? 1 : 0;
    }
    unmark(cloud, marked, objects, tolerance);
    return marked;
  }

  #planeFrom({ position, rotation }: Transform): Plane {
    return { normal: unrotate(rotation, [0, 0, 1]), offset: position[2] - this.table.height };
  }

  /** The turn about the middle of the table, and the lift, that make a measured plane the profile's. */
  #levellingOf(camera: Transform, { normal, offset }: Plane): Transform {
    const { height, area: { min, max } } = this.table,
      middle: Vec3 = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, height];
    const up = rotate(camera.rotation, normal), axis = cross(up, [0, 0, 1]);
    const turn = norm(axis) > 1e-9 ? turnAbout(unit(axis), Math.asin(norm(axis))) : IDENTITY;
    const lift = dot(up, subtract(middle, camera.position)) + offset;
    return compose(translation(subtract([middle[0], middle[1], height + lift], apply(turn, middle))), turn);
  }
}

function unmark(cloud: Cloud, marked: Uint8Array, objects: readonly Measured[], margin: number): void {
  for (const object of objects) {
    const gapTo = cloud.gapToSurface(object);
    cloud.forEachIn(
      cloud.windowOf(object, margin),
      (pixel) => void (marked[pixel] && gapTo(pixel) <= margin && (marked[pixel] = 0)),
    );
  }
}

const voxelOf = ([x, y, z]: Vec3): number =>
  (Math.round(x / VOXEL) * 1024 + Math.round(y / VOXEL)) * 1024 + Math.round(z / VOXEL);

/** The voxels of some marked pixels, and those that share a face with them. */
function occupiedBy(cloud: Cloud, marked: Uint8Array): Set<number> {
  const voxels = new Set<number>();
  for (let pixel = marked.indexOf(1); pixel >= 0; pixel = marked.indexOf(1, pixel + 1)) {
    voxels.add(voxelOf(cloud.pointOf(pixel)));
  }
  return new Set(
    [...voxels].flatMap((voxel) => [0, 1, -1, 1024, -1024, 2 ** 20, -(2 ** 20)].map((step) => voxel + step)),
  );
}
