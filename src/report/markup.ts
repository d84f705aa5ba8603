import { escapeUTF8 } from "entities/escape";
import { safeLines } from "./text/terminal.js";

/** HTML or XML that is ready to be written. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** Most of what is filled in is names and numbers, which need no escape. */
const PLAIN = /^[\w =.:/()-]*$/;

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === undefined) return "";
  if (typeof content === "object") return content.reduce<string>((source, each) => source + sourceOf(each), "");
  const text = String(content);
  return PLAIN.test(text) ? text : escapeUTF8(safeLines(text));
}

/** Whatever is filled in stays text, unless it is markup itself. */
export const markup = (parts: TemplateStringsArray, ...values: Content[]) =>
  new Markup(parts.reduce((source, part, index) => source + sourceOf(values[index - 1]) + part));
