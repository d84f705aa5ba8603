import type { Message } from "../../record/message.js";
import { plainTitle } from "../../record/results.js";
import { isRefusal, rowsAt } from "./effects.js";
import type { Finding } from "./findings.js";

// A finding in one line, for someone who has not read its scenario.

const unquoted = (value: unknown) => String(value).replace(/^"|"$/g, "");

function amountOf({ item, by = "1" }: Message["fields"]): string {
  const units = Math.abs(Number(by));
  return units === 1 ? `${item} is` : `${units.toLocaleString("en")} ${item} are`;
}

/** Worst first. */
const PHRASES: Record<string, (fields: Message["fields"]) => string> = {
  Doubled: (fields) => `${amountOf(fields)} doubled${fields.holder ? " in the database" : ""}`,
  Lost: (fields) => `${amountOf(fields)} lost${fields.holder ? " in the database" : ""}`,
  Orphaned: ({ item }) => `${item} is stored with no holder`,
  Bypassed: ({ item, rule }) => `${item} gets past the rule "${rule}"`,
  Altered: ({ item }) => `${item} is not left as it should be`,
  Lacks: ({ item }) => `${item} is not with its owner`,
  Stuck: ({ who }) => `${who} is left stuck`,
  Mistold: ({ item, holder }) => `${holder} is not told the truth about ${item}`,
  Logged: ({ exception, error, in: place }) => `${place} logs ${exception ?? `"${unquoted(error)}"`}`,
};

export function titleOf({ effect, trigger, edits, example: { step, result } }: Finding): string {
  const lines = rowsAt(step).flatMap(({ received }) => received ?? []);
  const phrases = Object.entries(PHRASES).flatMap(([name, phraseOf]) =>
    lines.filter((line) => line.name === name).map(({ fields }) => phraseOf(fields)),
  );
  const move = result.steps
    .slice(0, result.steps.indexOf(step) + 1)
    .findLast((each) => each.kind === "step" && each.sent.length > 0 && !each.kills);
  if (phrases.length > 0) {
    const more = phrases.length > 2 ? `, and ${phrases.length - 2} more` : "";
    const occasion = move && effect !== "logs" ? ` after "${plainTitle(move.title)}"` : "";
    return `${phrases.slice(0, 2).join(" and ")}${more}${occasion}${trigger === "crash" ? " and a crash" : ""}`;
  }
  const at = `"${plainTitle(step.title)}"`;
  const refusal = lines.find(isRefusal)?.fields;
  if (effect === "bypasses")
    return step.kind === "question" ? `It is not so that ${at}` : `${at} goes through, and should not`;
  if (effect === "sticks" && refusal) return `${at} is still refused: ${refusal.code ?? refusal.reason}`;
  if (effect === "alters") return `An item has other properties after ${at}`;
  return edits.length > 1 ? `${edits[0]}, and ${edits.length - 1} more` : (edits[0] ?? at);
}
