import { InputError, messageOf } from "../../intents/errors.ts";
import { homePath } from "../home.ts";

/** A new name under `AFFORD_HOME` for a recording or its page, without the extension. Names sort by time. */
export function storedName(subject: string): string {
  const folder = homePath("recordings");
  try {
    Deno.mkdirSync(folder, { recursive: true });
  } catch (cause) {
    const cure = "Set AFFORD_HOME to a folder that can be written.";
    throw new InputError(`Cannot keep recordings in ${folder}: ${messageOf(cause)}. ${cure}`, { cause });
  }
  const time = new Date().toISOString().replaceAll(/[:.]/g, "-");
  return homePath("recordings", `${time}_${subject.replaceAll(/[^\w-]+/g, "_").slice(0, 60)}`);
}
