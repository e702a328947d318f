import type { TableRegion } from "../../intents/language/regions.ts";
import { centreOf } from "../../intents/layout.ts";
import type { SceneObject } from "../../intents/scene.ts";
import { midway } from "../../intents/spots/points.ts";
import type { Description, Item, Qualifier } from "./description.ts";
import { Misread } from "./doubts.ts";
import { extremeRegion, isPlace, regionsOf, type Use } from "./places.ts";
import { resolve } from "./referents.ts";
import { among, idsIn, narrow, objectsOf, ROBOT } from "./selections.ts";
import type { Setting } from "./setting.ts";

const ROBOT_WORDS = ["robot", "arm", "base", "you", "me", "us"];

/** How much further off the line an object may be to be called "between" than to be put there, in metres. */
const LEEWAY = 0.03;

export const isRank = ({ link }: Qualifier): boolean => link === "nearest" || link === "farthest";

/** An order by distance, in the goal language. */
export async function rankBy({ link, anchor }: Qualifier, setting: Setting): Promise<object> {
  if (!anchor.items.every(isPlace)) return { [link]: among(await landmarks(anchor, setting)) };
  const [first, second] = await regionsFor(anchor, "destination", setting);
  return { [link]: second ? first!.shape : first!.name };
}

/** Those of some objects of which a qualifier is true. */
export async function qualified(
  objects: SceneObject[],
  qualifier: Qualifier,
  setting: Setting,
): Promise<SceneObject[]> {
  const kept = await related(objects, qualifier, setting);
  return objects.filter((object) => kept.includes(object) !== qualifier.negated);
}

async function related(objects: SceneObject[], { link, anchor }: Qualifier, setting: Setting): Promise<SceneObject[]> {
  const { scene } = setting;
  if (anchor.items.every(isPlace)) {
    const regions = await regionsFor(anchor, "search", setting);
    return regions.flatMap(({ name }) => narrow(objects, { region: name }, scene));
  }
  const anchors = objectsOf(await resolve(anchor, setting, { open: link === "holding" }));
  const by = (key: string) => narrow(objects, { [key]: among(anchors) }, scene);
  const either = (key: string, otherwise: string) => by(key).length > 0 ? by(key) : by(otherwise);
  switch (link) {
    case "holding": {
      const { quantity } = anchor.items[0]!, least = typeof quantity === "number" ? quantity : 1;
      return objects.filter((host) => narrow(anchors, { in: among([host]) }, scene).length >= least);
    }
    case "between":
      if (anchors.length !== 2) throw new Misread(`"between" needs two objects, not ${JSON.stringify(anchor.text)}`);
      return objects.filter((object) =>
        midway(idsIn(anchors)).accepts(scene, object, -LEEWAY) && !anchors.includes(object)
      );
    case "above":
      return either("on", "behind");
    case "below":
      return either("under", "in_front_of");
    default:
      return by(link);
  }
}

async function landmarks(anchor: Description, setting: Setting): Promise<SceneObject[]> {
  const isRobot = ({ words }: Item) => words.length > 0 && words.every((word) => ROBOT_WORDS.includes(word));
  return anchor.items.every(isRobot) ? [ROBOT] : objectsOf(await resolve(anchor, setting));
}

/** The regions that a place may be, of which any will do. "The nearest corner" is measured from `subjects`. */
export async function regionsFor(
  { items }: Description,
  use: Use,
  setting: Setting,
  subjects: readonly SceneObject[] = [ROBOT],
): Promise<TableRegion[]> {
  const regionsOfItem = async (item: Item): Promise<TableRegion[]> => {
    const regions = regionsOf(item, use), [qualifier] = item.qualifiers;
    const link = qualifier?.link ?? item.words.find((word) => ["nearest", "farthest", "opposite"].includes(word));
    if (link === undefined) return regions;
    if (!["nearest", "near", "farthest", "opposite"].includes(link)) {
      throw new Misread("a place can only be nearest to something or farthest from it");
    }
    const from = centreOf(qualifier ? await landmarks(qualifier.anchor, setting) : subjects);
    return [extremeRegion(regions, { from, farthest: !link.startsWith("near"), table: setting.scene.table })];
  };
  return (await Promise.all(items.map(regionsOfItem))).flat();
}
