import { escapeUTF8 } from "entities/escape";

/** Markup. A string is always text, so only {@linkcode html} and {@linkcode trusted} can make an element. */
class Html {
  constructor(private readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

export type { Html };

/** What can stand in markup. Undefined and false leave nothing. */
export type Content = Html | string | number | undefined | false | readonly Content[];

/** Markup from a template, with every value escaped. In an attribute, a value must stand within quotes. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Html {
  return new Html(String.raw({ raw: parts }, ...values.map(markupOf)));
}

/** Markup that a library or this project wrote, taken as it is. Never for a user's or a model's text. */
export const trusted = (markup: string): Html => new Html(markup);

function markupOf(content: Content): string {
  if (content === undefined || content === false) return "";
  if (content instanceof Html) return content.toString();
  return typeof content === "object" ? content.map(markupOf).join("") : escapeUTF8(String(content));
}
