/** The baseline: a model calls one tool a turn and sees what came of it, as in RAI and ROSA. */
import { z } from "zod";
import type { ModelClient } from "../../../agent/models/client.ts";
import { fewShotPrefix } from "../../../agent/models/yes_no.ts";
import { Fault } from "../../../intents/errors.ts";
import type { LabSkill, SkillCall } from "../../../intents/lab_skills.ts";
import type { Scene, SceneObject } from "../../../intents/scene.ts";
import { REFUSAL_TEXT } from "../../../sim/devices/engine.ts";
import { type Lab, wordsOfCall } from "./lab.ts";
import { PUT, type Wish } from "./shortest.ts";
import { describeWish, holds } from "./tasks.ts";

/** The best of three prompts on four tasks of the kitchen and machine tending. */
const RULES = "You control a robot by calling tools, one a turn, until the goal holds. A tool fetches and places its " +
  "objects by itself. First call the tool that gives what is still to do. If a call fails, do not repeat it: change a " +
  "fact of its objects that may be in its way, or choose another object or tool. Do nothing that the goal does not " +
  "need. Reply in JSON, with one short sentence of thought and then the call.";

const said = (thought: string, tool: string, given: object) => JSON.stringify({ thought, tool, arguments: given });

/** From none of the suite's domains. */
const EXAMPLE = [
  [
    "Tools:\nsharpen: sharpen {thing}\nunfold: unfold {thing}\nsign: sign {paper} with {tool}\n\n" +
    "Objects:\nruler\nletter: folded, unsigned\npencil: blunt\n\nGoal: letter is signed\n\nStill to do: letter is signed",
    said("The tool sign makes the letter signed, and a pencil can write.", "sign", { paper: "letter", tool: "pencil" }),
  ],
  [
    `sign(letter, pencil) failed: ${REFUSAL_TEXT}.\nletter: folded, unsigned\npencil: blunt\nStill to do: letter is signed`,
    said("The letter is folded and the pencil is blunt, so I use unfold first.", "unfold", { thing: "letter" }),
  ],
  [
    "unfold(letter) succeeded.\nletter: flat, unsigned\nStill to do: letter is signed",
    said("The pencil is still blunt, so I use sharpen.", "sharpen", { thing: "pencil" }),
  ],
  [
    "sharpen(pencil) succeeded.\npencil: sharp\nStill to do: letter is signed",
    said("Both are ready, so I use sign again.", "sign", { paper: "letter", tool: "pencil" }),
  ],
] as const;

const THOUGHT_CHARACTERS = 160;
const MOST_REPLY_TOKENS = 120;
/** A longer conversation could outgrow the model's context, so it begins anew from the present facts. */
const TURNS_A_CONVERSATION = 30;
/** After a call that got nowhere. At 0 a small model tends to make the same call for ever. */
const RETRY_TEMPERATURE = 0.7;

/** Only a known tool, with an object for each of its parameters. `put` is offered only for what the goal puts away. */
function schemaOf(tools: readonly LabSkill[], { objects }: Scene, goal: readonly Wish[]) {
  const choicesFor = (tool: LabSkill, name: string) =>
    tool === PUT
      ? goal.flatMap((wish) => "inside" in wish ? wish.inside[PUT.parameters.indexOf(name)]! : [])
      : objects.map(({ id }) => id);
  return z.union(tools.map((tool) =>
    z.strictObject({
      thought: z.string().max(THOUGHT_CHARACTERS),
      tool: z.literal(tool.name),
      arguments: z.strictObject(
        Object.fromEntries(tool.parameters.map((name) => [name, z.enum(choicesFor(tool, name))])),
      ),
    })
  ));
}

function describeObject({ id, facts = [], supports }: SceneObject): string {
  const all = [...facts, ...supports.map((support) => `in ${support}`)];
  return all.length > 0 ? `${id}: ${all.join(", ")}` : id;
}

