import type { Profile } from "../../bridge/profile/profile.ts";
import { type Box, boxesOverlap, distance, isOver, topOf } from "../../intents/geometry.ts";
import {
  containerOf,
  findObject,
  heldObject,
  type Id,
  objectOf,
  type Scene,
  type SceneObject,
  withSupports,
} from "../../intents/scene.ts";
import { fixtureOn, IMPOSSIBLE_OVERLAP, outlineShownBy, type PerceivedBody, settled } from "../bodies.ts";
import { coincide } from "../boxes.ts";
import type { Detection, Sighting, View } from "../detection.ts";
import { associate, type Association, framesToSettle } from "./association.ts";
import { carried, landingOf, Leftovers, type Remembered, restingIn, TABLE } from "./contents.ts";
import { type EvidenceOf, isHidden, isUnderSeen, withDoubts } from "./evidence.ts";
import { sourceOf, type SourceTraits } from "./fusion.ts";
import { SAME_PLACE } from "./matching.ts";
import { type LastTable, stillHidden } from "./memory.ts";
import { NoiseMeter } from "./noise.ts";
import { type Track, withSighting } from "./track.ts";
import { UnseenObstacles } from "./unseen.ts";
import { votesOf } from "./votes.ts";

/** An object that falls further than this may land anywhere. In metres. */
const GENTLE_DROP = 0.012;

/** Keeps the scene steady between looks: each object is seen, held or inferred, and keeps its id. */
export class Tracker {
  readonly #tracks = new Map<Id, Track>();
  /** Objects that are known not to be where they were. They are out of the scene, but may be recognised again. */
  readonly #gone = new Set<Id>();
  readonly #fixtures: readonly PerceivedBody[];
  readonly #source: SourceTraits;
  readonly #noise = new NoiseMeter();
  readonly #leftovers: Leftovers;
  readonly #unseen = new UnseenObstacles();
  /** The containers in which the camera has shown something below the rim. */
  readonly #seenInto = new Set<Id>();
  /** The containers that a person has said to be empty, for the task that is under way or about to begin. */
  readonly knownEmpty = new Set<Id>();
  #time = 0;
  /** Where the last look showed the object that is in the hand, if it did. */
  seenInHand: Box | undefined;

  constructor(private readonly profile: Pick<Profile, "perception" | "table" | "fixtures">) {
    this.#fixtures = profile.fixtures.map((fixture) => fixtureOn(profile.table, fixture));
    this.#source = sourceOf(profile);
    this.#leftovers = new Leftovers(this.#source);
  }

