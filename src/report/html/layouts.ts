import { printable } from "../../assert/expect/notation.js";
import type { LayoutRow } from "../../protocol/layout.js";
import { Markup } from "../markup.js";

/** Gives each distinct text a number, counting from 0. */
function numberIn(numbers: Map<string, number>, text: string): number {
  if (!numbers.has(text)) numbers.set(text, numbers.size);
  return Number(numbers.get(text));
}

/** The byte tables of a page, which its script draws on demand. Most fields recur, so each is stored once. */
export class Layouts {
  private readonly fields = new Map<string, number>();
  private readonly messages = new Map<string, number>();

  /** Returns the number by which the script finds it. Offsets follow from the lengths. */
  add(rows: readonly LayoutRow[]): number {
    const fields = rows.map(({ hex, name, value }) => numberIn(this.fields, `${hex} ${name} ${value}`));
    return numberIn(this.messages, fields.join(" "));
  }

  /** Without a `<`, nothing in the data can end its element. */
  element(): Markup {
    const data = { fields: [...this.fields.keys()].map(printable), messages: [...this.messages.keys()] };
    return new Markup(`<script type="application/json">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`);
  }
}
