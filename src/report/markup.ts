import { escapeUTF8 } from "entities";
import { safeLines } from "./terminal.js";

/** HTML or XML that is ready to be written. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === undefined) return "";
  return typeof content === "object" ? content.map(sourceOf).join("") : escapeUTF8(safeLines(String(content)));
}

/** Whatever is filled in stays text, unless it is markup itself. */
export const markup = (parts: TemplateStringsArray, ...values: Content[]) =>
  new Markup(parts.map((part, index) => part + sourceOf(values[index])).join(""));
