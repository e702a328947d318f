import { compose, IDENTITY, type Transform } from "../../arm/kinematics/transform.ts";
import type { Box } from "../../intents/geometry.ts";
import type { Table } from "../../intents/scene.ts";
import type { DepthEvidence } from "../detection.ts";
import type { RgbdImage } from "../rgbd/image.ts";
import { fitTable } from "../segmentation/plane.ts";
import { segment } from "../segmentation/segment.ts";
import { shareOf } from "../segmentation/statistics.ts";
import { Cloud, halved } from "./cloud/cloud.ts";
import { levellingOf, tableFrom } from "./cloud/levelling.ts";
import { type PaddedShape, selfMask } from "./cloud/self_filter.ts";
import { outsideWorkspace } from "./cloud/workspace.ts";
import { type Look, undisturbed } from "./expectations/changes.ts";
import { withOverhang } from "./expectations/load.ts";
import { type Verdict, verify } from "./expectations/verification.ts";
import { measure } from "./measurement.ts";
import { type Expected, isFlat, type Measured } from "./objects.ts";
import { boxesAround, loneLinesOf, patchesOf } from "./obstacles/obstacles.ts";
import { Occupancy, unexplainedIn } from "./obstacles/unexplained.ts";
import { refined } from "./segments/refinement.ts";
import { flatThings } from "./shapes/flat_things.ts";
import { liesWithin } from "./shapes/splinters.ts";

/** What is known of the moment at which an image was taken. */
export interface Situation {
  /** The optical frame in the base frame. */
  readonly camera: Transform;
  /** How far off a camera that moves may have things, in metres. */
  readonly blur: number;
  /** The arm, its load, and what the profile has standing around it. */
  readonly self: readonly PaddedShape[];
  readonly expected: readonly Expected[];
  /** What the hand holds, at its pose in the hand. */
  readonly load?: Expected | undefined;
}

export interface Analysis extends DepthEvidence {
  readonly objects: readonly Measured[];
}

/** The deviation of depth until the table has shown it, and the least that is believed. In metres. */
const NOISE = { usual: 0.003, least: 0.001 };
/** A point is taken to be on a surface within this many deviations, and at least so many metres. */
const TOLERANCE = { deviations: 3, least: 0.005 };

/** Makes objects and obstacles of a camera's images. */
export class Analyser {
  #levelling = IDENTITY;
  #noise = NOISE.usual;
  /** Where looks have found depth that lies on no object's box: on obstacles, and on the curved insides of bowls. */
  #occupancy = new Occupancy();
  /** The obstacles of the last look with a clear view, and those that a later look has added. */
  #obstacles: { clear: readonly Box[]; since: readonly Box[] } = { clear: [], since: [] };
  /** The last look with a clear view. */
  #last: Look | undefined;

  constructor(private readonly table: Table) {}

