/** What a simulated lab's devices do to a scene's facts. It is pure, and needs no physics. */
import { isNamed } from "../../intents/guard.ts";
import { solePlaceholderOf } from "../../intents/input/goal_template.ts";
import { type SkillCall, withFacts } from "../../intents/lab_skills.ts";
import {
  beneath,
  findObject,
  type Id,
  objectOf,
  type Scene,
  type SceneObject,
  zonesUnder,
} from "../../intents/scene.ts";
import type { DeviceRules, Pattern } from "./rules.ts";

const containersAround = (scene: Scene, object: SceneObject): SceneObject[] =>
  beneath(scene, object).filter(({ form }) => form === "container");

const bearersOf = (scene: Scene, object: SceneObject): SceneObject[] =>
  [...beneath(scene, object), ...zonesUnder(scene, object)].filter(({ id }) => id !== object.id);

export function fits(scene: Scene, object: SceneObject, pattern: Pattern, given: SkillCall["arguments"] = {}): boolean {
  const { is, has = [], lacks = [], on, holds, not } = pattern, { facts = [] } = object;
  const someFit = (objects: readonly SceneObject[], inner: Pattern) =>
    objects.some((it) => fits(scene, it, inner, given));
  const isCalled = (name: string) => {
    const parameter = solePlaceholderOf(name);
    return parameter === undefined ? isNamed(object, name) : given[parameter] === object.id;
  };
  return (!is || is.some(isCalled)) &&
    has.every((fact) => facts.includes(fact)) && !lacks.some((fact) => facts.includes(fact)) &&
    (!pattern.in || someFit(containersAround(scene, object), pattern.in)) &&
    (!on || someFit(bearersOf(scene, object).filter(({ form }) => form !== "container"), on)) &&
    (!holds || someFit(scene.objects.filter((it) => bearersOf(scene, it).includes(object)), holds)) &&
    (!not || !fits(scene, object, not, given));
}

/** The scene after a skill, or `undefined` if the attempt is against its device's rules, and so changes nothing. */
export function sceneAfter(
  rules: DeviceRules,
  scene: Scene,
  { skill, arguments: given }: SkillCall,
): Scene | undefined {
  const device = rules.devices.find((it) => it.skill.name === skill);
  if (!device) return undefined;
  const allHold = (patterns: readonly Pattern[]) =>
    patterns.every((pattern) => scene.objects.some((object) => fits(scene, object, pattern, given)));
  const { parameters } = device.skill, objects = parameters.flatMap((name) => findObject(scene, given[name]!) ?? []);
  // An argument is missing, or one object stands for two.
  if (new Set(objects).size < parameters.length || !allHold(device.when)) return undefined;
  const needs = Object.entries(device.needs);
  if (!needs.every(([name, pattern]) => fits(scene, objectOf(scene, given[name]!), pattern, given))) return undefined;

  const effects = device.effects.filter(({ when }) => allHold(when));
  const changed = (object: SceneObject): SceneObject =>
    effects.filter(({ of }) => fits(scene, object, of, given)).reduce(
      (it, { makes, clears }) => ({
        ...it,
        facts: withFacts(rules.facts, (it.facts ?? []).filter((fact) => !clears.includes(fact)), makes),
      }),
      object,
    );
  return { ...scene, objects: scene.objects.map(changed) };
}

/** Whether facts forbid that an object has gone from its place in one scene to its place in another. */
export function barsMove({ shut, stuck }: DeviceRules, id: Id, before: Scene, after: Scene): boolean {
  const shutAround = (scene: Scene) =>
    containersAround(scene, objectOf(scene, id)).some((container) => shut && fits(scene, container, shut));
  return (stuck !== undefined && fits(before, objectOf(before, id), stuck)) || shutAround(before) || shutAround(after);
}

/** A scene with only the facts that the lab's sensors tell of. */
export function asReported({ unreported }: DeviceRules, scene: Scene): Scene {
  const objects = scene.objects.map((object) => {
    const facts = (object.facts ?? []).filter((fact) => !unreported.includes(fact));
    return { ...object, facts, reportedFacts: facts };
  });
  return { ...scene, objects };
}

/** A scene as an agent first sees it: the facts that no sensor tells of are stated, and not reported. */
export function asFirstSeen(rules: DeviceRules, scene: Scene): Scene {
  const objects = asReported(rules, scene).objects.map((it, i) => ({ ...it, facts: scene.objects[i]!.facts ?? [] }));
  return { ...scene, objects };
}

/** All that a device says of an attempt against its rules. Real ones seldom say more. */
export const REFUSAL_TEXT = "the device could not do it";
