import type { StoredRow } from "../record/ledger.js";
import type { Evidence } from "../record/record.js";
import { errorsIn } from "../sandbox/log.js";
import type { RunEvidence, Traces } from "./target.js";

/** Gives each error of the log to the scenario that it names. `stored` are the rows that have no holder. */
export function tieEvidence(log: string, stored: readonly StoredRow[], traces: readonly Traces[]): RunEvidence {
  const tied = traces.map((): Evidence => ({ logged: [], stored: [] }));
  const untied: Evidence = { logged: [], stored: [] };
  const indexBy = <K>(keysOf: (each: Traces) => K[]) =>
    new Map(traces.flatMap((each, index) => keysOf(each).map((key) => [key, tied[index] ?? untied] as const)));
  const byName = indexBy(({ names }) => names.map((name) => name.replace(/^\+/, "")));
  const byPlayer = indexBy(({ players }) => players);
  const byObject = indexBy(({ objects }) => objects);

  const { errors, beforeOpening } = errorsIn(log);
  for (const error of errors) {
    const names = [...error.text.matchAll(/\b[A-Z][a-z]+ Q[a-z]+\b/g)].map(([name]) => byName.get(name));
    const guids = [...error.text.matchAll(/\b(?:0x)?([0-9A-F]{8})\b/g)].map(([, digits = ""]) =>
      Number.parseInt(digits, 16),
    );
    const owners = [...names, ...guids.map((guid) => byPlayer.get(guid) ?? byObject.get(guid))];
    (owners.find(Boolean) ?? untied).logged.push(error);
  }
  // Each scenario has judged the rows of what its own bots saw.
  untied.stored = stored.filter(({ guid }) => !byObject.has(guid));
  return { tied, untied, notes: [...new Set(beforeOpening.map(({ text }) => text.split("\n", 1)[0] ?? ""))] };
}
