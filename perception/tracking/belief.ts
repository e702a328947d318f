import { type Box, boxesOverlap, distance, isOver, toLocal, topOf, type Vec3 } from "../../intents/geometry.ts";
import { containerOf, findObject, loadOf, withSupports } from "../../intents/scene.ts";
import type { FailedGrasp, Id, Scene, SceneObject } from "../../intents/scene.ts";
import { IMPOSSIBLE_OVERLAP } from "../boxes.ts";
import type { Detection, FusedDetection } from "../detection.ts";
import { fixtureOn, outlineShownBy, settled } from "../objects.ts";
import { sourceOf } from "../registry.ts";
import type { PerceptionProfile } from "../settings.ts";
import type { ChosenSource } from "../source.ts";
import { Leftovers, restingIn } from "./contents.ts";
import { type Track, withDetection } from "./track.ts";
import { UnseenObstacles } from "./unseen.ts";
import { votesOf } from "./votes.ts";

/** An object that falls further than this may land anywhere. In metres. */
const GENTLE_DROP = 0.012;

/** A camera is taken to look down on the table at this slope or more: 30°. */
const LEAST_SLOPE = Math.tan(Math.PI / 6);

/** What is believed of the table: each object is seen, held or inferred, and keeps its id. */
export class SceneBelief {
  readonly source: ChosenSource;
  readonly seesEverything: boolean;
  readonly fixtures: readonly SceneObject[];
  readonly tracks = new Map<Id, Track>();
  /** Objects that are known not to be where they were. They are out of the scene, but may be recognised again. */
  readonly gone = new Set<Id>();
  readonly leftovers: Leftovers;
  readonly unseen = new UnseenObstacles();
  /** The containers in which the camera has shown something below the rim. */
  readonly seenInto = new Set<Id>();
  /** The containers that a person has said to be empty, for the task that is under way or about to begin. */
  readonly knownEmpty = new Set<Id>();
  /** The objects that depth shows to be behind the arm or another object. */
  occluded: ReadonlySet<Id> = new Set();
  /** How far off a side of a box may be, where the source tells. In metres. */
  error: number | undefined;
  /** Of the last clear view, where the source tells. */
  viewpoint: Vec3 | undefined;
  time = 0;

  constructor(readonly profile: PerceptionProfile) {
    this.source = sourceOf(profile);
    this.seesEverything = profile.perception.sees_everything;
    this.fixtures = profile.fixtures.map((fixture) => fixtureOn(profile.table, fixture));
    this.leftovers = new Leftovers(this.source);
  }

  get scene(): Scene {
    const { table } = this.profile;
    const objects = withSupports([...this.objects, ...this.leftovers.objects, ...this.unseen.objects]);
    const { putAway } = this.leftovers;
    const scene = { table, objects: settled(table, objects), time: this.time, ...putAway.length > 0 && { putAway } };
    return this.seesEverything ? scene : this.#withDoubts(scene);
  }

  /** The tracked objects and the fixtures, without their supports. */
  get objects(): SceneObject[] {
    const tracked = [...this.tracks.values()].map(({ object }) => object).filter(({ id }) => !this.gone.has(id));
    return [...tracked, ...this.fixtures.map((fixture) => ({ ...fixture, seenAt: this.time }))];
  }

  /** What a camera may find on the table: the fixtures, and all that has been tracked. */
  get expected(): SceneObject[] {
    return [...[...this.tracks.values()].map(({ object }) => object), ...this.fixtures];
  }

  /** Undefined for an object that is only remembered from an earlier task. */
  evidenceOf(id: Id): Track["evidence"] {
    return this.tracks.get(id)?.evidence;
  }

  /** Whether something explains that the camera does not show an object: a cover, or a container that it went into. */
  isHidden(scene: Scene, object: SceneObject): boolean {
    if (this.occluded.has(object.id)) return true;
    if (isUnder(scene, object, (load) => isSeen(load) || this.evidenceOf(load.id) === "set down")) return true;
    const evidence = this.evidenceOf(object.id), container = containerOf(scene, object);
    if (evidence === "seen" || !container) return false;
    // A fixture may lie out of the camera's view altogether.
    const isInView = container.untracked ? this.seenInto.has(container.id) : isSeen(container);
    return !isInView || evidence !== "set down" || mayWallHide(container, object);
  }

  /** Takes in an object that is only remembered, and gives its id. */
  add({ id: given, label, pose, size }: Detection): Id {
    const votes = votesOf([{ label }]);
    const id = this.follow({ id: given, label, pose, size, time: 0, votes, ids: [given], samples: [] }, undefined);
    this.change(id, { sighting: "inferred" }, { evidence: undefined });
    return id;
  }

  /** The object is in the hand, at this box. Cameras do not move it until it is let go. */
  hold(id: Id, { pose, size }: Box): void {
    this.change(id, { pose, size, sighting: "held" });
    this.gone.delete(id);
  }

  /** The object has left the hand, and is taken to be where that would leave it until it is seen. */
  letGo(id: Id): void {
    const { object } = this.tracks.get(id)!, pose = restingIn(this.scene, object) ?? object.pose;
    const evidence = distance(pose.position, object.pose.position) > GENTLE_DROP ? "dropped" : "set down";
    this.change(id, { pose, sighting: "inferred" }, { evidence });
  }

  /** The object was pushed, and is taken to be at this pose until it is seen. */
  shift(id: Id, pose: Box["pose"]): void {
    if (this.tracks.has(id)) this.change(id, { pose });
  }

