import type { Conversion, Lot } from "../../record/ledger.js";

// Looks for the moves that explain a closing count: each happened in whole with one of its outcomes, or not at all.
// No order needs trying, since a count is never negative, and so cannot match moves that spend one thing twice.

/** Units by account. An account that is not listed has none. */
export type Totals = ReadonlyMap<string, number>;

/** Far more than two moves can lead to. Random play stays below it too. */
const MOST_TOTALS = 200_000;
/** ACE adds this to a payout before it rounds down. */
const PAYOUT_MARGIN = 0.1;

export function totalsOf(amounts: Iterable<readonly [account: string, units: number]>): Totals {
  const totals = new Map<string, number>();
  for (const [account, units] of amounts) totals.set(account, (totals.get(account) ?? 0) + units);
  return new Map([...totals].filter(([, units]) => units !== 0));
}

export const difference = (found: Totals, due: Totals) =>
  totalsOf([...found, ...[...due].map(([account, units]) => [account, -units] as const)]);

function scaled({ units, roundsUp }: Lot, times: number): number {
  // One division gives a whole number exactly, where a product can come out just above it.
  if (roundsUp) return Math.ceil(times / (1 / units));
  return units > 0 ? Math.max(1, Math.floor(units * times + PAYOUT_MARGIN)) : units * times;
}

/** Every way in which the conversions can leave the totals, or nothing if there are too many. */
export function reachable(start: Totals, conversions: readonly Conversion[], accountOf: (lot: Lot) => string) {
  const keyOf = (totals: Totals) => [...totals].sort().join();
  const all = new Map([[keyOf(start), start]]);
  for (const { outcomes, upTo = 1, isCertain } of conversions) {
    const sofar = [...all.values()];
    if (isCertain && outcomes.length > 0) all.clear();
    for (const earlier of sofar) {
      for (const outcome of outcomes) {
        for (let times = 1; times <= upTo; times++) {
          const next = totalsOf([...earlier, ...outcome.map((lot) => [accountOf(lot), scaled(lot, times)] as const)]);
          all.set(keyOf(next), next);
        }
      }
      if (all.size > MOST_TOTALS) return undefined;
    }
  }
  return [...all.values()];
}

const weightOf = (residue: Totals) => [...residue.values()].reduce((sum, units) => sum + Math.abs(units), 0);

/** The last of those that leave the fewest accounts wrong, and then the fewest units. */
export const smallest = (residues: readonly Totals[]) =>
  residues.reduce((best, each) => ((each.size - best.size || weightOf(each) - weightOf(best)) <= 0 ? each : best));
