/** A lab of many skills. They come in chains of three, each of which prepares the next, on kinds of their own. */
import { seeded, shuffled } from "../../intents/random.ts";
import { names, type PlanRequest } from "./request.ts";

/** Each is a verb, the fact that it replaces, and the fact that it makes. No verb begins another. */
const ACTIONS = [
  "wash dirty clean, dry wet dried, polish dull shiny, fill empty full, heat cold hot, seal unsealed sealed",
  "label blank labelled, weigh unweighed weighed, scan unscanned scanned, sand rough smooth, paint bare painted",
  "cure soft hard, drill solid drilled, tap plain threaded, oil stiff oiled, charge flat charged, test untested tested",
  "wrap loose wrapped, stamp unstamped stamped, sharpen blunt sharp, straighten bent straight, trim long short",
  "prime raw primed, glaze matt glossy, engrave unmarked marked, calibrate drifted true, shake settled mixed",
  "filter cloudy clear, sterilise used sterile, tighten slack tight",
].flatMap((line) => line.split(", ")).map((action) => action.split(" ") as [string, string, string]);

const KINDS = (
  "vial flask tile gear bolt lens cell chip disc ring spool valve hinge bracket washer nozzle pulley socket bead cork " +
  "brush clamp probe file swab rasp gauge press torch awl"
).split(" ");

const CHAIN = 3;
const SIDE = 0.02;

function chainsOf(skillCount: number, seed: number) {
  const rng = seeded(seed, "lab"), actions = shuffled(rng, ACTIONS), kinds = shuffled(rng, KINDS);
  return Array.from({ length: skillCount / CHAIN }, () => {
    const chain = actions.splice(0, CHAIN), [tool, ...parts] = kinds.splice(0, 3) as [string, string, string];
    const skills = chain.map(([verb, before, after], i) => {
      const earlier = chain[i - 1];
      return { verb, before, after, earlier, parts, tool: i === 1 ? tool : undefined };
    });
    return { skills, tool, parts };
  });
}

type TrueSkill = ReturnType<typeof chainsOf>[number]["skills"][number];

function entryOf({ verb, before, after, earlier, tool }: TrueSkill, isWritten: boolean): object {
  return {
    name: verb,
    does: `${verb} {part}${tool ? " with {tool}" : ""}`,
    action: `/lab/${verb}`,
    type: "lab_msgs/action/Use",
    goal: { part: "{part.id}", ...tool && { tool: "{tool.id}" } },
    ...isWritten && { needs: { part: [before, ...earlier?.slice(2) ?? []] }, makes: { part: [after] } },
  };
}

/** The true answer to a question of the planner, which is told by its words. */
function answerTo(question: string, skills: readonly TrueSkill[]): string {
  const asked = question.split("\n").at(-1)!, words = asked.match(/\w+/g)!, yesIf = (is: unknown) => is ? "yes" : "no";
  const skill = skills.find(({ verb }) => asked.includes(` ${verb} the `));
  if (!skill) return skills.find(({ after }) => after === words.at(-1))?.verb ?? "none";
  const { parts, tool, after, earlier } = skill;
  if (asked.includes("Which")) return asked.includes("becomes") ? "part" : words.at(-1) === "tool" ? tool! : parts[0]!;
  if (asked.includes("irreversible")) return "no";
  if (asked.includes("make the")) return yesIf(asked.endsWith(`part ${after}?`));
  const kind = words.find((word) => KINDS.includes(word))!;
  const isTool = asked.includes(`with the ${kind}`) || asked.endsWith("be the tool?");
  if (asked.includes("anyway")) return yesIf(isTool || !asked.includes(`still ${earlier?.[1]},`));
  return yesIf(isTool ? kind === tool : parts.includes(kind));
}

/** One part of each chain is to go through all of it. Unless `needs` and `makes` are written, a model is asked. */
export function lab(skillCount: number, objectCount: number, isWritten: boolean, seed: number): PlanRequest {
  const chains = chainsOf(skillCount, seed).map((chain) => {
    const { skills, tool, parts } = chain, facts = skills.map(({ before }) => before);
    const objects = Array.from({ length: objectCount * CHAIN / skillCount }, (_, i) => {
      const label = i < 2 ? tool : parts[i % parts.length]!;
      return { id: `${label}_${i}`, label, size: [SIDE, SIDE, SIDE], ...i >= 2 && { facts } };
    });
    return { skills, objects, wanted: objects.at(-1)! };
  });
  const skills = chains.flatMap(({ skills }) => skills);
  return {
    scene: {
      objects: chains.flatMap(({ objects }) => objects),
      goal: chains.map(({ skills, wanted }) => ({ is: [wanted.id, skills.at(-1)!.after] })),
    },
    skills: {
      facts: skills.map(({ before, after }) => [before, after]),
      skills: skills.map((skill) => entryOf(skill, isWritten)),
    },
    ...!isWritten && { answer: (question: string) => answerTo(question, skills) },
    isRight: (steps) =>
      chains.every(({ skills, wanted }) =>
        steps.filter((words) => names(words, wanted)).map((words) => words.split(" ")[0]).join() ===
          skills.map(({ verb }) => verb).join()
      ),
  };
}
