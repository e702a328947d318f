import { type Context, withArticle } from "../intents/context.ts";

/** Labels come from users and cameras. On one line and without marks, they cannot pose as another part of the prompt. */
export const noun = (label: string): string => withArticle(label.replaceAll(/[^\p{L}\p{M}\p{N}'-]+/gu, " ").trim());

export const placeOf = ({ relation, target = "table" }: Context): string =>
  `${relation === "into" ? "inside" : "on top of"} ${noun(target)}`;

export const onto = (moved: string, target: string): Context => ({ moved, relation: "onto", target });
