import { type Document, isCollection, isScalar, isSeq, parseDocument } from "yaml";
import { readProfile } from "../../../bridge/profile/profile.ts";
import { InputError, messageOf } from "../../../intents/errors.ts";
import { readText, replaceFile } from "../../../system/files.ts";

/** A value that was measured, and where it goes in a profile. */
export interface Measured {
  readonly path: readonly (string | number)[];
  readonly value: object;
  /** Some of it is still a guess, so it stays under `unmeasured`. */
  readonly isPartial?: boolean;
}

/** A profile's text with measured values put in and taken off the list `unmeasured`. The user's comments stay. */
export function withMeasured(text: string, values: readonly Measured[]): string {
  const document = parseDocument(text, { merge: true });
  for (const { path, value, isPartial } of values) {
    put(document, path, value);
    const unmeasured = document.get("unmeasured"), key = path.join(".");
    if (isPartial || !isSeq(unmeasured)) continue;
    unmeasured.items = unmeasured.items.filter((item) => !(isScalar(item) && `${item.value}.`.startsWith(`${key}.`)));
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

function put(document: Document, path: Measured["path"], value: object): void {
  const old = document.getIn(path, true), parent = document.getIn(path.slice(0, -1), true);
  const node = document.createNode(value, { flow: true });
  if (isCollection(old)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
  // An empty list is written `[]`, but its items read better on a line each.
  if (isSeq(parent) && parent.items.length === 0) parent.flow = false;
  document.setIn(path, node);
}

/** Rewrites a profile whole or not at all. Its former text is kept beside it, and that file's name is given. */
export async function saveMeasured(file: string, values: readonly Measured[]): Promise<string> {
  try {
    // Touches take minutes, in which the file may have been edited.
    const text = withMeasured(await readText(file), values);
    readProfile(text, file);
    return await replaceFile(file, text);
  } catch (cause) {
    const measured = values.map(({ path, value }) => `${path.join(".")}: ${JSON.stringify(value)}`).join("; ");
    const cure = `Put in by hand what was measured: ${measured}`;
    throw new InputError(`Could not save in ${file} (${messageOf(cause)}). ${cure}`, { cause });
  }
}
