import { experienceFrom } from "../../agent/experience/experience.ts";
import type { Store } from "../../agent/experience/store.ts";
import { SkillBeliefs } from "../../agent/methods/lab/beliefs/beliefs.ts";
import { domainOf } from "../../agent/methods/lab/pddl.ts";
import { askAll, type SkillSummary, summarise } from "../../agent/methods/lab/summary.ts";
import { ModelClient } from "../../agent/models/client.ts";
import { languageSkillJudge } from "../../agent/models/skill_questions.ts";
import { type Profile, readProfile, withSkills } from "../../bridge/profile/profile.ts";
import { kindOf } from "../../intents/catalogue.ts";
import { InputError } from "../../intents/errors.ts";
import { readSkills, type SkillsFile } from "../../intents/input/skills_file.ts";
import { readText, readYamlFile, writeNewFile } from "../../system/files.ts";
import { print, printable, say, toJson } from "../../system/terminal.ts";
import { textOf } from "../../telemetry/pages/text.ts";
import { showProgress } from "../../telemetry/progress.ts";
import { openStore } from "../experience/stored.ts";
import { profilePath } from "../robot/profiles.ts";
import { loadSkills } from "../robot/skills.ts";
import { type CorrectionFlags, correctionsOf, type Listing, saveCorrections, warningsOfKinds } from "./corrections.ts";

interface Flags extends CorrectionFlags {
  readonly skills?: string;
  readonly robot?: string;
  readonly model?: string;
  readonly scene?: string;
  readonly pddl?: string | true;
  readonly json?: true;
}

/** `afford skills`. It connects to no robot. */
export async function showSkills(flags: Flags): Promise<void> {
  await using store = openStore();
  let believed = await beliefsOf(flags, store);
  const { lab } = believed.beliefs.options, corrections = correctionsOf(flags, lab, believed.skills);
  if (corrections.size > 0) {
    for (const note of await saveCorrections(corrections, listingsOf(flags))) say(note);
    for (const warning of warningsOfKinds(corrections, lab, believed.kindsMet)) say(warning, "yellow");
    believed = await beliefsOf(flags, store);
  }
  const { beliefs, skills, robot } = believed;
  if (flags.pddl === undefined) return print(flags.json ? toJson({ robot, skills }) : describe(skills, robot));
  const domain = domainOf(beliefs.lists, skills);
  if (flags.pddl === true) return print(domain.trimEnd());
  writeNewFile(flags.pddl, domain);
  print(printable(flags.pddl));
}

function listingsOf({ skills, robot }: Flags): Listing[] {
  const profile = robot === undefined ? undefined : profilePath(robot);
  return [
    ...skills === undefined ? [] : [{ path: skills, read: (text: string) => readSkills(text, skills) }],
    ...profile === undefined ? [] : [{ path: profile, read: (text: string) => readProfile(text, profile) }],
  ];
}

async function beliefsOf(flags: Flags, store: Store) {
  const path = flags.robot === undefined ? undefined : profilePath(flags.robot), file = await loadSkills(flags.skills);
  const profile = path === undefined ? undefined : withSkills(readProfile(await readText(path), path), file);
  const lab = profile ?? file, kinds = flags.scene === undefined ? [] : await kindsIn(flags.scene, file);
  if (lab.skills.length === 0) {
    throw new InputError("No skills are listed. Give --skills FILE, or --robot PROFILE with some.");
  }

  const robot = await ownerOf(store, profile), signal = new AbortController().signal;
  const own = async <T>(rows: (filter: { robot: string }) => Promise<T[]>) =>
    robot === undefined ? [] : await rows({ robot });
  const experience = experienceFrom(await own((filter) => store.tallies(filter)));
  const answers = new Map((await own((filter) => store.priors(filter))).map((it) => [it.context, it.affordance]));
  const judge = await judgeOf(flags.model, store, signal);
  const beliefs = new SkillBeliefs({ lab, experience, answers, judge });
  if (judge) await askAll(beliefs, kinds, signal);
  const tried = lab.skills.flatMap((skill) => skill.parameters.flatMap((it) => beliefs.kindsTried(skill, it)));
  return { beliefs, skills: summarise(beliefs, kinds), robot, kindsMet: [...kinds, ...tried] };
}

/** Whose experience is shown: that of a profile's robot as it last worked, or else that of the built-in simulator. */
async function ownerOf(store: Store, profile: Profile | undefined): Promise<string | undefined> {
  const prefix = profile ? `${profile.name} (${profile.hardware ? "hardware" : "simulator"}, ` : "simulated ";
  const rows = [...await store.priors({ robot: prefix }), ...await store.trials({ robot: prefix })];
  return rows.findLast(({ robot }) => robot.startsWith(prefix) && (profile || robot.includes("(simulator, ")))?.robot;
}

async function kindsIn(path: string, skills: SkillsFile): Promise<string[]> {
  const { loadScene } = await import("../../sim/tabletop.ts");
  const { scene } = loadScene(await readYamlFile(path), { seed: 0, skills });
  return [...new Set(scene.objects.map(({ label }) => kindOf(label)))];
}

async function judgeOf(name: string | undefined, store: Store, signal: AbortSignal) {
  if (name === undefined || name === "none") return undefined;
  const { openModel } = await import("../../agent/models/providers.ts");
  const model = await openModel(name, { skipPassedCheck: true, signal });
  return languageSkillJudge(new ModelClient(model, { cache: store.replies, emit: showProgress() }));
}

const RULE_WORDS: Readonly<Record<string, string>> = { "kinds": "can be", "not kinds": "cannot be" };

function describe(skills: readonly SkillSummary[], robot: string | undefined): string {
  const sections = skills.map(({ name, does, rules }) => {
    const rows = rules.map((it) => [it.parameter, RULE_WORDS[it.says] ?? it.says, it.word, it.source, it.probability]);
    const table = { columns: ["argument", "rule", "word", "source", "belief"], rows };
    return { title: `${name}: ${does}`, ...rows.length > 0 ? { table } : { note: "Nothing is believed of it yet." } };
  });
  const note = `${robot === undefined ? "No experience is stored." : `The experience is that of ${robot}.`} ` +
    "--model NAME asks about all that is open, and --accept SKILL makes a skill's rules your word.";
  return textOf([...sections, { title: "", note }]);
}
