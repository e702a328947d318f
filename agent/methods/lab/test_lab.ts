/** For tests: a kitchen whose true rules the agent is not told, and models that know them more or less well. */
import { type LabSkill, namesInBraces, withFacts } from "../../../intents/lab_skills.ts";
import { intendedScene } from "../../../intents/option.ts";
import {
  type Robot,
  type SkillChoice,
  type SkillJudge,
  type SkillQuestion,
  UNLIMITED_REACH,
} from "../../../intents/ports.ts";
import { between, seeded } from "../../../intents/random.ts";
import { containerOf, objectOf, type Scene } from "../../../intents/scene.ts";
import { sceneWith } from "../../../intents/test_scenes.ts";
import { claimsChosen } from "./beliefs/answers.ts";
import { statedOf, wordsOfClaim } from "./beliefs/claims.ts";

type ByParameter = Record<string, string[]>;

const skill = (name: string, does: string, kinds: ByParameter, needs: ByParameter, makes: ByParameter): LabSkill => ({
  name,
  does,
  parameters: namesInBraces(does),
  kinds,
  needs,
  makes,
});

const LIDDED = ["bottle", "bin", "microwave", "jar"], VESSELS = ["cup", "kettle", "pot"];

const FACTS = [
  ["open", "closed"],
  ["full", "empty"],
  ["clean", "dirty"],
  ["hot", "cold"],
  ["locked", "unlocked"],
  ["sliced", "whole"],
  ["peeled"],
];

export const TRUE_SKILLS: readonly LabSkill[] = [
  skill("open", "open {thing}", { thing: LIDDED }, { thing: ["closed", "unlocked"] }, { thing: ["open"] }),
  skill("close", "close {thing}", { thing: LIDDED }, { thing: ["open"] }, { thing: ["closed"] }),
  skill("unlock", "unlock {thing} with {tool}", { thing: LIDDED, tool: ["key"] }, {}, { thing: ["unlocked"] }),
  skill("pour", "pour {source} into {target}", { source: ["bottle"], target: VESSELS }, {
    source: ["open", "full"],
    target: ["clean"],
  }, { target: ["full"] }),
  skill("wipe", "wipe {thing} with {tool}", { thing: [...VESSELS, "plate", "knife"], tool: ["sponge"] }, {}, {
    thing: ["clean"],
  }),
  skill("heat", "heat {vessel} on {heater}", { vessel: VESSELS, heater: ["stove"] }, { vessel: ["full"] }, {
    vessel: ["hot"],
  }),
  skill("peel", "peel {food}", { food: ["apple", "potato"] }, { food: ["whole"] }, { food: ["peeled"] }),
  skill("cut", "cut {food} with {tool}", { food: ["apple", "potato", "bread"], tool: ["knife"] }, { tool: ["clean"] }, {
    food: ["sliced"],
    tool: ["dirty"],
  }),
  skill("drain", "drain {vessel}", { vessel: VESSELS }, {}, { vessel: ["empty"] }),
];

const THINGS: ByParameter = {
  bin: ["closed", "locked"],
  bottle: ["closed", "unlocked", "full"],
  jar: ["closed", "locked"],
  microwave: ["closed", "unlocked"],
  cup: ["empty", "dirty", "cold"],
  kettle: ["empty", "clean", "cold"],
  pot: ["full", "dirty", "cold"],
  plate: ["dirty"],
  knife: ["dirty"],
  apple: ["whole"],
  potato: ["whole"],
  bread: ["whole"],
  sponge: [],
  key: [],
  stove: [],
  spoon: [],
};

/** Each thing has its kind as its id. */
export function kitchen(more: readonly object[] = []): Scene {
  const things = Object.entries(THINGS).map(([id, facts]) => ({
    id,
    label: id,
    facts,
    ...id !== "bin" && { shape: "block" },
  }));
  return sceneWith([...things, ...more]);
}

