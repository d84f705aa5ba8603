import { ClassId } from "../../protocol/numbers.js";
import type { Count, Counted, Ledger, StoredRow } from "../../record/ledger.js";
import { messageWith } from "../../record/message.js";
import type { StepResult } from "../../record/results.js";
import { signed } from "../expect/notation.js";
import { difference, totalsOf } from "./explain.js";
import { closingStep, type Discrepancy, gainOrLoss, nameIn, unitsIn } from "./ledger.js";

// What the players were told, and what the database has, each held against what the server holds.

const GROUND = "ground";

const byName = (ledger: Ledger, objects: readonly Counted[]) =>
  totalsOf(objects.map((each) => [nameIn(ledger, each), each.units]));

function mistold(item: string, holder: string, told: number, held: number): Discrepancy[] {
  const breach = { item, before: held, after: told, where: `${holder}, as the player was told` };
  return told === held ? [] : [{ line: messageWith("Mistold", { item, holder, by: signed(told - held) }), breach }];
}

const coinsIn = (count?: Count) => unitsIn(count?.objects.filter(({ classId }) => classId === ClassId.coins) ?? []);

function mistoldIn(ledger: Ledger, told: Count, held: Count): Discrepancy[] {
  const { holder } = told;
  const sizeOf = ({ guid }: Counted) => held.objects.find((each) => each.guid === guid)?.units;
  // Who sees what on the ground depends on ACE's timers, so only the sizes of what is seen there count.
  const shown = told.objects
    .filter((each) => holder !== GROUND || sizeOf(each) !== undefined)
    .map((each) =>
      each.orUnits !== undefined && each.orUnits === sizeOf(each) ? { ...each, units: each.orUnits } : each,
    );
  const there = held.objects.filter(({ guid }) => holder !== GROUND || shown.some((each) => each.guid === guid));
  const [toldOf, heldOf] = [byName(ledger, shown), byName(ledger, there)];
  const things = [...difference(toldOf, heldOf).keys()]
    .sort()
    .flatMap((item) => mistold(item, holder, toldOf.get(item) ?? 0, heldOf.get(item) ?? 0));
  if (told.purse === undefined) return things;
  const before = ledger.before.find((each) => each.holder === holder);
  const inCoins = (before?.purse ?? 0) + coinsIn(held) - coinsIn(before);
  const purse = mistold("purse", holder, told.purse, told.purse === inCoins ? (held.purse ?? inCoins) : inCoins);
  return [...things, ...purse, ...mistold("burden", holder, told.burden ?? 0, held.burden ?? 0)];
}

export function toldStep(ledger: Ledger, told: readonly Count[]): StepResult {
  const found = told.flatMap((picture) => {
    const held = ledger.held.find(({ holder, unread }) => holder === picture.holder && !unread);
    return held ? mistoldIn(ledger, picture, held) : [];
  });
  // Each player has a picture of the ground.
  return closingStep("told", [...new Map(found.map((each) => [JSON.stringify(each.line), each])).values()]);
}

export const orphaned = (item: string, units: number): Discrepancy => ({
  line: messageWith("Orphaned", { item }),
  breach: { item, before: 0, after: units, where: "nobody, in the database" },
});

/** The rows of what the ledger has found lost tell nothing more, and nor does what an admin's command has left. */
function withoutTheGone(ledger: Ledger, rows: readonly StoredRow[], counted: StepResult): StoredRow[] {
  const lines = counted.lists.flatMap(({ received }) => received).filter(({ name }) => name === "Lost");
  const lost = new Map(lines.map(({ fields }) => [fields.item, Number(fields.by)]));
  return rows.filter((row) => {
    if (holderOf(ledger, row)) return true;
    if (ledger.items.some(({ guid, isDeleted }) => isDeleted && guid === row.guid)) return false;
    const unaccounted = lost.get(nameIn(ledger, row)) ?? 0;
    lost.set(nameIn(ledger, row), unaccounted - row.units);
    return unaccounted <= 0;
  });
}

const holderOf = ({ held }: Ledger, row: StoredRow) =>
  held.find(({ objects }) => objects.some(({ guid }) => guid === row.guid));

/**
 * A player's rows must be what it holds. ACE saves the ground, a chest and a corpse in its own time, so there a row may
 * be behind, but none may outlive its object. `counted` is the ledger's own step.
 */
export function storedStep(ledger: Ledger, all: readonly StoredRow[], counted: StepResult): StepResult {
  const rows = withoutTheGone(ledger, all, counted);
  const holderWith = (guid: number) => ledger.held.find((each) => each.guid === guid);
  const topOf = ({ holder }: StoredRow) =>
    holderWith(holder) ?? holderWith(rows.find(({ guid }) => guid === holder)?.holder ?? 0);
  const stored = (item: string, holder: string, before: number, after: number): Discrepancy => ({
    line: gainOrLoss(after - before, { item, holder }),
    breach: { item, before, after, where: `${holder}, in the database` },
  });
  const players = ledger.held.filter(({ saving }) => saving === "with the player");
  const ofPlayers = players.flatMap((player) => {
    const kept = rows.filter((row) => topOf(row) === player);
    const [inRows, held] = [byName(ledger, kept), byName(ledger, player.objects)];
    const wrong = [...difference(inRows, held).keys()].sort();
    return wrong.map((item) => stored(item, player.holder, held.get(item) ?? 0, inRows.get(item) ?? 0));
  });
  const others = rows.flatMap((row) => {
    const [top, holder] = [topOf(row), holderOf(ledger, row)];
    if (top?.saving === "with the player" || holderWith(row.guid) || (holder && holder.saving !== "never")) return [];
    const item = nameIn(ledger, row);
    return top || row.isPlaced ? stored(item, top?.holder ?? GROUND, 0, row.units) : orphaned(item, row.units);
  });
  return closingStep("database", [...ofPlayers, ...others]);
}
