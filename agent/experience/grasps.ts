/** How each style of grasp has fared with each kind of object. */
import { kindOf } from "../../intents/catalogue.ts";
import { withArticle } from "../../intents/context.ts";
import type { Option } from "../../intents/option.ts";
import type { Attempt } from "../../intents/ports.ts";
import { objectOf, type Scene } from "../../intents/scene.ts";
import type { Experience } from "./experience.ts";

const contextOf = (scene: Scene, { object }: Option): string =>
  `a grasp of ${withArticle(kindOf(objectOf(scene, object).label))}`;

/** The option, with the styles that have failed its object's kind more often than they have held it since. */
export function withGraspFailures(
  experience: Experience,
  styles: readonly string[],
  scene: Scene,
  option: Option,
): Option {
  const failures = styles.flatMap((style) => {
    const { attempts, successes } = experience.tally(contextOf(scene, option), style);
    return attempts > 2 * successes ? [[style, attempts - 2 * successes] as const] : [];
  });
  return failures.length === 0 ? option : { ...option, graspFailures: Object.fromEntries(failures) };
}

/** A style is counted from the first time that it drops a kind. A miss may be anyone's doing, and teaches nothing. */
export function rememberGrasp(
  experience: Experience,
  scene: Scene,
  option: Option,
  { style, result }: { style: string; result: Attempt["result"] },
): void {
  const context = contextOf(scene, option);
  if (result === "slipped") experience.add({ context, bands: style, outcome: "the object fell" });
  else if (result === "released" && experience.tally(context, style).attempts > 0) {
    experience.add({ context, bands: style, outcome: "as intended" });
  }
}
