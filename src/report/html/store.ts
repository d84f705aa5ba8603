import { gzipSync } from "node:zlib";
import { printable } from "../../assert/expect/notation.js";
import type { LayoutRow } from "../../protocol/layout.js";
import { Markup } from "../markup.js";

/** Gives each distinct text a number, counting from 0. */
function numberIn(numbers: Map<string, number>, text: string): number {
  const number = numbers.get(text) ?? numbers.size;
  if (number === numbers.size) numbers.set(text, number);
  return number;
}

/** What the page's script draws on demand. It is most of the page, and gzip takes it to a tenth. */
export class Store {
  /** Most fields of the byte tables recur, so each is stored once. */
  private readonly fields = new Map<string, number>();
  private readonly messages = new Map<string, number>();
  private readonly bodies: Record<string, string> = {};

  /** Returns the number by which the script finds it. Offsets follow from the lengths. */
  addLayout(rows: readonly LayoutRow[]): number {
    const fields = rows.map(({ hex, name, value }) => numberIn(this.fields, `${hex} ${name} ${value}`));
    return numberIn(this.messages, fields.join(" "));
  }

  /** What the scenario of that label unfolds to. */
  addBody(label: string, { source }: Markup): void {
    this.bodies[label] = source;
  }

  element(): Markup {
    const data = {
      fields: [...this.fields.keys()].map(printable),
      messages: [...this.messages.keys()],
      bodies: this.bodies,
    };
    return new Markup(
      `<script type="application/gzip">${gzipSync(JSON.stringify(data), { level: 4 }).toString("base64")}</script>`,
    );
  }
}