  /** The object is not where it was taken to be. If it was in the hand, it may have fallen into any container. */
  lose(id: Id): void {
    const hasSlipped = this.tracks.get(id)!.object.sighting === "held";
    if (hasSlipped) this.knownEmpty.clear();
    this.change(id, { sighting: "inferred" }, { mishap: hasSlipped ? "slipped" : undefined });
    this.gone.add(id);
  }

  /** A person has said whether an unconfirmed object is where the scene has it. */
  confirm(id: Id, isThere: boolean): void {
    if (!this.tracks.has(id)) return;
    if (isThere) this.change(id, { seenAt: this.time }, { evidence: "told" });
    else this.lose(id);
  }

  /** Notes that a grasp has missed an object or let it slip. */
  noteFailure(id: Id, grasp: FailedGrasp): void {
    this.change(id, { failedGrasps: [...this.tracks.get(id)!.object.failedGrasps ?? [], grasp] });
  }

  change(id: Id, change: Partial<SceneObject>, more: Pick<Track, "evidence" | "mishap"> = {}): void {
    const track = this.tracks.get(id)!;
    this.tracks.set(id, { ...track, ...more, object: { ...track.object, ...change } });
  }

  /** Continues a track, or begins one, and gives its id. */
  follow(detection: FusedDetection, track: Track | undefined, forerunner = track): Id {
    const id = track?.object.id ?? this.#newId(detection);
    this.tracks.set(id, withDetection(id, detection, track, forerunner));
    this.gone.delete(id);
    return id;
  }

  /** Drops what the last observation rules out, and learns what it shows of containers. */
  reconcile(): void {
    const objects = this.objects;
    const solids = objects.filter(({ form, sighting }) => form === "solid" && sighting === "seen");
    for (const container of objects.filter(({ form }) => form === "container")) {
      const isWithin = (solid: SceneObject) =>
        topOf(solid) < topOf(container) && isOver(container, solid.pose.position, IMPOSSIBLE_OVERLAP);
      if (solids.some(isWithin)) this.seenInto.add(container.id);
      if (container.round !== "unknown" || container.untracked) continue;
      this.change(container.id, { round: outlineShownBy(solids, container) });
    }
    const inferred = objects.filter(({ sighting }) => sighting === "inferred");
    const scene = inferred.length > 0 && this.scene;
    for (const { id } of inferred) {
      const object = scene && findObject(scene, id);
      // In a container things shift, so there a place that is filled proves nothing.
      const isReplaced = object && object.form === "solid" && !containerOf(scene, object) &&
        solids.some((solid) => boxesOverlap(object, solid, IMPOSSIBLE_OVERLAP));
      if (isReplaced || this.seesEverything) this.gone.add(id);
    }
    this.leftovers.follow(objects);
    this.unseen.dropExplained(this.objects);
  }

  /** Marks what no goal or motion may rely on: unconfirmed objects, and containers of unknown fill. */
  #withDoubts(scene: Scene): Scene {
    const inferred = scene.objects.filter(({ sighting }) => sighting === "inferred");
    const unconfirmed = inferred.filter((object) => {
      const evidence = this.evidenceOf(object.id);
      return evidence !== "told" && (evidence === undefined || !this.isHidden(scene, object));
    });
    // What was dropped may have rolled anywhere, and people may have shifted what an earlier task left.
    const unsettled = inferred.filter((object) => {
      const evidence = this.evidenceOf(object.id);
      return evidence !== "seen" && evidence !== "set down" && !isUnder(scene, object);
    }).map((object) => containerOf(scene, object));
    // The camera need not see a fixture at all, so nothing tells what people have put into it.
    const isBlind = ({ id, untracked }: SceneObject) => untracked && !this.seenInto.has(id) && !this.knownEmpty.has(id);
    const marked = (object: SceneObject): SceneObject => ({
      ...object,
      ...this.error !== undefined && !object.untracked && { error: this.error },
      ...unconfirmed.includes(object) && { unconfirmed: true },
      ...inferred.includes(object) && this.occluded.has(object.id) && { occluded: true },
      ...object.form === "container" && (isBlind(object) || unsettled.includes(object)) && { unknownFill: true },
    });
    return { ...scene, objects: scene.objects.map(marked), ...this.viewpoint && { viewpoint: this.viewpoint } };
  }

  #newId({ id, label }: Detection): Id {
    const isFree = (id: Id) => !this.tracks.has(id) && !this.fixtures.some((fixture) => fixture.id === id);
    const stem = id || label.replaceAll(/\s+/g, "_");
    let candidate = stem;
    for (let number = 2; !isFree(candidate); number++) candidate = `${stem}_${number}`;
    return candidate;
  }
}

const isSeen = ({ sighting }: SceneObject): boolean => sighting === "seen";

/** Whether a container's nearest wall can come between a camera and the top of an object in it. */
function mayWallHide(container: SceneObject, object: SceneObject): boolean {
  const [x, y] = toLocal(container.pose, object.pose.position), [length, width] = container.size;
  const toWall = !container.round
    ? Math.min(length / 2 - Math.abs(x), width / 2 - Math.abs(y))
    : Math.min(length, width) / 2 - Math.hypot(x, y);
  return topOf(container) - topOf(object) > LEAST_SLOPE * toWall;
}

/** Whether a solid bears a cover, directly or by way of others. By default a cover is any object in sight. */
export function isUnder(scene: Scene, { id, form }: SceneObject, isCover = isSeen): boolean {
  return form === "solid" && loadOf(scene, id).some((load) => isCover(load) || isUnder(scene, load, isCover));
}
