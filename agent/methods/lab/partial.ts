/** What can still be had of a stage, when some of its facts cannot. */
import type { Fact } from "../../../intents/lab_skills.ts";
import type { Id } from "../../../intents/scene.ts";
import type { NoPlan } from "../../planner.ts";
import type { LabTask } from "./problem.ts";
import { type LabPlan, type LabSearchOptions, planStage } from "./search.ts";

/** A fact that has no plan even by itself, with the task of making just that. */
interface Stuck {
  readonly id: Id;
  readonly fact: Fact;
  readonly task: LabTask;
}

/** A plan for a whole stage, or else for all but the `stuck` facts. None is listed if the rest has no plan either. */
export async function planWhatCanBeDone(
  task: LabTask,
  options: LabSearchOptions,
  signal: AbortSignal,
): Promise<{ found: LabPlan | NoPlan; stuck: readonly Stuck[] }> {
  const found = await planStage(task, options, signal);
  if (!("status" in found)) return { found, stuck: [] };

  const stuck: Stuck[] = [], wanted: LabTask["wanted"][number][] = [];
  const lacking = (objects: readonly Id[], fact: Fact) =>
    objects.filter((id) => !task.objects.get(id)!.facts.includes(fact));
  const isMet = ({ objects, fact, count }: LabTask["wanted"][number]) =>
    objects.length - lacking(objects, fact).length >= count;
  for (const wish of task.wanted) {
    const { objects, fact, count } = wish, lost: Stuck[] = [];
    for (const id of isMet(wish) ? [] : lacking(objects, fact)) {
      const alone = { ...task, wanted: [{ objects: [id], fact, count: 1 }], placings: [], isHolding: false };
      if ("status" in await planStage(alone, options, signal)) lost.push({ id, fact, task: alone });
    }
    const others = objects.filter((id) => lost.every((it) => it.id !== id));
    if (others.length < count) stuck.push(...lost);
    wanted.push({ objects: others, fact, count: Math.min(count, others.length) });
  }
  if (stuck.length === 0 || (task.placings.length === 0 && wanted.every(isMet))) return { found, stuck };
  const rest = await planStage({ ...task, wanted }, options, signal);
  return { found: rest, stuck: "status" in rest ? [] : stuck };
}
