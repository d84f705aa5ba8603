import { type Message, messageWith } from "../../record/message.js";
import type { Evidence, Holding } from "../../record/record.js";
import type { Breach, StepResult } from "../../record/results.js";
import { quoted, signed } from "../expect/notation.js";
import { classesIn, nameOfClass, unitsOf } from "./ledger.js";

// The sandbox's log and database as two more steps, which expect to find nothing.

export const EvidenceTitle = {
  log: "the server logs no error",
  database: "the database holds what the players were told",
} as const;

/** What a scenario's evidence is held against. */
export interface Testimony {
  /** The players whose belongings were saved at the end, and what the ledger lists for them. */
  saved: { role: string; guid: number }[];
  holdings: Holding[];
  /** The classes that the ledger has already found wrong, so that one cause shows once. */
  amiss: number[];
  /** Exceptions that the scenario causes on purpose, by sending a broken request. */
  provoked: string[];
}

function finding(title: string, who: string, received: Message[], more: Partial<StepResult>): StepResult {
  const lists = received.length > 0 ? [{ who, queue: "asked" as const, expected: [], received }] : [];
  return { title, kind: "evidence", sent: [], lists, outcome: "unjudged", known: [], ...(received.length > 0 && more) };
}

export function logStep({ logged }: Evidence, provoked: readonly string[] = []): StepResult {
  const unprovoked = logged.filter(({ exception = "" }) => !provoked.includes(exception));
  // How often an error is logged depends on timing, so each kind counts once.
  const kinds = [...new Map(unprovoked.map((each) => [`${each.exception} ${each.error} ${each.place}`, each]))];
  const entries = kinds.sort(([a], [b]) => a.localeCompare(b)).map(([, each]) => each);
  const received = entries.map(({ exception, error, place }) =>
    messageWith("Logged", { exception, error: error && quoted(error), in: place }),
  );
  return finding(EvidenceTitle.log, "log", received, { excerpts: entries.map(({ text }) => text) });
}

function databaseStep({ stored }: Evidence, { saved, holdings, amiss }: Testimony): StepResult {
  const breaches: Breach[] = [];
  const received: Message[] = [];
  for (const { role, guid } of saved) {
    const [told, kept] = [
      holdings.filter(({ holder }) => holder === role),
      stored.filter(({ holder }) => holder === guid),
    ];
    for (const classId of classesIn(told, kept)) {
      const [item, before, after] = [nameOfClass(classId), unitsOf(told, classId), unitsOf(kept, classId)];
      if (before === after || amiss.includes(classId)) continue;
      breaches.push({ item, before, after, where: `${role}, in the database` });
      received.push(messageWith("Stored", { item, holder: role, change: signed(after - before) }));
    }
  }
  return finding(EvidenceTitle.database, "database", received, { breaches });
}

export const evidenceSteps = (evidence: Evidence, testimony: Testimony): StepResult[] => [
  logStep(evidence, testimony.provoked),
  databaseStep(evidence, testimony),
];

/** Of what belongs to no scenario, every error and every stored object is a finding. */
export const runFindings = (evidence: Evidence): StepResult[] =>
  evidenceSteps(evidence, { saved: [{ role: "nobody", guid: 0 }], holdings: [], amiss: [], provoked: [] });
