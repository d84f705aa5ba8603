import { type Message, messageWith } from "../message.js";
import { type Breach, Closing, type StepResult } from "../results.js";

// Formats 1 and 2 asked after each item (`Owned`) and the purses (`Purses`), and added up what the players were told
// (`Units`, `UntoldBurden`, `Stored`). This says the same in the lines of today's count.

export const OLD_LINES = ["Owned", "Purses", "Units", "UntoldBurden", "Stored"];
export const ANSWERS = "server";

const STACKS = ["apple", "arrows", "axes", "coins", "darts"];

export const kindOf = (role: string) => role.replace(/(?<=[a-z])\d+$/i, "");
export const isStack = ({ fields }: Message) => "stack" in fields || STACKS.includes(kindOf(String(fields.item)));
export const unitsIn = ({ name, fields }: Message) =>
  name === "Purses"
    ? Number(fields.change)
    : Number(fields.owners) && Number(fields.owners) * Number(fields.stack ?? 1);

const signed = (value: number) => (value < 0 ? String(value) : `+${value}`);

const gainOf = (change: number, subject: Message["fields"], found?: number) =>
  messageWith(change < 0 ? "Lost" : "Doubled", { ...subject, by: Math.abs(change), found });

/** The lines that need no other to be understood. `Units` lacks `found`, since it never said what was due. */
export function restated(line: Message, due?: number): Message {
  const { item = "", holder = "", who = "", heldTwice } = line.fields;
  const change = Number(line.fields.change) || Number(heldTwice);
  if (line.name === "UntoldBurden") return messageWith("Mistold", { item: "burden", holder: who, by: signed(-change) });
  if (line.name === "Units") return gainOf(change, { item }, due === undefined ? undefined : due + change);
  return holder === "nobody" ? messageWith("Orphaned", { item }) : gainOf(change, { item, holder });
}

/** What the scenario had added and not used up, where its record says so. */
export type Added = () => { kind: string; units: number }[] | undefined;

const total = (amounts: number[]) => amounts.reduce((a, b) => a + b, 0);

function dueIn(added: Added, kind: string): number | undefined {
  const lots = added()?.filter((each) => each.kind === kind);
  return lots && total(lots.map(({ units }) => units));
}

export function alteration(due: Message, got: Message): Message[] {
  const by = unitsIn(got) - unitsIn(due);
  if (by === 0 || due.name !== "Owned") return [];
  return [messageWith("Altered", { item: got.fields.item, by: signed(by), found: unitsIn(got) })];
}

/** What the answers show against those that were due. The sums and the record say more, where a run has them. */
export function answeredBreaches(
  expected: readonly Message[],
  received: readonly Message[],
  breaches: readonly Breach[] = [],
  added: Added = () => undefined,
): Message[] {
  const answers = expected.map((due, index) => {
    const kind = due.name === "Purses" ? "coins" : kindOf(String(due.fields.item));
    const got = received[index] ?? due;
    return { kind, due, got, change: unitsIn(got) - unitsIn(due), stacks: due.name === "Purses" || isStack(got) };
  });
  const wrong = answers.filter(({ change }) => change !== 0);
  const things = wrong
    .filter(({ stacks }) => !stacks)
    .map(({ got, change }) => gainOf(change, { item: String(got.fields.item) }, unitsIn(got)));
  const stacks = [...new Set(wrong.filter(({ stacks }) => stacks).map(({ kind }) => kind))].flatMap((kind) => {
    const own = answers.filter((each) => each.kind === kind);
    const purses = own.filter(({ due }) => due.name === "Purses");
    const telling = purses.length > 0 ? purses : own;
    const sum: Breach | undefined = breaches.find(({ item }) => item === kind);
    const change = sum ? sum.after - sum.before : total(telling.map((each) => each.change));
    const due = dueIn(added, kind) ?? total(telling.map((each) => unitsIn(each.due)));
    if (change !== 0) return [gainOf(change, { item: kind }, due + change)];
    return own.flatMap(({ due, got }) => alteration(due, got));
  });
  return [...things, ...stacks];
}

function ledgerLines({ lists, breaches }: StepResult, added: Added): Message[] {
  const { expected = [], received = [] } = lists.find(({ who }) => who === ANSWERS) ?? {};
  const sums = lists.flatMap((list) => list.received).filter(({ name }) => name === "Units");
  return [
    ...answeredBreaches(expected, received, breaches, added),
    ...sums.map((line) => restated(line, dueIn(added, String(line.fields.item)))),
  ];
}

/** It keeps its outcome, for whatever shows a stored run without judging it again. */
function withLines(step: StepResult, who: keyof typeof Closing, received: Message[]): StepResult {
  const title = Closing[who];
  if (received.length === 0) {
    const outcome = step.outcome === "known" || step.outcome === "new" ? "agrees" : step.outcome;
    return { ...step, title, lists: [], outcome, known: [] };
  }
  const verdict = step.outcome === "known" ? { pinned: received } : { isNew: step.outcome === "new" || undefined };
  return { ...step, title, lists: [{ who, queue: "asked", expected: [], received, ...verdict }] };
}

export function countedAnew(step: StepResult, added: Added): StepResult[] {
  const lines = step.lists.flatMap(({ received }) => received);
  if (!lines.some(({ name }) => OLD_LINES.includes(name))) return [step];
  const all = (name: string) => lines.filter((line) => line.name === name).map((line) => restated(line));
  if (step.kind !== "ledger") return [withLines(step, "database", all("Stored"))];
  const mistold = all("UntoldBurden");
  const told = mistold.length > 0 ? [withLines({ ...step, breaches: undefined }, "told", mistold)] : [];
  return [withLines(step, "ledger", ledgerLines(step, added)), ...told];
}
