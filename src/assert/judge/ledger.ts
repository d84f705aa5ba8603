import { kindOfClass } from "../../protocol/numbers.js";
import type { Count, Counted, Ledger, Lot } from "../../record/ledger.js";
import { type Fields, type Message, messageWith } from "../../record/message.js";
import { type Breach, Closing, type StepResult } from "../../record/results.js";
import { signed } from "../expect/notation.js";
import { difference, reachable, smallest, type Totals, totalsOf } from "./explain.js";

// What the server holds at the end must be what it held at the start, with what the scenario made and converted.
// A thing that does not stack is followed by its guid, and stacks by their class.

/** One line of a closing step, with its row for a table. */
export interface Discrepancy {
  line: Message;
  breach?: Breach;
}

export function closingStep(who: keyof typeof Closing, found: readonly Discrepancy[], unread?: string): StepResult {
  const received = found.map(({ line }) => line);
  const breaches = found.flatMap(({ breach }) => breach ?? []);
  return {
    title: Closing[who],
    kind: who === "ledger" || who === "told" ? "ledger" : "evidence",
    sent: [],
    lists: received.length > 0 ? [{ who, queue: "asked", expected: [], received }] : [],
    breaches: breaches.length > 0 ? breaches : undefined,
    unread,
    outcome: "unjudged",
    known: [],
  };
}

export const nameOfClass = (classId: number) => kindOfClass(classId) ?? `class-${classId}`;

/** The role of a thing that does not stack, and otherwise its kind. */
export function nameIn({ items }: Pick<Ledger, "items">, { guid, classId }: Pick<Lot, "guid" | "classId">): string {
  const own = items.find((item) => item.guid !== 0 && item.guid === guid && !item.isStack);
  return own?.role ?? items.find((item) => item.classId === classId)?.kind ?? nameOfClass(classId);
}

export const gainOrLoss = (change: number, subject: Fields, found?: number) =>
  messageWith(change < 0 ? "Lost" : "Doubled", { ...subject, by: Math.abs(change), found });

type Held = Counted & { holder: string; inShop?: boolean };
type LedgerItem = Ledger["items"][number];

const flattened = (counts: readonly Count[]): Held[] =>
  counts.flatMap(({ holder, isShop, objects }) => objects.map((each) => ({ ...each, holder, inShop: isShop })));
export const unitsIn = (lots: readonly { units: number }[]) => lots.reduce((sum, { units }) => sum + units, 0);

/** Says, for instance, "alice 1000, bob 400". */
const whereabouts = (objects: readonly Held[]) =>
  [...totalsOf(objects.map(({ holder, units }) => [holder, units]))].map((each) => each.join(" ")).join(", ") ||
  "nowhere";

const [ONE_THING, IN_A_SHOP] = ["#", "@"];
const withoutTheShop = (totals: Totals) =>
  totalsOf([...totals].map(([account, units]) => [account.replace(IN_A_SHOP, ""), units]));

/** One way to keep the books: which things have an account of their own, and whether a shop's are kept apart. */
function accountsOf(ledger: Ledger, isFollowed: (item: LedgerItem) => boolean, splitsShops: boolean) {
  const followed = ledger.items.filter((item) => !item.isStack && isFollowed(item));
  const ofItem = (item: LedgerItem) => (followed.includes(item) ? ONE_THING + item.role : item.kind);
  const of = ({ guid, classId, inShop }: Lot) => {
    const item = followed.find((each) => each.guid !== 0 && each.guid === guid);
    return (inShop && splitsShops ? IN_A_SHOP : "") + (item ? ofItem(item) : nameIn(ledger, { classId }));
  };
  const totalOf = (counts: readonly Count[]) => totalsOf(flattened(counts).map((each) => [of(each), each.units]));
  return {
    of,
    before: totalOf(ledger.before),
    held: totalOf(ledger.held),
    due: (figure: "made" | "stated") =>
      totalsOf([...totalOf(ledger.before), ...ledger.items.map((item) => [ofItem(item), item[figure]] as const)]),
  };
}
type Accounts = ReturnType<typeof accountsOf>;

