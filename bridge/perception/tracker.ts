import { bottomOf, type Box, boxesOverlap, topOf } from "../../intents/geometry.ts";
import { type Id, type Scene, type SceneObject, type Table, withSupports } from "../../intents/scene.ts";
import { hasSteadyIds, type Profile } from "../profile.ts";
import { type Body, bodyOf, fixtureOn, outlineShownBy } from "./bodies.ts";
import type { Detection, View } from "./camera.ts";
import { fuse, type Sighting } from "./fusion.ts";
import { leftoverBody, leftoverId, mayRemain } from "./leftovers.ts";
import { match, SAME_PLACE, type Track } from "./matching.ts";
import { type LastTable, type Remembered, stillHidden } from "./memory.ts";

/** A bottom this near to the surface under it rests on that surface, and the gap is noise. In metres. */
const RESTING_GAP = 0.008;
/** Two solids cannot share more than this. In metres. */
const IMPOSSIBLE_OVERLAP = 0.012;

/** Keeps the scene steady between looks: each object is seen, held or inferred, and keeps its id. */
export class Tracker {
  readonly #tracks = new Map<Id, Track>();
  /** Objects that are known not to be where they were. They are out of the scene, but may be recognised again. */
  readonly #gone = new Set<Id>();
  readonly #fixtures: readonly Body[];
  #leftovers: readonly Remembered[] = [];
  #time = 0;
  /** Where the last look showed the object that is in the hand, if it did. */
  seenInHand: Box | undefined;

  constructor(private readonly profile: Pick<Profile, "perception" | "table" | "fixtures">) {
    this.#fixtures = profile.fixtures.map((fixture) => fixtureOn(profile.table, fixture));
  }

  get scene(): Scene {
    const { table } = this.profile;
    const bodies = [...this.#tracks.values()].map(({ object }) => object).filter(({ id }) => !this.#gone.has(id));
    const fixtures = this.#fixtures.map((fixture) => ({ ...fixture, seenAt: this.#time }));
    const objects = withSupports([...bodies, ...fixtures, ...this.#leftovers.map(leftoverBody)]);
    return { table, objects: settled(table, objects), time: this.#time };
  }

  /** All that a later connection may recall. */
  get memory(): Remembered[] {
    return [...this.scene.objects.filter(({ fixed }) => !fixed), ...this.#leftovers];
  }

  /** Takes in the frames of one look, oldest first. */
  see(views: readonly View[]): void {
    const source = { steadyIds: hasSteadyIds(this.profile) };
    const sightings = fuse(views, source).filter((seen) => !this.#fixtures.some((fixture) => shows(seen, fixture)));
    const matches = match([...this.#tracks.values()], sightings, source);
    for (const [id, { object }] of this.#tracks) {
      if (object.sighting === "seen") this.#change(id, { sighting: "inferred" });
    }
    for (const sighting of sightings) this.#follow(sighting, matches.get(sighting)?.object);
    this.seenInHand = sightings.find((sighting) => matches.get(sighting)?.object.sighting === "held");
    this.#time = views.at(-1)?.time ?? this.#time;
    this.#settleOutlines();
    this.#dropImpossible();
  }

  /** Takes in what an earlier connection knew, as far as the last look bears it out. */
  recall(table: LastTable): void {
    this.#leftovers = [];
    const steadyIds = hasSteadyIds(this.profile),
      { believed, leftovers } = stillHidden(table, this.scene, { steadyIds });
    for (const object of believed) this.letGo(this.#follow({ ...object, time: 0 }, undefined));
    if (!this.profile.perception.sees_everything) {
      // An id that is not steady may have passed on to another object.
      this.#leftovers = leftovers.map((it, i) => ({ ...it, id: steadyIds ? it.id : leftoverId(i), isLeftover: true }));
    }
    this.#dropImpossible();
  }

  /** Takes in an object that no camera has shown, and gives its id. */
  add(object: Detection): Id {
    return this.#follow({ ...object, time: this.#time }, undefined);
  }

  /** The object is in the hand, at this box. Cameras do not move it until it is let go. */
  hold(id: Id, { pose, size }: Box): void {
    this.#change(id, { pose, size, sighting: "held" });
    this.#gone.delete(id);
  }

  /** The object has left the hand, and is taken to be where it did so until it is seen. */
  letGo(id: Id): void {
    this.#change(id, { sighting: "inferred" });
  }

  /** The object is not where it was taken to be. */
  lose(id: Id): void {
    this.letGo(id);
    this.#gone.add(id);
  }

  #change(id: Id, change: Partial<Body>): void {
    const track = this.#tracks.get(id)!;
    this.#tracks.set(id, { ...track, object: { ...track.object, ...change } });
  }

  #follow(sighting: Sighting, known: Body | undefined): Id {
    const { id, label } = known ?? { id: this.#newId(sighting), label: sighting.label };
    const body = known?.sighting === "held" ? known : bodyOf({ ...sighting, id, label });
    const outline = body.round === "unknown" && known?.round !== undefined && { round: known.round };
    this.#tracks.set(id, { object: { ...body, ...outline, seenAt: sighting.time }, detectedAs: sighting.id });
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

  #settleOutlines(): void {
    const seen = [...this.#tracks.values()].map(({ object }) => object).filter(({ sighting }) => sighting === "seen");
    for (const container of seen.filter(({ round }) => round === "unknown")) {
      this.#change(container.id, { round: outlineShownBy(seen.filter(({ form }) => form === "solid"), container) });
    }
  }

  #dropImpossible(): void {
    const { objects } = this.scene;
    for (const object of objects) if (!object.fixed && this.#cannotBeThere(object, objects)) this.#gone.add(object.id);
    this.#leftovers = this.#leftovers.filter((it) =>
      !this.#tracks.has(it.id) && mayRemain(it, objects, IMPOSSIBLE_OVERLAP)
    );
  }

  /** An unseen object stays an obstacle, unless something seen now fills its place. In a container things shift. */
  #cannotBeThere(object: SceneObject, objects: readonly SceneObject[]): boolean {
    if (object.sighting !== "inferred") return false;
    if (this.profile.perception.sees_everything) return true;
    if (objects.some(({ id, form }) => form === "container" && object.supports.includes(id))) return false;
    return object.form === "solid" &&
      objects.some((other) =>
        other.sighting === "seen" && other.form === "solid" && boxesOverlap(object, other, IMPOSSIBLE_OVERLAP)
      );
  }
}

/** Whether a detection is of a fixture, for which the profile's measurements stand. */
function shows(detection: Detection, fixture: Body): boolean {
  return detection.label === fixture.label && boxesOverlap(detection, fixture, -SAME_PLACE / 2);
}

/** Sets each object down on the table or the solids that it rests on, so that errors in height do not add up. */
function settled(table: Table, objects: readonly SceneObject[]): SceneObject[] {
  const done = new Map<Id, SceneObject>();
  for (const object of objects.toSorted((a, b) => bottomOf(a) - bottomOf(b))) {
    const solids = object.supports.flatMap((id) => done.get(id) ?? []).filter(({ form }) => form === "solid");
    const gap = bottomOf(object) - Math.max(table.height, ...solids.map(topOf));
    const rests = object.sighting !== "held" && solids.length === object.supports.length &&
      Math.abs(gap) <= RESTING_GAP;
    const { position: [x, y, z], yaw } = object.pose;
    done.set(object.id, rests ? { ...object, pose: { position: [x, y, z - gap], yaw } } : object);
  }
  return objects.map(({ id }) => done.get(id)!);
}
