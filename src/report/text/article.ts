import { printable } from "../../assert/expect/notation.js";
import { bullets, fenced, inline, paragraphs } from "./markdown.js";
import { painted, safeLines } from "./terminal.js";

// A piece of writing that can be printed in a terminal or pasted as Markdown. All of its strings are literal text.

export type Block =
  { kind: "title" | "heading" | "text" | "command"; text: string } | { kind: "bullets" | "code"; lines: string[] };

export const title = (text: string): Block => ({ kind: "title", text });
export const text = (words: string | undefined): Block[] => (words ? [{ kind: "text", text: words }] : []);
export const command = (text: string): Block => ({ kind: "command", text });
export const lines = (kind: "bullets" | "code", lines: string[]): Block[] =>
  lines.length > 0 ? [{ kind, lines }] : [];

/** A section with nothing in it has no heading either. */
export const section = (heading: string, ...parts: (Block | Block[])[]): Block[] =>
  parts.flat().length > 0 ? [{ kind: "heading", text: heading }, ...parts.flat()] : [];

export function articleText(blocks: readonly Block[]): string {
  const printed = blocks.map((block) => {
    switch (block.kind) {
      case "title":
      case "heading":
        return painted(block.kind === "title" ? ["bold", "underline"] : "bold", printable(block.text));
      case "text":
      case "command":
        return safeLines(block.text).replace(/^/gm, "  ");
      case "code":
        return block.lines.map((line) => `  ${printable(line)}`.trimEnd()).join("\n");
      default:
        return block.lines.map((line) => `  - ${printable(line)}`).join("\n");
    }
  });
  return printed.map((each, at) => each + (blocks[at]?.kind === "heading" ? "\n" : "\n\n")).join("");
}

/** `depth` is the level of the title's heading. */
export function articleMarkdown(blocks: readonly Block[], depth = 1): string {
  const printed = blocks.map((block) => {
    switch (block.kind) {
      case "title":
      case "heading":
        return `${"#".repeat(block.kind === "title" ? depth : depth + 1)} ${inline(block.text)}`;
      case "text":
        return inline(block.text);
      case "command":
        return fenced([printable(block.text)], "sh");
      case "code":
        return fenced(block.lines.map(printable));
      default:
        return bullets(block.lines.map(inline));
    }
  });
  return paragraphs(...printed);
}
