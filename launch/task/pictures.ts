/** Shows the person at the terminal the camera's picture, by way of a file. */
import type { NameQuestion } from "../../agent/options.ts";
import { quoteAll } from "../../intents/errors.ts";
import type { Picture } from "../../intents/photograph.ts";
import type { RobotIdentity } from "../../intents/ports.ts";
import type { Id, Scene } from "../../intents/scene.ts";
import { StorageFault } from "../../system/file_errors.ts";
import { writeNewFile } from "../../system/files.ts";
import { homePath, robotFile, saveHomeFile } from "../../system/home.ts";
import { say } from "../../system/terminal.ts";
import { drawPicture } from "../../telemetry/picture.ts";
import { saveShown } from "../robot/shown_ids.ts";

const TRIES = 3;

/** Saves a picture and says where. Without a `file`, it replaces the robot's last one under `AFFORD_HOME`. */
export async function showPicture(
  picture: Picture,
  scene: Scene,
  robot: RobotIdentity,
  file?: string,
): Promise<string | undefined> {
  const svg = `${drawPicture(picture)}\n`, stored = robotFile(robot, "pictures", "svg");
  try {
    await saveShown(robot, scene);
    if (file === undefined) await saveHomeFile(stored, svg);
    else writeNewFile(file, svg);
  } catch (error) {
    if (!(error instanceof StorageFault)) throw error;
    return void say(`The camera's picture could not be saved. ${error.message}`, "yellow");
  }
  const path = file ?? homePath(stored), marks = picture.outlines.some(({ moves }) => moves);
  say(`The camera's picture${marks ? ", with what will move in yellow" : ""}: ${path}`);
  return path;
}

/** Asks which objects a rule means. No answer is undefined, and is never taken for "none". */
export async function askWhich(
  { name, words, choices }: NameQuestion,
  ask: (question: string) => Promise<string | undefined>,
  tell: typeof say = say,
): Promise<Id[] | undefined> {
  tell(words, "bold");
  choices.forEach(({ id, label }, i) => tell(`  ${i + 1}. ${id}: ${label}`));
  for (let tries = 0; tries < TRIES; tries++) {
    const question = `Which is ${quoteAll([name])}? [numbers or ids, "none", or Enter to move nothing] `;
    const given = (await ask(question))?.match(/[^\s,]+/g);
    if (!given) return undefined;
    if (given.join().toLowerCase() === "none") return [];
    const chosen = given.map((word) => /^\d+$/.test(word) ? choices[+word - 1] : choices.find(({ id }) => id === word));
    if (chosen.every((choice) => choice !== undefined)) return chosen.map(({ id }) => id);
    tell(`That is not among the choices: ${quoteAll(given.filter((_, i) => !chosen[i]))}.`, "yellow");
  }
}