  get scene(): Scene {
    const { table, perception } = this.profile;
    const objects = withSupports([...this.#bodies, ...this.#leftovers.bodies, ...this.#unseen.bodies]);
    const { putAway } = this.#leftovers;
    const scene = { table, objects: settled(table, objects), time: this.#time, ...putAway.length > 0 && { putAway } };
    // The camera need not see a fixture at all, so nothing tells what people have put into it.
    const isBlind = ({ id, fixed }: SceneObject) =>
      fixed === true && !this.#seenInto.has(id) && !this.knownEmpty.has(id);
    return perception.sees_everything ? scene : withDoubts(scene, this.#evidenceOf, isBlind);
  }

  /** All that a later connection may recall. */
  get memory(): Remembered[] {
    return [...this.scene.objects.filter(({ fixed }) => !fixed), ...this.#leftovers.all];
  }

  /** Takes in the frames of one look, oldest first. `isClear` is false if the arm may have hidden something. */
  see(views: readonly View[], { isClear = true } = {}): void {
    const before = this.profile.perception.sees_everything ? undefined : this.scene;
    const { sightings, matches, missed } = this.#compare(views);
    this.#noise.measure(sightings);
    for (const [id, { object }] of this.#tracks) {
      if (object.sighting === "seen") this.#change(id, { sighting: "inferred" });
    }
    for (const sighting of sightings) {
      const known = matches.get(sighting);
      this.#follow(sighting, known, known ?? missed.find(({ object }) => coincide(object, sighting)));
    }
    this.seenInHand = sightings.find((sighting) => matches.get(sighting)?.object.sighting === "held");
    this.#time = views.at(-1)?.time ?? this.#time;
    if (isClear) this.#unseen.clear();
    if (before) this.#keepHidden(before, isClear);
    if (before && isClear) this.#landSlipped();
    this.#reconcile();
  }

  /** How many frames a look should have, judging by those so far. What is as expected needs only what its noise does. */
  framesWanted(views: readonly View[], { isClear = true } = {}): number {
    const { frames } = this.profile.perception, association = this.#compare(views), { missed } = association;
    const taken = this.#source.steadyIds ? [] : this.#bodies;
    const toSettle = framesToSettle(association, { frames, latest: views.at(-1)!.time, taken });
    const absent = missed.filter(({ object }) => object.sighting !== "held");
    const scene = isClear && absent.length > 0 && this.scene;
    const lacksOne = scene &&
      absent.some(({ object }) =>
        this.#gone.has(object.id) || !isHidden(scene, objectOf(scene, object.id), this.#evidenceOf)
      );
    return Math.max(toSettle, lacksOne ? frames : Math.min(frames, this.#noise.framesNeeded));
  }

  /** Takes in what single frames showed while the arm moved, since the arm may hide it by the time that it rests. */
  glimpse(sightings: readonly Sighting[]): void {
    for (const sighting of sightings) {
      const known = this.#source.steadyIds &&
        [...this.#tracks.values()].find(({ detectedAs }) => detectedAs === sighting.id);
      if (known && sighting.id !== "" && known.object.sighting !== "held") this.#follow(sighting, known);
      else this.#unseen.add(`${sighting.label} ${this.#source.steadyIds ? sighting.id : ""}`, sighting);
    }
  }

  /** Keeps room under what seems to float: it stands on something. */
  supportFloating(): void {
    if (!this.profile.perception.sees_everything) this.#unseen.support(this.scene);
  }

  /** Takes in the leftovers of an earlier connection. */
  recallLeftovers({ objects }: LastTable): void {
    if (this.profile.perception.sees_everything) return;
    for (const object of objects) if (object.isLeftover) this.#leftovers.add(object, object.container);
  }

  /** Takes in the objects that an earlier connection knew, as far as the last look bears them out. */
  recall(table: LastTable): LastTable {
    if (this.profile.perception.sees_everything) return table;
    const { named, leftovers } = stillHidden(table, this.scene, this.#source);
    for (const object of named) this.add(object);
    for (const { object, container } of leftovers) this.#leftovers.add(object, container);
    this.#reconcile();
    // What the hand still holds was never let go, though the fingers were sent open.
    const held = heldObject(this.scene);
    const kept = table.objects.filter((object) => held && object.label === held.label && coincide(object, held));
    const taken = [...leftovers.map(({ object }) => object), ...kept].map(({ id }) => id);
    return { ...table, objects: table.objects.filter(({ id, isLeftover }) => !isLeftover && !taken.includes(id)) };
  }

  /** Takes in an object that is only remembered, and gives its id. */
  add({ id: given, label, pose, size }: Detection): Id {
    const votes = votesOf([{ label }]);
    const id = this.#follow({ id: given, label, pose, size, time: 0, votes, ids: [given], samples: [] }, undefined);
    this.#change(id, { sighting: "inferred" }, { evidence: undefined });
    return id;
  }

  /** The object is in the hand, at this box. Cameras do not move it until it is let go. */
  hold(id: Id, { pose, size }: Box): void {
    this.#change(id, { pose, size, sighting: "held" });
    this.#gone.delete(id);
  }

  /** The object has left the hand, and is taken to be where that would leave it until it is seen. */
  letGo(id: Id): void {
    const { object } = this.#tracks.get(id)!, pose = restingIn(this.scene, object) ?? object.pose;
    const evidence = distance(pose.position, object.pose.position) > GENTLE_DROP ? "dropped" : "set down";
    this.#change(id, { pose, sighting: "inferred" }, { evidence });
  }

  /** The object is not where it was taken to be. If it was in the hand, it may have fallen into any container. */
  lose(id: Id): void {
    const hasSlipped = this.#tracks.get(id)!.object.sighting === "held";
    if (hasSlipped) this.knownEmpty.clear();
    this.#change(id, { sighting: "inferred" }, { mishap: hasSlipped ? "slipped" : undefined });
    this.#gone.add(id);
  }

  /** A person has said whether an unconfirmed object is where the scene has it. */
  confirm(id: Id, isThere: boolean): void {
    if (!this.#tracks.has(id)) return;
    if (isThere) this.#change(id, { seenAt: this.#time }, { evidence: "told" });
    else this.lose(id);
  }

  /** Forgets all that a container hides. */
  empty(container: Id): void {
    const { scene } = this;
    for (const object of this.#inferredIn(scene)) {
      if (containerOf(scene, object)?.id === container) this.#leave(object, containerOf(scene, object));
    }
    this.#leftovers.forget(container);
  }

  /** Notes that a grasp has missed an object or let it slip. */
  noteFailure(id: Id, grasp: NonNullable<PerceivedBody["failedGrasps"]>[number]): void {
    this.#change(id, { failedGrasps: [...this.#tracks.get(id)!.object.failedGrasps ?? [], grasp] });
  }

  /** What a task did is no evidence for the next. Once it is finished, what it put into containers loses its name. */
  endTask({ isFinished }: { isFinished: boolean }): void {
    const { scene } = this;
    for (const object of this.#inferredIn(scene).filter((it) => isFinished && containerOf(scene, it))) {
      if (this.#evidenceOf(object.id) === "seen" || isUnderSeen(scene, object)) continue;
      this.#leave(object, containerOf(scene, object));
    }
    for (const object of this.#inferredIn(scene)) {
      if (this.#tracks.get(object.id)?.mishap === "lost" && !containerOf(scene, object)) this.#leave(object, TABLE);
    }
    const hidden = this.#inferredIn(scene).filter((it) => isHidden(scene, it, this.#evidenceOf)).map(({ id }) => id);
    for (const [id, { object: { failedGrasps: _, ...object }, evidence, ...track }] of this.#tracks) {
      this.#tracks.set(id, {
        ...track,
        object,
        evidence: evidence === "seen" && !hidden.includes(id) ? evidence : undefined,
      });
    }
  }

  /** Marks what a clear view lacks and nothing hides. It went while the arm worked, so nobody is likely to have taken it. */
  markLost(): void {
    for (const { id } of this.#vanished) this.#change(id, {}, { mishap: "lost" });
  }

  /** Forgets the objects that a clear view lacks and nothing hides, as a new connection would not know them. */
  forgetVanished(): void {
    for (const { id } of this.#vanished) this.#gone.add(id);
  }

  get #vanished(): SceneObject[] {
    const { scene } = this;
    return this.#inferredIn(scene).filter((object) => !isHidden(scene, object, this.#evidenceOf));
  }

  #leave(object: SceneObject, container: Remembered["container"]): void {
    this.#leftovers.add(object, container);
    this.#tracks.delete(object.id);
  }

  /** A load that slipped, and that a clear view does not show, is taken to lie under where it slipped. */
  #landSlipped(): void {
    for (const [id, { object, mishap }] of this.#tracks) {
      if (mishap !== "slipped" || object.sighting === "held") continue;
      this.#change(id, landingOf(this.scene, object), { evidence: undefined, mishap: undefined });
      this.#gone.delete(id);
    }
  }

  readonly #evidenceOf: EvidenceOf = (id) => this.#tracks.get(id)?.evidence;

  get #bodies(): PerceivedBody[] {
    const tracked = [...this.#tracks.values()].map(({ object }) => object).filter(({ id }) => !this.#gone.has(id));
    return [...tracked, ...this.#fixtures.map((fixture) => ({ ...fixture, seenAt: this.#time }))];
  }

  #change(id: Id, change: Partial<PerceivedBody>, more: Pick<Track, "evidence" | "mishap"> = {}): void {
    const track = this.#tracks.get(id)!;
    this.#tracks.set(id, { ...track, ...more, object: { ...track.object, ...change } });
  }

  #compare(views: readonly View[]): Association {
    const tracks = [...this.#tracks.values()];
    return associate(views, { source: this.#source, tracks, fixtures: this.#fixtures, unseen: this.#unseen });
  }

  #follow(sighting: Sighting, track: Track | undefined, forerunner = track): Id {
    const id = track?.object.id ?? this.#newId(sighting);
    this.#tracks.set(id, withSighting(id, sighting, track, forerunner));
    this.#gone.delete(id);
    return id;
  }

  #newId({ id, label }: Detection): Id {
    const isFree = (id: Id) => !this.#tracks.has(id) && !this.#fixtures.some((fixture) => fixture.id === id);
    const stem = id || label.replaceAll(/\s+/g, "_");
    let candidate = stem;
    for (let number = 2; !isFree(candidate); number++) candidate = `${stem}_${number}`;
    return candidate;
  }

  /** What was hidden moves with its container. If a look-alike has taken its id, its place is still kept clear. */
  #keepHidden(before: Scene, isClear: boolean): void {
    for (const object of before.objects.filter(({ fixed, sighting }) => !fixed && sighting !== "held")) {
      const now = this.#tracks.get(object.id)!.object, container = containerOf(before, object);
      const containerNow = container && this.#tracks.get(container.id)?.object;
      if (now.sighting === "inferred") {
        if (containerNow) this.#change(object.id, { pose: carried(object.pose, container.pose, containerNow.pose) });
      } else if (!this.#source.steadyIds && distance(now.pose.position, object.pose.position) > SAME_PLACE) {
        const wasHidden = container && object.sighting === "inferred" && !this.#seenInto.has(container.id);
        if (wasHidden && !isOver(containerNow ?? container, now.pose.position)) this.#leftovers.add(object, container);
        else if (!isClear && !container) this.#unseen.add(object.id, object);
      }
    }
  }

  /** Drops what the last look rules out, and learns what it shows of containers. */
  #reconcile(): void {
    const bodies = this.#bodies,
      solids = bodies.filter(({ form, sighting }) => form === "solid" && sighting === "seen");
    for (const container of bodies.filter(({ form }) => form === "container")) {
      const isWithin = (solid: PerceivedBody) =>
        topOf(solid) < topOf(container) && isOver(container, solid.pose.position, IMPOSSIBLE_OVERLAP);
      if (solids.some(isWithin)) this.#seenInto.add(container.id);
      if (container.round !== "unknown" || container.fixed) continue;
      this.#change(container.id, { round: outlineShownBy(solids, container) });
    }
    const inferred = bodies.filter(({ sighting }) => sighting === "inferred"),
      scene = inferred.length > 0 && this.scene;
    for (const { id } of inferred) {
      const object = scene && findObject(scene, id);
      // In a container things shift, so there a place that is filled proves nothing.
      const isReplaced = object && object.form === "solid" && !containerOf(scene, object) &&
        solids.some((solid) => boxesOverlap(object, solid, IMPOSSIBLE_OVERLAP));
      if (isReplaced || this.profile.perception.sees_everything) this.#gone.add(id);
    }
    this.#leftovers.follow(bodies);
    this.#unseen.dropExplained(this.#bodies);
  }

  #inferredIn({ objects }: Scene): SceneObject[] {
    return objects.filter(({ sighting, fixed }) => sighting === "inferred" && !fixed);
  }
}
