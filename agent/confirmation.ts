import { placed } from "../intents/goals/conditions/assign.ts";
import { type Goal, goalOf, inTurn, objectsNamedBy, unconfirmedFor } from "../intents/goals/goal.ts";
import { outside } from "../intents/goals/placement/hosts.ts";
import { nameAll, nameOf } from "../intents/option.ts";
import { beneath, containerOf, type Id, loadOf, objectOf, type Scene } from "../intents/scene.ts";
import { within } from "../system/deadline.ts";
import type { ActOptions, Question } from "./options.ts";
import { failed, type NoPlan } from "./planner.ts";

/** Finds out, once in a run for each object, what a goal depends on and the camera cannot show. */
export class Confirmations {
  readonly #raised = new Set<Id>();

  constructor(private readonly options: ActOptions) {}

  /** Asks whether the goal's containers are empty, where that is unknown. Says whether one was. */
  async askIfEmptied(goal: Goal, scene: Scene): Promise<boolean> {
    const named = objectsNamedBy(goal);
    let isEmptied = false;
    for (const { id } of scene.objects.filter(({ id, unknownFill }) => unknownFill && named.includes(id))) {
      const words = `The camera cannot see into ${nameOf(scene, id)}. Is it empty?`;
      if (!await this.#ask({ kind: "empty", id, words })) continue;
      this.options.robot.emptied?.(id);
      isEmptied = true;
    }
    return isEmptied;
  }

  /**
   * Looks into the unconfirmed objects that a goal would rest on in the scene `end`: it asks a person, or has them
   * uncovered first. Gives the goal to go on with after another look, or undefined if there was nothing new to try.
   */
  async lookInto(goal: Goal, scene: Scene, end = scene): Promise<Goal | undefined> {
    const ids = unconfirmedFor(goal, end).filter((id) => !this.#raised.has(id)), unanswered: Id[] = [];
    for (const id of ids) {
      this.#raised.add(id);
      const words = `The camera cannot show it. Is ${nameOf(scene, id)} still ${whereaboutsOf(scene, id)}?`;
      const isThere = await this.#ask({ kind: "still there", id, words });
      if (isThere === undefined) unanswered.push(id);
      else this.options.robot.confirm?.(id, isThere);
    }
    const covered = unanswered.filter((id) => this.#canUncover(scene, id));
    if (covered.length === 0) return ids.length > 0 ? goal : undefined;

    this.options.emit({ type: "uncovering", words: nameAll(scene, covered) });
    const off = (id: Id) => ({ region: outside([id]), words: () => `off ${nameOf(scene, id)}` });
    return inTurn([
      goalOf(...covered.flatMap((id) => loadOf(scene, id).map((load) => placed(load.id, off(id))))),
      goal,
    ]);
  }

  async #ask(question: Question): Promise<boolean | undefined> {
    const { yes, ask, signal } = this.options;
    const answer = yes || !ask ? undefined : await within(Infinity, ask(question, signal), signal);
    return typeof answer === "boolean" ? answer : undefined;
  }

  #canUncover(scene: Scene, id: Id): boolean {
    const object = objectOf(scene, id), covers = scene.objects.filter((it) => beneath(scene, it).includes(object));
    return !containerOf(scene, object)?.unknownFill && covers.length > 0 &&
      covers.every((cover) => !this.options.guard.forbidsMoving(scene, cover));
  }
}

/** The ending for a goal that holds only if what is remembered is still so. */
export function unconfirmedEnding(goal: Goal, scene: Scene): NoPlan | undefined {
  const doubts = unconfirmedFor(goal, scene).map((id) => `${nameOf(scene, id)} is still ${whereaboutsOf(scene, id)}`);
  if (doubts.length === 0) return undefined;
  const doubt = doubts.join(", or that ");
  return failed(`cannot confirm that ${doubt}, since the camera does not show it. Look for yourself`, "unconfirmed");
}

function whereaboutsOf(scene: Scene, id: Id): string {
  const container = containerOf(scene, objectOf(scene, id)), covers = loadOf(scene, id).map((load) => load.id);
  if (container) return `in ${nameOf(scene, container.id)}`;
  return covers.length > 0 ? `under ${nameAll(scene, covers)}` : "where it was last seen";
}
