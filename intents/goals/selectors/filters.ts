import { describes } from "../../catalogue.ts";
import { isInArea } from "../../geometry.ts";
import { beneath, loadOf, type Scene, type SceneObject } from "../../scene.ts";
import type { PlacementRegion } from "../layout/layout.ts";
import { nextTo, SIDE_NAMES, toSideOf } from "../placement/beside.ts";
import { within } from "../placement/hosts.ts";
import type { Description, ScopedDescription } from "./description.ts";
import { areaOf, regionsNamed } from "./regions.ts";

type Filter = (object: SceneObject) => boolean;

/** Those of some objects that are all that a description asks for. */
export function matching(objects: readonly SceneObject[], description: ScopedDescription): SceneObject[] {
  const filters = [...filtersOf(description)];
  const kept = objects.filter((object) => filters.every((keeps) => keeps(object)));
  return description.copies === undefined ? kept : withCopies(kept, description.copies);
}

export function fitsLabel(label: string, { label: wanted }: Description): boolean {
  return wanted === undefined || [wanted].flat().some((words) => describes(words, label));
}

function* filtersOf(description: ScopedDescription): Generator<Filter> {
  const { scene, objectsUnder, covered, region } = description;
  const isAt = (object: SceneObject, region: PlacementRegion) =>
    !region.anchors.includes(object.id) && region.accepts(scene, object, 0);

  yield ({ label }) => fitsLabel(label, description);
  const excepted = objectsUnder("except");
  if (excepted) yield (object) => !excepted.includes(object);
  if (covered !== undefined) yield (object) => isCovered(scene, object) === covered;
  const bearers = objectsUnder("under")?.flatMap((above) => beneath(scene, above));
  if (bearers) yield (object) => bearers.includes(object);
  // What is heaped over a container's rim is not inside it, but is still meant by "those in it".
  const isWithin = (object: SceneObject, host: SceneObject) =>
    host.form === "container" ? beneath(scene, object).includes(host) : isAt(object, within(host.id));
  const isNear = (object: SceneObject, { id }: SceneObject) => isAt(object, nextTo(id));
  for (const [key, holds] of [["on", isWithin], ["in", isWithin], ["near", isNear]] as const) {
    if (key === "on" && description.on === "table") yield ({ supports }) => supports.length === 0;
    else {
      const others = objectsUnder(key);
      if (others) yield (object) => others.some((other) => holds(object, other));
    }
  }
  for (const side of SIDE_NAMES) {
    const regions = objectsUnder(side)?.map(({ id }) => toSideOf([id], side, "anywhere"));
    if (regions) yield (object) => regions.length > 0 && regions.every((region) => isAt(object, region));
  }
  if (region !== undefined) {
    const areas = regionsNamed(region).map((region) => areaOf(region, scene.table));
    yield ({ pose }) => areas.some((area) => isInArea(area, pose.position));
  }
}

function isCovered(scene: Scene, object: SceneObject): boolean {
  if (object.form !== "zone") return loadOf(scene, object.id).length > 0;
  return scene.objects.some((other) => other.form !== "zone" && within(object.id).accepts(scene, other, 0));
}

/** Those whose label so many of them have. */
function withCopies(objects: readonly SceneObject[], copies: NonNullable<Description["copies"]>): SceneObject[] {
  const groups = [...Map.groupBy(objects, ({ label }) => label.toLowerCase()).values()];
  const sizes = groups.map(({ length }) => length);
  const fits = (size: number) =>
    typeof copies === "number" ? size === copies : {
      odd: size % 2 === 1,
      even: size % 2 === 0,
      most: size === Math.max(...sizes),
      fewest: size === Math.min(...sizes),
    }[copies];
  return groups.filter(({ length }) => fits(length)).flat();
}