const listed = (wishes: readonly Wish[]): string => wishes.map(describeWish).join("; ");

function briefingOf({ task, attempts }: Lab, tools: readonly LabSkill[], { objects }: Scene): string {
  const failed = new Set(attempts.filter(({ worked }) => !worked).map(({ words }) => words));
  return [
    "That is done. Here is a new task.",
    `Tools:\n${tools.map(({ name, does }) => `${name}: ${does}`).join("\n")}`,
    `Objects:\n${objects.map(describeObject).join("\n")}`,
    ...failed.size > 0 ? [`Calls that have failed so far: ${[...failed].join(", ")}`] : [],
    `Goal: ${listed(task.goal)}\n`,
  ].join("\n\n");
}

/** Code checks the goal against the reported facts, so the model can neither give up nor claim success too soon. */
export async function callTools(lab: Lab, llm: ModelClient, turns: number, seed: number, signal: AbortSignal) {
  const { robot, task: { goal } } = lab,
    tools = [...robot.labSkills!.skills, ...goal.some((wish) => "inside" in wish) ? [PUT] : []];
  let scene = await robot.observe(signal), gotNowhere = false;
  const unmet = () => goal.filter((wish) => !holds(scene, wish)), schema = schemaOf(tools, scene, goal);
  const prefix = fewShotPrefix(RULES, EXAMPLE), messages = [...prefix];
  const inVain = new Set<string>();
  let news = briefingOf(lab, tools, scene);

  async function nextCall(turn: number): Promise<{ text: string; call: SkillCall } | undefined> {
    const sampling = gotNowhere && { temperature: RETRY_TEMPERATURE, seed: seed * turns + turn };
    const format = { schema: z.toJSONSchema(schema), maxTokens: MOST_REPLY_TOKENS };
    try {
      return await llm.askOnce({
        request: { kind: "tool call", messages: [...messages], ...format, ...sampling },
        read({ text }) {
          const { tool, arguments: given } = schema.parse(JSON.parse(text));
          return { text, call: { skill: tool, arguments: given } };
        },
        describe: ({ call }) => wordsOfCall(call),
      }, signal);
    } catch (error) {
      if (error instanceof Fault && error.code === "model_unusable") return undefined;
      throw error;
    }
  }

  for (let turn = 0; turn < turns && unmet().length > 0; turn++) {
    if (messages.at(-1)!.role !== "user") {
      messages.push({ role: "user", content: `${news}\nStill to do: ${listed(unmet())}` });
    }
    // A reply that cannot be read costs a turn, and no attempt.
    const reply = await nextCall(turn);
    gotNowhere = true;
    if (!reply) continue;
    const { text, call } = reply, ids = Object.values(call.arguments);
    const concerned = () => scene.objects.filter(({ id }) => ids.includes(id)).map(describeObject);
    const before = concerned(), context = [wordsOfCall(call), ...before].join("\n"), isRepeat = inVain.has(context);
    // A call that has got nowhere on just these facts is not made again. That costs a turn, and no attempt.
    const worked = !isRepeat && await lab.carryOut(call, signal);
    scene = await robot.observe(signal);
    gotNowhere = concerned().every((line, i) => line === before[i]);
    if (gotNowhere) inVain.add(context);
    const outcome = worked ? gotNowhere ? "changed nothing" : "succeeded" : `failed: ${REFUSAL_TEXT}`;
    news = isRepeat
      ? `You have tried ${
        wordsOfCall(call)
      } already. Change a fact of its objects first, or use another object or tool.`
      : [`${wordsOfCall(call)} ${outcome}.`, ...concerned()].join("\n");
    messages.push({ role: "assistant", content: text });
    if ((turn + 1) % TURNS_A_CONVERSATION > 0) continue;
    messages.length = prefix.length;
    news = briefingOf(lab, tools, scene);
  }
  return unmet().length === 0
    ? { status: "done" as const }
    : { status: "failed" as const, reason: `the goal was not reached in ${turns} turns` };
}
