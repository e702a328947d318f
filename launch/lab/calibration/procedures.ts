import { IDENTITY, rpyOf } from "../../../arm/kinematics/transform.ts";
import type { Profile } from "../../../bridge/profile/profile.ts";
import { lookUp } from "../../../intents/catalogue.ts";
import { InputError } from "../../../intents/errors.ts";
import { planarDistance, topOf, type Vec3 } from "../../../intents/geometry.ts";
import { withSupports } from "../../../intents/scene.ts";
import { coordinates, millimetres, rounded } from "../../../intents/units.ts";
import type { FusedDetection } from "../../../perception/detection.ts";
import { sceneObjectOf } from "../../../perception/objects.ts";
import { sourceOf } from "../../../perception/registry.ts";
import {
  centroidOf,
  fitCamera,
  fitFixture,
  fitTable,
  isSpreadOut,
  missesOf,
  type Pair,
  rootMeanSquare,
} from "./fits.ts";
import type { Guide } from "./guide.ts";
import type { Measured } from "./profile_file.ts";

/** Three would fix the correction, but leave hardly any residual to show a mistake. */
const OBJECT_TOUCHES = 5;
/** An object this near to one that was touched adds nothing. In metres. */
const TOO_NEAR = 0.05;

export async function measureTable(guide: Guide): Promise<Measured> {
  const corners = await touchCorners(guide, "the table at", "the area that objects may be put in");
  const { value: { height, area: { min, max } }, residual } = fitTable(corners);
  guide.person.tell(
    `Table: height ${height.toFixed(4)} m, area ${coordinates(min)} to ${coordinates(max)}. ` +
      `Residual ${millimetres(residual, 1)}.`,
  );
  return {
    path: ["table"],
    value: { height: rounded(height), area: { min: min.map(rounded), max: max.map(rounded) } },
  };
}

/** The guide's camera must apply no correction. With few objects, they are moved and touched again. */
export async function measureCamera(guide: Guide): Promise<Measured> {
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
      pairs.push({ name, seen, touched });
    }
  }
  const { value: { position, rotation }, residual } = fitCamera(pairs);
  guide.person.tell(
    `Camera: it was off by ${millimetres(rootMeanSquare(missesOf(pairs, IDENTITY)), 1)}. ` +
      `Residual ${millimetres(residual, 1)}, over ${pairs.length} touches.`,
  );
  return {
    path: ["perception", "correction"],
    value: { xyz: position.map(rounded), rpy: rpyOf(rotation).map(rounded) },
  };
}

/** Measures anew the fixture with this id or label, or adds one. */
export async function measureFixture(
  guide: Guide,
  profile: Profile,
  label: string,
): Promise<Measured> {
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

/** Touches far apart fix the turn best. The first is the furthest from the middle. */
function furthest(candidates: readonly FusedDetection[], pairs: readonly Pair[]): FusedDetection | undefined {
  const others = pairs.length > 0 ? pairs.map(({ seen }) => seen) : [centroidOf(candidates.map(middleOfTop))];
  const gap = ({ pose }: FusedDetection) => Math.min(...others.map((other) => planarDistance(pose.position, other)));
  return candidates.filter((each) => pairs.length === 0 || gap(each) > TOO_NEAR).toSorted((a, b) => gap(b) - gap(a))[0];
}
