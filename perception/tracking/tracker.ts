import { type Box, distance, isOver } from "../../intents/geometry.ts";
import { containerOf, objectOf, type Scene } from "../../intents/scene.ts";
import { coincide, haveLikeSizes } from "../boxes.ts";
import { KEPT_OBSERVATIONS } from "../camera/camera.ts";
import type { DepthEvidence, Detection, DetectionFrame, FusedDetection } from "../detection.ts";
import { shows } from "../objects.ts";
import type { SceneBelief } from "./belief.ts";
import { carried, landingOf } from "./contents.ts";
import { fuse } from "./fusion.ts";
import { match, SAME_PLACE } from "./matching.ts";
import { NoiseMeter } from "./noise.ts";

/** What only one of so many frames shows is a false detection. */
const GHOST_FRAMES = 10;

/** Updates what is believed of the table by what the camera shows. */
export class Tracker {
  readonly #noise = new NoiseMeter();
  /** Where the last observation showed the object that is in the hand, if it did. */
  seenInHand: Box | undefined;

  constructor(readonly belief: SceneBelief) {}

  /** Takes in the frames of one observation, oldest first. `isClear` is false if the arm may have hidden something. */
  see(frames: readonly DetectionFrame[], { isClear = true } = {}): void {
    const { belief } = this;
    const before = belief.seesEverything ? undefined : belief.scene;
    const { detections, matches, missed } = this.#associate(frames);
    this.#noise.measure(detections);
    for (const [id, { object }] of belief.tracks) {
      if (object.sighting === "seen") belief.change(id, { sighting: "inferred" });
    }
    for (const detection of detections) {
      const known = matches.get(detection);
      belief.follow(detection, known, known ?? missed.find(({ object }) => coincide(object, detection)));
    }
    this.seenInHand = detections.find((detection) => matches.get(detection)?.object.sighting === "held");
    belief.time = frames.at(-1)?.time ?? belief.time;
    if (isClear) belief.unseen.clear();
    const depth = frames.at(-1)?.depth;
    if (depth) this.#takeInDepth(depth, frames.at(-1)!.detections, isClear);
    if (before) this.#keepHidden(before, isClear);
    if (before && isClear) this.#landSlipped();
    belief.reconcile();
  }

