import { InputError } from "../../../intents/errors.ts";
import { type Arms, type FoundArm, namespaceOf } from "../arms.ts";
import { FEWEST_JOINTS } from "../urdf_arms.ts";

/** The arm that `--arm` names, or the only one that can be driven. Throws an `InputError` that lists the choices. */
export function chooseArm(arms: readonly FoundArm[], wanted: string | undefined): Arms {
  if (arms.length === 0) {
    throw new InputError("The robot's URDF has no joint of an arm. Check what robot_state_publisher is given.");
  }
  const whole = orAll(arms, ({ joints }) => joints.length >= FEWEST_JOINTS);
  const matches = wanted === undefined
    ? orAll(whole, ({ actions }) => actions.length > 0)
    : arms.filter((arm) => namesOf(arm).some((name) => bare(name) === bare(wanted)));
  const [own] = matches;
  if (own && matches.length === 1) return { own, others: arms.filter((arm) => arm !== own) };
  const problem = wanted === undefined
    ? `There are ${whole.length} arms here.`
    : `${JSON.stringify(wanted)} names ${own ? "more than one arm" : "no arm"}.`;
  const lines = whole.map((arm) => `  --arm ${labelOf(arm, arms)}: ${summaryOf(arm)}`);
  throw new InputError([`${problem} Choose one:`, ...lines].join("\n"));
}

/** The plainest name that tells an arm from the others. */
export function labelOf(arm: FoundArm, arms: readonly FoundArm[]): string {
  const taken = arms.filter((other) => other !== arm).flatMap(namesOf).map(bare);
  return namesOf(arm).find((name) => !taken.includes(bare(name))) ?? arm.description.topic;
}

function namesOf({ namespace, words, actions, joints, description }: FoundArm): string[] {
  const names = joints.map(({ name }) => name), [first = ""] = names;
  const prefixes = [...first.matchAll(/[_/]/g)].map(({ index }) => first.slice(0, index + 1))
    .filter((prefix) => names.every((name) => name.startsWith(prefix))).map(bare);
  const own = [...prefixes, ...words, ...actions.map(namespaceOf), ...actions];
  return [
    ...namespace ? [namespace] : [],
    ...own,
    description.topic,
    ...names,
    `${namespace}/${first}`,
    namespace || "/",
  ];
}

function summaryOf({ joints, description, actions }: FoundArm): string {
  const drive = actions.length > 0 ? `driven by ${actions.join(" or ")}` : "with no controller";
  return `${joints[0]!.name} to ${joints.at(-1)!.name} of ${description.topic}, ${drive}`;
}

const bare = (name: string): string => name.replace(/^\/|[_/]$/g, "");

const orAll = <T>(items: readonly T[], test: (item: T) => boolean): readonly T[] =>
  items.some(test) ? items.filter(test) : items;
