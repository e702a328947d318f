import { lookUp } from "../../../intents/catalogue.ts";
import type { Form } from "../../../intents/scene.ts";

/** The form that a label suggests, for a person to confirm. */
export function proposedForm(label: string): { form: Form; round?: boolean } {
  const { form = "solid", round = false } = lookUp(label) ?? {};
  return form === "container" ? { form, round } : { form };
}
