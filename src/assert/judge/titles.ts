import type { Message } from "../../record/message.js";
import { plainTitle } from "../../record/results.js";
import { alteredPropertiesIn, changesTheOutcome, isRefusal, rowsAt } from "./effects.js";
import type { Finding, Place } from "./findings.js";

// A finding in one line, for someone who has not read its scenario.

const unquoted = (value: unknown) => String(value).replace(/^"|"$/g, "");

function amountOf({ item, by = "1" }: Message["fields"]): string {
  const units = Math.abs(Number(by));
  if (units !== 1) return `${units.toLocaleString("en")} ${String(item).replace(/s?$/, "s")} are`;
  return String(item).endsWith("s") ? `1 of the ${item} is` : `${item} is`;
}

/** Worst first. */
const PHRASES: Record<string, (fields: Message["fields"]) => string> = {
  Doubled: (fields) => `${amountOf(fields)} doubled${fields.holder ? " in the database" : ""}`,
  Lost: (fields) => `${amountOf(fields)} lost${fields.holder ? " in the database" : ""}`,
  Orphaned: ({ item }) => `${item} is stored with no holder`,
  Bypassed: ({ item, rule }) => `the rule "${rule}" does not hold for ${item}`,
  Altered: ({ item }) => `the count of ${item} is not as it should be`,
  Lacks: ({ item }) => `${item} is not with its owner`,
  Stuck: ({ who }) => `${who} is left stuck`,
  Mistold: ({ item, holder }) => `${holder} is not told the truth about ${item}`,
  Logged: ({ exception, error, in: place }) => `${place} logs ${exception ?? `"${unquoted(error)}"`}`,
};

/** The count comes at the end, so it names a move only if that one went wrong or there is no other. */
function occasionsOf({ step, result }: Place): string[] {
  const earlier = result.steps.slice(0, result.steps.indexOf(step) + 1);
  const moves = earlier.filter(({ kind, sent }) => kind === "step" && sent.length > 0);
  const move =
    earlier.find((each) => rowsAt(each).some(changesTheOutcome)) ?? (moves.length === 1 ? moves[0] : undefined);
  const names = result.case?.moves.filter((id) => id !== "kill") ?? (move ? [plainTitle(move.title)] : []);
  const isKilled = earlier.some((each) => each.kills && each !== move);
  return [...names.map((name) => `"${name}"`), ...(isKilled ? ["a crash"] : [])];
}

const phrasesOf = (lines: readonly Message[]) =>
  Object.entries(PHRASES).flatMap(([name, phraseOf]) =>
    lines.filter((line) => line.name === name).map(({ fields }) => phraseOf(fields)),
  );

const REWORDING = /^\w+: text=(".*") → text=(".*")$/;
export const isARewording = (edit: string) => REWORDING.test(edit);

export function titleOf(finding: Finding): string {
  const { effect, edits, example } = finding;
  const { step } = example;
  const lines = rowsAt(step).flatMap(({ received }) => received ?? []);
  const phrases = phrasesOf(lines);
  if (phrases.length > 0) {
    const causes = effect === "logs" ? [] : occasionsOf(example);
    const more = phrases.length > 2 ? `, and ${phrases.length - 2} more` : "";
    const after = causes.length > 0 ? `${more && ","} after ${causes.join(" and ")}` : "";
    return `${phrases.slice(0, 2).join(" and ")}${more}${after}`;
  }
  const [at, [first = ""]] = [`"${plainTitle(step.title)}"`, edits];
  const refusal = lines.find(isRefusal)?.fields;
  if (effect === "bypasses")
    return step.kind === "question" ? `It is not so that ${at}` : `${at} goes through, and should not`;
  if (effect === "sticks" && refusal) return `${at} is refused: ${refusal.code ?? refusal.reason}`;
  if (effect === "alters")
    return `An item has another ${[...new Set(rowsAt(step).flatMap(alteredPropertiesIn))].slice(0, 3).join(", ")} after ${at}`;
  const [gone] = phrasesOf(rowsAt(step).flatMap(({ expected }) => expected ?? []));
  if (gone) return `It is no longer so that ${gone}`;
  if (finding.changesTheOutcome) return `${at} ends otherwise: ${first}`;
  return first.replace(REWORDING, "$1 now reads $2") + (edits.length > 1 ? `, and ${edits.length - 1} more` : "");
}