/** What is left unexplained by the scenario's own statement, or by the conversions that fit best. */
function residueOf(ledger: Ledger, wentAsWritten: boolean): { accounts: Accounts; residue: Totals } | undefined {
  const { conversions } = ledger;
  const asStated = accountsOf(ledger, () => true, false);
  const stated = { accounts: asStated, residue: difference(asStated.held, asStated.due("stated")) };
  if (wentAsWritten && conversions.every(({ playedAs }) => playedAs === "step")) return stated;
  const accounts = accountsOf(ledger, ({ made }) => made > 0, true);
  const forfeits = conversions.flatMap((each) => each.forfeits ?? []);
  const residues = reachable(accounts.due("made"), conversions, accounts.of)?.map((due) => {
    const residue = new Map(difference(accounts.held, due));
    for (const { classId } of forfeits) {
      const account = accounts.of({ classId, units: 0 });
      const kept = forfeits.reduce((left, each) => left * (each.classId === classId ? 1 - each.share : 1), 1);
      const change = residue.get(account) ?? 0;
      if (change < 0 && -change <= (due.get(account) ?? 0) * (1 - kept)) residue.delete(account);
    }
    return residue;
  });
  if (!residues) return undefined;
  // A scenario says nothing of how a race comes out.
  const isRaced = conversions.some(({ playedAs }) => playedAs === "race");
  const residue = smallest(residues);
  return isRaced || residue.size < stated.residue.size ? { accounts, residue } : stated;
}

function miscounts(ledger: Ledger, accounts: Accounts, residue: Totals): Discrepancy[] {
  const held = flattened(ledger.held);
  const accountOf = (each: Held) => accounts.of({ ...each, inShop: false });
  const copies = held.filter(({ guid }, index) => guid !== 0 && held.findIndex((each) => each.guid === guid) < index);
  const [extras, changes] = [totalsOf(copies.map((each) => [accountOf(each), each.units])), withoutTheShop(residue)];
  const wrong = [...residue.keys()].map((account) => account.replace(IN_A_SHOP, ""));
  return [...new Set([...wrong, ...extras.keys()])].sort().flatMap((account) => {
    const objects = held.filter((each) => accountOf(each) === account);
    const item = account.replace(ONE_THING, "");
    const found = unitsIn(objects) - (withoutTheShop(accounts.before).get(account) ?? 0);
    const [change = 0, twice = 0] = [changes.get(account), extras.get(account)];
    const breach = { item, before: found - change, after: found, where: whereabouts(objects) };
    // An object in two places is a doubling even where a loss makes up for it.
    const parts = twice > change && twice > 0 ? [twice, change - twice] : [change];
    if (parts[0] !== 0) return parts.map((part) => ({ line: gainOrLoss(part, { item }, found), breach }));
    const inShop = residue.get(IN_A_SHOP + account) ?? 0;
    return { line: messageWith("Altered", { item, holder: "shop", by: signed(inShop) }), breach };
  });
}

/** The units add up, but an item is not as the scenario says. */
function alterations(ledger: Ledger, wrongKinds: readonly string[]): Discrepancy[] {
  const held = flattened(ledger.held);
  return ledger.items.flatMap(({ role: item, kind, guid, stated, isPooled, isStack }) => {
    const objects = held.filter((each) => guid !== 0 && each.guid === guid);
    const found = unitsIn(objects);
    if (isPooled || found === stated || wrongKinds.includes(isStack ? kind : item)) return [];
    const breach = { item, before: stated, after: found, where: whereabouts(objects) };
    return { line: messageWith("Altered", { item, by: signed(found - stated), found }), breach };
  });
}

function bypasses(ledger: Ledger): Discrepancy[] {
  return ledger.bounds.flatMap(({ rule, classId, holders, least = 0, most = Infinity }) => {
    const objects = flattened(ledger.held).filter((each) => each.classId === classId);
    const found = unitsIn(objects.filter(({ holder }) => holders.includes(holder)));
    if (found >= least && found <= most) return [];
    const item = nameIn(ledger, { classId });
    const breach = { item, before: found < least ? least : most, after: found, where: whereabouts(objects) };
    return { line: messageWith("Bypassed", { rule, item }), breach };
  });
}

export const unreadIn = (counts: readonly Count[]) =>
  counts.flatMap(({ holder, unread }) => (unread ? `${holder} could not be counted, since ${unread}` : []))[0];

/** `wentAsWritten`: every step brought the one list of messages that the scenario gave for it. */
export function ledgerStep(ledger: Ledger, wentAsWritten: boolean): StepResult {
  const stuck = ledger.stuck.map((who) => ({ line: messageWith("Stuck", { who }) }));
  const unread = unreadIn([...ledger.before, ...ledger.held]);
  const best = unread ? undefined : residueOf(ledger, wentAsWritten);
  if (!best) return closingStep("ledger", stuck, unread ?? "its conversions have too many outcomes to try");
  const wrong = miscounts(ledger, best.accounts, best.residue);
  const wrongKinds = wrong.map(({ line }) => String(line.fields.item));
  const altered = wentAsWritten ? alterations(ledger, wrongKinds) : [];
  return closingStep("ledger", [...wrong, ...altered, ...bypasses(ledger), ...stuck]);
}