/** A robot in a kitchen. It tells the agent of each skill only what `told` picks. */
export function labRobot(
  start: Scene,
  { skills = TRUE_SKILLS, told = (_: LabSkill): Partial<LabSkill> => ({}), reports = true } = {},
) {
  let scene = start;
  const listed = skills.map((it) => ({ name: it.name, does: it.does, parameters: it.parameters, ...told(it) }));
  const reported = () =>
    scene.objects.map((it) =>
      reports ? { ...it, reportedFacts: it.facts ?? [] } : { ...it, facts: objectOf(start, it.id).facts ?? [] }
    );
  const robot: Robot = {
    identity: { name: "kitchen", url: "", hardware: false },
    reach: UNLIMITED_REACH,
    labSkills: { facts: FACTS, skills: listed },
    observe: () => Promise.resolve({ ...scene, objects: reported() }),
    execute(option) {
      const hosts = [containerOf(scene, option), containerOf(scene, objectOf(scene, option.object))];
      if (!hosts.some((host) => host?.facts?.includes("closed"))) scene = intendedScene(scene, option);
      return Promise.resolve({ result: "released" });
    },
    perform(call) {
      const { kinds, needs, makes } = skills.find(({ name }) => name === call.skill)!;
      const given = Object.entries(call.arguments);
      const works = given.every(([name, id]) => {
        const { label, facts = [] } = objectOf(scene, id);
        return kinds![name]!.includes(label) && (needs![name] ?? []).every((fact) => facts.includes(fact));
      });
      if (!works) return Promise.resolve({ result: "aborted", text: "no" });
      const madeOf = (id: string) => given.flatMap(([name, it]) => it === id ? makes![name] ?? [] : []);
      scene = {
        ...scene,
        objects: scene.objects.map((it) => ({ ...it, facts: withFacts(FACTS, it.facts ?? [], madeOf(it.id)) })),
      };
      return Promise.resolve({ result: "succeeded" });
    },
    stop: () => Promise.resolve({ confirmed: true }),
  };
  return { ...robot, truth: () => scene };
}

/** The shares of true and of false claims that a model gets wrong. */
type Errors = Record<Exclude<SkillQuestion["about"], "lasting">, readonly [ofTrue: number, ofFalse: number]>;

export const evenly = (share: number): Errors => ({
  kind: [share, share],
  state: [share, share],
  "next state": [share, share],
});

/** Also one in seven, but leaning as SmolLM3-3B does: to a wrong yes about kinds, and otherwise to a wrong no. */
export const LEANING: Errors = { kind: [0.04, 0.25], state: [0.25, 0.04], "next state": [0.2, 0.08] };

type YesOrNo = (question: SkillQuestion, signal: AbortSignal) => Promise<number>;

/** A model that chooses as its own answers on each alternative suggest. `onQuestion` is told of all that it is put. */
export function judgeOf(answer: YesOrNo, onQuestion = (_: SkillQuestion | SkillChoice) => {}): SkillJudge {
  async function choose(choice: SkillChoice, signal: AbortSignal): Promise<number[]> {
    onQuestion(choice);
    const scores = await Promise.all(
      claimsChosen(choice).map(async (claims) =>
        Math.max(0, ...await Promise.all(claims.map((claim) => answer(claim, signal)))) ** 2
      ),
    );
    return scores.map((score) => score && score / scores.reduce((sum, it) => sum + it));
  }
  const judge: YesOrNo = (question, signal) => (onQuestion(question), answer(question, signal));
  return Object.assign(judge, { choose });
}

/** A model that is always wrong about the same claims, and a little less sure when it is. */
export function noisyJudge(errors: Errors, seed = 0, skills = TRUE_SKILLS): YesOrNo {
  return (question) => {
    if (question.about === "lasting") return Promise.resolve(["cut", "peel"].includes(question.skill.name) ? 0.9 : 0.1);
    const skill = skills.find(({ name }) => name === question.skill.name) ?? question.skill;
    const claim = { ...question, skill }, given = claim.about === "next state" ? Object.entries(claim.given ?? {}) : [];
    const isTrue = (statedOf(FACTS, claim) ?? claim.about === "state") &&
      given.every(([name, { kind, facts }]) =>
        skill.kinds![name]!.includes(kind) && (skill.needs![name] ?? []).every((fact) => facts.includes(fact))
      );
    const rng = seeded(seed, wordsOfClaim(claim)), errs = rng() < errors[claim.about][isTrue ? 0 : 1];
    const sureness = errs ? between(rng, 0.52, 0.9) : 1 - 0.4 * rng() ** 2;
    return Promise.resolve(isTrue === errs ? 1 - sureness : sureness);
  };
}

const is = (id: string, fact: string) => ({ is: [id, fact] });

/** Goals in the kitchen, each with the fewest steps that reach it. */
export const TASKS = [
  { steps: 2, goal: is("jar", "open") },
  { steps: 2, goal: is("kettle", "full") },
  { steps: 2, goal: is("bread", "sliced") },
  { steps: 3, goal: [is("apple", "sliced"), is("apple", "peeled")] },
  { steps: 4, goal: is("cup", "hot") },
  { steps: 4, goal: [{ inside: ["apple", "bin"] }, is("bin", "closed")] },
  { steps: 5, goal: [is("knife", "clean"), is("bread", "sliced"), is("potato", "sliced")] },
  { steps: 8, goal: [is("bottle", "closed"), is("cup", "hot"), is("potato", "sliced"), is("potato", "peeled")] },
] as const;
