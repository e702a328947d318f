import { compose, IDENTITY, rpyOf, type Transform } from "../../../arm/kinematics/transform.ts";
import { isShut } from "../../../bridge/grippers/client.ts";
import type { Profile } from "../../../bridge/profile/profile.ts";
import type { RobotIO } from "../../../bridge/robot_io.ts";
import { lookUp } from "../../../intents/catalogue.ts";
import { Fault, InputError } from "../../../intents/errors.ts";
import { distance, planarDistance, type Point, topOf, type Vec3 } from "../../../intents/geometry.ts";
import { withSupports } from "../../../intents/scene.ts";
import { coordinates, degrees, millimetres, rounded } from "../../../intents/units.ts";
import type { FusedDetection } from "../../../perception/detection.ts";
import { sceneObjectOf } from "../../../perception/objects.ts";
import { sourceOf } from "../../../perception/registry.ts";
import { fuse } from "../../../perception/tracking/fusion.ts";
import { fingertipsOf, leanOf } from "../fingertips.ts";
import { centroidOf, fitCamera, fitFixture, fitTable, isSpreadOut, missesOf, rootMeanSquare } from "./fits.ts";
import type { Pair } from "./fits.ts";
import type { Measured } from "./profile_file.ts";

/** The person who guides the arm by hand. */
export interface Person {
  /** Resolves when they say that it is done. */
  ask(request: string): Promise<void>;
  tell(line: string): void;
}

/** At a greater tilt, a finger's corner touches before its middle does. In radians. */
const MOST_LEAN = 0.2;
/** Two touches nearer than this are one, and Enter was pressed twice. In metres. */
const SAME_TOUCH = 0.01;

/** Takes measurements with an arm that a person moves. It sends the robot no goal. */
export class Guide {
  #last: Vec3 | undefined;

  constructor(private readonly io: RobotIO, readonly person: Person, private readonly signal: AbortSignal) {}

  /** Where the fingertips are once they touch `what`. It asks again until the touch is a usable one. */
  async touch(what: string): Promise<Vec3> {
    while (true) {
      await this.person.ask(`Touch ${what}`);
      const touch = await this.#measure();
      if (typeof touch !== "string") {
        this.person.tell(`  at ${coordinates(touch)}`);
        return this.#last = touch;
      }
      this.person.tell(`  Not taken: ${touch}.`);
    }
  }

  /** What the camera shows once the person has done as asked. */
  async look(request: string): Promise<FusedDetection[]> {
    await this.person.ask(request);
    const { frames } = await this.io.look(this.signal);
    return fuse(frames, this.io.camera.source);
  }

  /** The fingertips, or why they will not do. */
  async #measure(): Promise<Vec3 | string> {
    const { io, signal } = this, { arm } = io;
    await io.roundTrip(signal);
    const state = await io.atRest(signal).catch((error) => {
      if (!(error instanceof Fault && error.code === "arm_moved")) throw error;
    });
    if (!state) return "the arm is moving. Let go of it first";
    if (!isShut(arm.spec.gripper, state.width)) return `the fingers are ${millimetres(state.width)} apart. Shut them`;
    const lean = leanOf(arm.toolPose(state.joints)), point = fingertipsOf(arm, state);
    if (lean > MOST_LEAN) return `the gripper leans by ${degrees(lean)}. Point it straight down, or check tool_offset`;
    if (this.#last && distance(point, this.#last) < SAME_TOUCH) return "the arm has not moved since the last touch";
    return point;
  }
}

/** Three would fix the correction, but leave hardly any residual to show a mistake. */
const OBJECT_TOUCHES = 5;
/** An object this near to one that was touched adds nothing. In metres. */
const TOO_NEAR = 0.05;

export async function measureTable(guide: Guide): Promise<Measured & { readonly value: Profile["table"] }> {
  const corners = await touchCorners(guide, "the table at", "the area that objects may be put in");
  const { value: { height, area: { min, max } }, residual } = fitTable(corners);
  guide.person.tell(
    `Table: height ${height.toFixed(4)} m, area ${coordinates(min)} to ${coordinates(max)}. ` +
      `Residual ${millimetres(residual, 1)}.`,
  );
  return {
    path: ["table"],
    value: { height: rounded(height), area: { min: corner(min), max: corner(max) } },
  };
}

const corner = ([x, y]: Point): [number, number] => [rounded(x), rounded(y)];

/**
 * With few objects, they are moved and touched again. The guide's camera must apply no correction but `levelling`.
 * That comes from the whole table's depth, so the touches then only add a translation and a rotation within its plane.
 */
