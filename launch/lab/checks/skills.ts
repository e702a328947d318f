import { z } from "zod";
import { FACTS_TOPIC, ROS_TYPE } from "../../../bridge/rosbridge/messages.ts";
import { faultOfSkillServers } from "../../../bridge/skills/servers.ts";
import { quoteAll } from "../../../intents/errors.ts";
import { ANY_OBJECT, fillGoal } from "../../../intents/input/goal_template.ts";
import type { SkillAction } from "../../../intents/input/skills_file.ts";
import { misfitIn, typedefsSchema } from "../goal_fields.ts";
import { serviceCaller, wrongTypeOf } from "../graph.ts";
import { type Check, failed, ok, warning } from "./check.ts";

type Ask = ReturnType<typeof serviceCaller>;

/** No goal is sent. A server is found by a cancel for a goal that does not exist, and the fields of goals by rosapi. */
export const skills: Check = async ({ io: { profile }, ros, graph, signal }) => {
  if (profile.skills.length === 0) return undefined;
  const unserved = await faultOfSkillServers(ros, profile, signal);
  if (unserved) {
    return failed(unserved + (graph.actions.length > 0 ? ` Actions found: ${graph.actions.join(", ")}.` : ""));
  }

  const ask = serviceCaller(ros, { seconds: profile.timeouts.link, signal }), unchecked: string[] = [];
  const known = (await ask("/rosapi/interfaces", z.object({ interfaces: z.array(z.string()).min(1) })))?.interfaces;
  for (const skill of profile.skills) {
    const fault = known && await faultOfGoal(skill, known, ask);
    if (fault) return failed(`The skill ${skill.name}: ${fault}`);
    if (fault === undefined) unchecked.push(skill.name);
  }
  const served = `A cancel reaches the action of each of ${quoteAll(profile.skills.map(({ name }) => name))}`;
  if (unchecked.length === 0) return ok(`${served}, and each goal fits its type.`);
  if (graph.isBuiltInSimulator) return ok(`${served}.`);
  return warning(`${served}, but rosapi does not tell whether the goals of ${quoteAll(unchecked)} fit their types.`);
};

/** False if the goal fits, and undefined if rosapi does not tell. rosapi crashes on a type that it cannot load. */
async function faultOfGoal({ type, goal }: SkillAction, known: readonly string[], ask: Ask) {
  if (!known.includes(type)) {
    return `rosbridge does not know the type ${type}. Correct \`type\`, or source its workspace before starting rosbridge.`;
  }
  const types = await ask("/rosapi/action_goal_details", typedefsSchema, { type });
  return types && (misfitIn(fillGoal(goal, () => ANY_OBJECT, ""), types) ?? false);
}

export const facts: Check = ({ io: { profile, facts }, graph }) => {
  if (profile.skills.length + profile.facts.length === 0) return undefined;
  const wrong = wrongTypeOf(graph, FACTS_TOPIC, ROS_TYPE.string);
  if (wrong) return failed(wrong);
  if (facts.problem) return warning(`The last message on ${FACTS_TOPIC} is of no use: ${facts.problem}.`);
  if (facts.heard > 0) return ok(`${FACTS_TOPIC} tells of ${quoteAll(facts.names.slice(0, 20)) || "no object yet"}.`);
  return warning(
    `Nothing came on ${FACTS_TOPIC} in ${profile.timeouts.facts} s. Until something does, a fact counts only by a skill's \`makes\`.`,
  );
};
