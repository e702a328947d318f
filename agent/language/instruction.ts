import { InputError } from "../../intents/errors.ts";
import { LIMITS } from "../../intents/input/limits.ts";

/** An instruction on one line, as it is put to the model. Throws an `InputError` if it is empty or too long. */
export function readInstruction(text: string): string {
  if (text.length > LIMITS.instructionCharacters) {
    throw new InputError(`The instruction is longer than the limit of ${LIMITS.instructionCharacters} characters.`, {
      code: "invalid_goal",
    });
  }
  const line = text.normalize("NFKC")
    .replaceAll(/\p{Cf}/gu, "")
    // Without its bars, a chat template's marker is plain text.
    .replaceAll(/[\s\p{Cc}|]+/gu, " ")
    .replaceAll(/[−–]/g, "-")
    .trim();
  if (line === "") {
    throw new InputError('The instruction is empty. Say what to do, such as "stack the blocks".', {
      code: "invalid_goal",
    });
  }
  return line;
}
