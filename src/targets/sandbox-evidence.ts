import type { Evidence } from "../record/record.js";
import type { StoredObject } from "../sandbox/audit.js";
import { errorsIn } from "../sandbox/log.js";
import type { RunEvidence, Traces } from "./target.js";

/** Gives each error of the log and each stored object to the scenario that it names. */
export function tieEvidence(log: string, stored: readonly StoredObject[], traces: readonly Traces[]): RunEvidence {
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
  for (const object of stored) {
    if (object.holder !== 0) byPlayer.get(object.holder)?.stored.push(object);
    // The ledger has already dealt with an item that a bot saw and that nobody holds.
    else if (!byObject.has(object.guid)) untied.stored.push(object);
  }
  return { tied, untied, notes: [...new Set(beforeOpening.map(({ text }) => text.split("\n", 1)[0] ?? ""))] };
}
