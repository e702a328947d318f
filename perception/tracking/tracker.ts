import { type Box, distance, isOver } from "../../intents/geometry.ts";
import { containerOf, objectOf, type Scene } from "../../intents/scene.ts";
import { coincide } from "../boxes.ts";
import type { DetectionFrame, FusedDetection } from "../detection.ts";
import { associate, framesToSettle } from "./association.ts";
import type { SceneBelief } from "./belief.ts";
import { carried, landingOf } from "./contents.ts";
import { isHidden } from "./evidence.ts";
import { SAME_PLACE } from "./matching.ts";
import { NoiseMeter } from "./noise.ts";

/** Updates what is believed of the table by what the camera shows. */
export class Tracker {
  readonly #noise = new NoiseMeter();
  /** Where the last observation showed the object that is in the hand, if it did. */
  seenInHand: Box | undefined;

  constructor(private readonly belief: SceneBelief) {}

  /** Takes in the frames of one observation, oldest first. `isClear` is false if the arm may have hidden something. */
  see(frames: readonly DetectionFrame[], { isClear = true } = {}): void {
    const { belief } = this;
    const before = belief.seesEverything ? undefined : belief.scene;
    const { detections, matches, missed } = associate(frames, belief);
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
    if (before) this.#keepHidden(before, isClear);
    if (before && isClear) this.#landSlipped();
    belief.reconcile();
  }

  /** How many frames an observation should have, judging by those so far. What is as expected needs only what its noise does. */
  framesWanted(frames: readonly DetectionFrame[], { isClear = true } = {}): number {
    const { belief } = this;
    const most = belief.profile.perception.frames, association = associate(frames, belief), { missed } = association;
    const taken = belief.source.steadyIds ? [] : belief.objects;
    const toSettle = framesToSettle(association, { frames: most, latest: frames.at(-1)!.time, taken });
    const absent = missed.filter(({ object }) => object.sighting !== "held");
    const scene = isClear && absent.length > 0 && belief.scene;
    const lacksOne = scene &&
      absent.some(({ object }) =>
        belief.gone.has(object.id) || !isHidden(scene, objectOf(scene, object.id), belief.evidenceOf)
      );
    return Math.max(toSettle, lacksOne ? most : Math.min(most, this.#noise.framesNeeded));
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

  /** Keeps room under what seems to float: it stands on something. */
  supportFloating(): void {
    const { belief } = this;
    if (!belief.seesEverything) belief.unseen.support(belief.scene);
  }

  /** What was hidden moves with its container. If a look-alike has taken its id, its place is still kept clear. */
  #keepHidden(before: Scene, isClear: boolean): void {
    const { belief } = this;
    for (const object of before.objects.filter(({ fixed, sighting }) => !fixed && sighting !== "held")) {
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