export async function measureCamera(guide: Guide, levelling?: Transform): Promise<Measured> {
  const pairs: Pair[] = [];
  const isEnough = () => pairs.length >= OBJECT_TOUCHES && isSpreadOut(pairs.map(({ touched }) => touched));
  while (!isEnough()) {
    const layout = pairs.length === 0 ? "Spread some objects over the table" : "Move the objects to other places";
    const candidates = touchable(await guide.look(`${layout}, and take the arm out of the camera's way`));
    if (candidates.length === 0) guide.person.tell("  The camera shows no object with a free top.");
    while (!isEnough()) {
      const next = furthest(candidates, pairs);
      if (!next) break;
      const name = nameOf(next), seen = middleOfTop(next);
      const touched = await guide.touch(`the middle of the top of ${name}, near ${coordinates(seen)}`);
      pairs.push(levelling ? { name, seen: flattened(seen), touched: flattened(touched) } : { name, seen, touched });
    }
  }
  const { value: correction, residual } = fitCamera(pairs);
  guide.person.tell(
    `Camera: it was off by ${millimetres(rootMeanSquare(missesOf(pairs, IDENTITY)), 1)}. ` +
      `Residual ${millimetres(residual, 1)}, over ${pairs.length} touches.`,
  );
  return correctionOf(compose(correction, levelling ?? IDENTITY));
}

const flattened = ([x, y]: Vec3): Vec3 => [x, y, 0];

export const correctionOf = ({ position, rotation }: Transform): Measured => ({
  path: ["perception", "correction"],
  value: { xyz: position.map(rounded), rpy: rpyOf(rotation).map(rounded) },
});

/** Measures anew the fixture with this id or label, or adds one. */
export async function measureFixture(guide: Guide, profile: Profile, label: string): Promise<Measured> {
  const { table, fixtures } = profile, { listed, noun } = sourceOf(profile);
  const id = label.toLowerCase().replaceAll(/\s+/g, "_");
  const known = fixtures.find((fixture) => [label, id].includes(fixture.id) || fixture.label === label);
  if (listed.some((object) => object.id === id)) {
    throw new InputError(`A ${noun} has the id "${id}". Give another label.`);
  }

  const corners = await touchCorners(guide, "the outer top edge at", `${label}, going round it`);
  const { value: { pose: { position: [x, y], yaw }, size }, residual } = fitFixture(corners, table);
  const form = known?.form ?? lookUp(known?.label ?? label)?.form ?? "solid";
  const fixture = { id, label, ...known, form, at: [x, y].map(rounded), size: size.map(rounded), yaw: rounded(yaw) };
  guide.person.tell(
    `Fixture ${fixture.id} (form: ${form}): at ${coordinates(fixture.at)}, size ${coordinates(size)}. ` +
      `Residual ${millimetres(residual, 1)}. If it has another form, or is round, say so in the profile.`,
  );
  return { path: ["fixtures", known ? fixtures.indexOf(known) : fixtures.length], value: fixture };
}

async function touchCorners(guide: Guide, surface: string, shape: string): Promise<Vec3[]> {
  const corners: Vec3[] = [];
  for (const number of [1, 2, 3, 4]) corners.push(await guide.touch(`${surface} corner ${number} of 4 of ${shape}`));
  return corners;
}

const middleOfTop = (box: FusedDetection): Vec3 => [box.pose.position[0], box.pose.position[1], topOf(box)];

const nameOf = ({ id, label }: FusedDetection): string => id === "" ? `the ${label}` : `${id} (${label})`;

/** A container has no middle to touch, and what carries something has no free top. */
function touchable(detections: readonly FusedDetection[]): FusedDetection[] {
  const objects = withSupports(detections.map((seen, index) => sceneObjectOf({ ...seen, id: String(index) })));
  const loaded = new Set(objects.flatMap(({ supports }) => supports));
  return detections.filter((_, index) => objects[index]!.form !== "container" && !loaded.has(String(index)));
}

/** Touches far apart fix the rotation best. The first is the furthest from the middle. */
function furthest(candidates: readonly FusedDetection[], pairs: readonly Pair[]): FusedDetection | undefined {
  const others = pairs.length > 0 ? pairs.map(({ seen }) => seen) : [centroidOf(candidates.map(middleOfTop))];
  const gap = ({ pose }: FusedDetection) => Math.min(...others.map((other) => planarDistance(pose.position, other)));
  return candidates.filter((each) => pairs.length === 0 || gap(each) > TOO_NEAR).toSorted((a, b) => gap(b) - gap(a))[0];
}