  /** For an arm that moves: which believed objects are in their places, and what depth is new since the last look. */
  glimpse(image: RgbdImage, { camera, blur, self, expected }: Situation): Analysis {
    const cloud = new Cloud(halved(image), compose(this.#levelling, camera));
    const isArm = selfMask(cloud, self), tolerance = this.#tolerance + blur;
    const verdicts = expected.map((object) => verify(cloud, object, isArm, tolerance));
    const marked = unexplainedIn(cloud, this.table, isArm, expected, tolerance);
    this.#occupancy.unmark(cloud, marked);
    return this.#analysisOf(cloud, objectsThatAre("seen", verdicts), verdicts, patchesOf(cloud, marked));
  }

  /** For an arm at rest. With the arm in the way, objects are measured only if a glimpse shows that something has changed. */
  look(image: RgbdImage, situation: Situation, { isClear }: { isClear: boolean }): Analysis {
    let analysis = !isClear && situation.expected.length > 0 && this.glimpse(image, situation);
    if (!analysis || analysis.obstacles.length + analysis.absent.length + this.#obstacles.since.length > 0) {
      analysis = this.#measure(image, situation, isClear);
      // The arm may hide an obstacle that is still there.
      this.#obstacles = isClear
        ? { clear: analysis.obstacles, since: [] }
        : { ...this.#obstacles, since: analysis.obstacles };
    }
    return { ...analysis, obstacles: [...this.#obstacles.clear, ...this.#obstacles.since] };
  }

  #measure(image: RgbdImage, { camera, self, expected, load }: Situation, isClear: boolean): Analysis {
    const { table } = this, stated = new Cloud(image, compose(this.#levelling, camera));
    const isArm = selfMask(stated, self), ignored = outsideWorkspace(stated, table, isArm);
    const fit = isClear && fitTable(image, { table: tableFrom(camera, table), ignored });
    if (fit) [this.#levelling, this.#noise] = [levellingOf(camera, fit.plane, table), Math.max(fit.rms, NOISE.least)];
    const cloud = fit ? new Cloud(image, compose(this.#levelling, camera)) : stated, tolerance = this.#tolerance;

    const verdicts = expected.map((object) => verify(cloud, object, isArm, tolerance));
    const unchanged = this.#last ? undisturbed(this.#last, { camera, cloud }, verdicts, tolerance) : [];
    for (const { pixels } of unchanged) for (const pixel of pixels) ignored[pixel] = 1;

    const { labels } = segment(image, { table: tableFrom(cloud.camera, table), ignored });
    const view = refined(cloud, labels, { table, noise: this.#noise, tolerance, isArm, ignored });
    const raised = verdicts.filter(({ object }) => !isFlat(object));
    const measured = measure(view, { table, isArm, isClear, unchanged, tolerance, verdicts: raised });
    if (isClear) this.#last = { camera, cloud, objects: measured };
    const rest = verdicts.filter(({ object }) => !measured.some(({ id }) => id === object.id)).map((it): Verdict =>
      measured.some((other) => liesWithin(it.object, other)) ? { ...it, state: "absent" } : it
    );
    const known = [...measured, ...rest.flatMap(({ state, object }) => state === "absent" ? [] : object)];
    const flat = isClear ? flatThings(view, table, tolerance, known, objectsThatAre("absent", rest)) : [];

    const marked = unexplainedIn(cloud, table, isArm, known, tolerance);
    if (isClear) this.#occupancy = new Occupancy();
    this.#occupancy.add(cloud, marked);
    for (const object of measured) {
      const gapTo = cloud.gapTo(object);
      for (const pixel of object.pixels) if (marked[pixel] && gapTo(pixel) < 2 * tolerance) marked[pixel] = 0;
    }
    const patches = patchesOf(cloud, marked);
    const lines = loneLinesOf(cloud, marked, patches, isArm, table.height + 2 * tolerance);
    const objects = [...measured.map(({ pixels: _, ...it }) => it), ...objectsThatAre("seen", rest), ...flat];
    return this.#analysisOf(cloud, objects, rest, [...patches, ...lines], load);
  }

  get #tolerance(): number {
    return Math.max(TOLERANCE.least, TOLERANCE.deviations * this.#noise);
  }

  /** `patches` are the depth that nothing explains. */
  #analysisOf(
    cloud: Cloud,
    objects: Measured[],
    verdicts: readonly Verdict[],
    patches: readonly number[][],
    load?: Expected,
  ): Analysis {
    const unseen = verdicts.filter(({ object }) => !objects.some(({ id }) => id === object.id));
    // What hides an object may be a hand that is taking it.
    const unexplained = new Set(patches.flat());
    const accounted = unseen.filter(({ cover }) => shareOf(cover, (pixel) => unexplained.has(pixel)) < 0.5);
    const { grown, others = patches } = load ? withOverhang(cloud, load, patches) : {};
    return {
      objects: grown ? [...objects, grown] : objects,
      hidden: objectsThatAre("hidden", accounted).map(({ id }) => id),
      absent: objectsThatAre("absent", unseen).map(({ id }) => id),
      obstacles: boxesAround(cloud, others, this.table.height),
      error: 2 * this.#noise,
      viewpoint: cloud.camera.position,
    };
  }
}

const objectsThatAre = (wanted: Verdict["state"], verdicts: readonly Verdict[]): Expected[] =>
  verdicts.flatMap(({ state, object }) => state === wanted ? object : []);
