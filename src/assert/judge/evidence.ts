import { messageWith } from "../../record/message.js";
import type { Evidence } from "../../record/record.js";
import type { StepResult } from "../../record/results.js";
import { quoted } from "../expect/notation.js";
import { closingStep, nameOfClass } from "./ledger.js";
import { orphaned } from "./witnesses.js";

// What the sandbox shows only when the whole run is over, as steps that expect to find nothing.

/** `provoked` are the exceptions that the scenario causes on purpose, by sending a broken request. */
export function logStep({ logged }: Evidence, provoked: readonly string[] = []): StepResult {
  const unprovoked = logged.filter(({ exception = "" }) => !provoked.includes(exception));
  // How often an error is logged depends on timing, so each kind counts once.
  const kinds = [...new Map(unprovoked.map((each) => [`${each.exception} ${each.error} ${each.place}`, each]))];
  const entries = kinds.sort(([a], [b]) => a.localeCompare(b)).map(([, each]) => each);
  const found = entries.map(({ exception, error, place }) => ({
    line: messageWith("Logged", { exception, error: error && quoted(error), in: place }),
  }));
  return { ...closingStep("log", found), excerpts: found.length > 0 ? entries.map(({ text }) => text) : undefined };
}

/** Of what belongs to no scenario, every error and every row with no holder is a finding. */
export const runFindings = (evidence: Evidence): StepResult[] => [
  logStep(evidence),
  closingStep(
    "database",
    evidence.stored.map(({ classId, units }) => orphaned(nameOfClass(classId), units)),
  ),
];