  /** How many frames an observation should have, judging by those so far. What is as expected needs only what its noise does. */
  framesWanted(frames: readonly DetectionFrame[], { isClear = true } = {}): number {
    const { belief } = this;
    const { detections, matches, missed, singles } = this.#associate(frames), most = belief.profile.perception.frames;
    const taken = belief.source.steadyIds ? [] : belief.objects, latest = frames.at(-1)!.time;
    // What is not as expected may be an outlier or a passing class. A label in doubt takes all frames that can be had.
    const toSettle = detections.map((fused) => {
      const known = matches.get(fused)?.object;
      const apart = known ? distance(known.pose.position, fused.pose.position) : Infinity;
      if (known && apart <= SAME_PLACE / 2 && haveLikeSizes(known, fused)) return 0;
      if (apart <= SAME_PLACE || known?.sighting === "held") return most;
      const isSingle = singles.includes(fused);
      if (taken.some((object) => coincide(object, fused)) || (isSingle && fused.time === latest)) return Infinity;
      return isSingle || fused.votes.size > 1 ? KEPT_OBSERVATIONS * most : most;
    });
    const absent = missed.flatMap(({ object: { id, sighting } }) => sighting === "held" ? [] : id);
    const scene = isClear && absent.length > 0 && belief.scene;
    const lacksOne = scene &&
      absent.some((id) => belief.gone.has(id) || !belief.isHidden(scene, objectOf(scene, id)));
    return Math.max(...toSettle, lacksOne ? most : Math.min(most, this.#noise.framesNeeded));
  }

  /** Takes in what single frames showed while the arm moved, since the arm may hide it by the time that it rests. */
  glimpse(detections: readonly FusedDetection[]): void {
    const { belief } = this;
    for (const detection of detections) {
      const known = belief.source.steadyIds &&
        [...belief.tracks.values()].find(({ detectedAs }) => detectedAs === detection.id);
      if (known && detection.id !== "" && known.object.sighting !== "held") belief.follow(detection, known);
      else belief.unseen.add(`${detection.label} ${belief.source.steadyIds ? detection.id : ""}`, detection);
    }
  }

  /**
   * Matches the frames of one observation with the tracks. A detection without a match is a new object. `singles` are
   * the new ones that only one frame shows, but that are too recent, or from too few frames, to be disbelieved.
   */
  #associate(frames: readonly DetectionFrame[]) {
    const { source, fixtures, unseen } = this.belief, tracks = [...this.belief.tracks.values()];
    const all = fuse(frames, source).filter((it) => !fixtures.some((fixture) => shows(it, fixture)));
    // What has just been uncovered was there all along, and is no look-alike that has moved there.
    const isUncovered = (it: FusedDetection) =>
      !source.steadyIds && unseen.wasCovered(it) && !tracks.some(({ object }) => coincide(object, it));
    const matches = match(tracks, all.filter((it) => !isUncovered(it)), source), found = new Set(matches.values());
    const once = source.isExact ? [] : all.filter((it) => !matches.has(it) && it.samples.length === 1);
    const ghosts = frames.length < GHOST_FRAMES ? [] : once.filter(({ time }) => time !== frames.at(-1)!.time);
    const missed = tracks.filter((track) => !found.has(track)), isReal = (it: FusedDetection) => !ghosts.includes(it);
    return { detections: all.filter(isReal), matches, missed, singles: once.filter(isReal) };
  }

  /** Depth tells what is only hidden from what is gone. In a container, a thing may have rolled out of sight. */
  #takeInDepth(
    { obstacles, hidden, absent, error, viewpoint }: DepthEvidence,
    shown: readonly Detection[],
    isClear: boolean,
  ): void {
    const { belief } = this;
    belief.unseen.unexplained = obstacles;
    belief.occluded = new Set(hidden);
    belief.error = error;
    if (isClear) belief.viewpoint = viewpoint;
    for (const { id } of belief.fixtures) if (shown.some((it) => it.id === id)) belief.seenInto.add(id);
    const { scene } = belief;
    for (const object of scene.objects.filter(({ id, sighting }) => sighting === "inferred" && absent.includes(id))) {
      if (isClear && belief.tracks.has(object.id) && !containerOf(scene, object)) belief.gone.add(object.id);
    }
  }

  /** What was hidden moves with its container. If a look-alike has taken its id, its place is still kept clear. */
  #keepHidden(before: Scene, isClear: boolean): void {
    const { belief } = this;
    for (const object of before.objects.filter(({ untracked, sighting }) => !untracked && sighting !== "held")) {
      const now = belief.tracks.get(object.id)!.object, container = containerOf(before, object);
      const containerNow = container && belief.tracks.get(container.id)?.object;
      if (now.sighting === "inferred") {
        if (containerNow) belief.change(object.id, { pose: carried(object.pose, container.pose, containerNow.pose) });
      } else if (!belief.source.steadyIds && distance(now.pose.position, object.pose.position) > SAME_PLACE) {
        const wasHidden = container && object.sighting === "inferred" && !belief.seenInto.has(container.id);
        if (wasHidden && !isOver(containerNow ?? container, now.pose.position)) belief.leftovers.add(object, container);
        else if (!isClear && !container) belief.unseen.add(object.id, object);
      }
    }
  }

  /** A load that slipped, and that a clear view does not show, is taken to lie under where it slipped. */
  #landSlipped(): void {
    const { belief } = this;
    for (const [id, { object, mishap }] of belief.tracks) {
      if (mishap !== "slipped" || object.sighting === "held") continue;
      belief.change(id, landingOf(belief.scene, object), { evidence: undefined, mishap: undefined });
      belief.gone.delete(id);
    }
  }
}
