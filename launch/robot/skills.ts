import { NO_SKILLS, readSkills, type SkillsFile } from "../../intents/input/skills_file.ts";
import { readText } from "../../system/files.ts";

/** The file that `--skills` names, if it is given. */
export const loadSkills = async (path: string | undefined): Promise<SkillsFile> =>
  path === undefined ? NO_SKILLS : readSkills(await readText(path), path);
