import { isDeepStrictEqual } from "node:util";
import { ClassId, nameOf } from "../../protocol/numbers.js";
import { type Message, messageWith } from "../../record/message.js";
import type { Holding, Ledger, PlayedStep } from "../../record/record.js";
import type { Breach, List } from "../../record/results.js";
import { quoted, signed } from "../expect/notation.js";
import { matches } from "./compare.js";

// For each class, the units at the start and those that the scenario added are the units at the end.

export const unitsOf = (holdings: readonly { classId: number; units: number }[], classId: number) =>
  holdings.reduce((total, each) => total + (each.classId === classId ? each.units : 0), 0);

export const nameOfClass = (classId: number) => nameOf(ClassId, classId) ?? `class-${classId}`;

export const classesIn = (...lists: readonly { classId: number }[][]) =>
  [...new Set(lists.flat().map(({ classId }) => classId))].sort((a, b) => a - b);

/** Says, for instance, "alice 1000, bob 400". */
function whereabouts(holdings: readonly Holding[], classId: number): string {
  const holders = [...new Set(holdings.filter((each) => each.classId === classId).map(({ holder }) => holder))];
  const unitsWith = (holder: string) =>
    unitsOf(
      holdings.filter((each) => each.holder === holder),
      classId,
    );
  return (
    holders
      .sort()
      .map((holder) => `${holder} ${unitsWith(holder)}`)
      .join(", ") || "nowhere"
  );
}

/** The classes of the scenario's own items for which the server's answers are already wrong. */
export function classesAmiss({ added }: Ledger, answers: PlayedStep["answers"]): number[] {
  const wrong = answers?.expected.filter((each) => !answers.received.some((got) => matches(each, got))) ?? [];
  const isAbout = ({ name, fields }: Message, role: string, classId: number) =>
    name === "Purses" ? classId === ClassId.coins : fields.item === role;
  return added
    .filter(({ role, classId }) => wrong.some((each) => isAbout(each, role, classId)))
    .map(({ classId }) => classId);
}

/** `answers` are the server's own, about the items that the scenario knows. What they show is not listed again. */
export function balance(ledger: Ledger, answers: PlayedStep["answers"]): { lists: List[]; breaches?: Breach[] } {
  const { before, after, added, untoldBurdens } = ledger;
  const shown = classesAmiss(ledger, answers);
  // What lay about from the start differs from run to run, so a pin must not depend on it.
  const touched = after.filter((each) => !before.some((earlier) => isDeepStrictEqual(earlier, each)));
  const breaches: Breach[] = [];
  const received: Message[] = [];
  for (const classId of classesIn(before, after, added)) {
    const [due, found] = [unitsOf([...before, ...added], classId), unitsOf(after, classId)];
    const guids = after.filter((each) => each.classId === classId).map(({ guid }) => guid);
    const heldTwice = guids.length - new Set(guids).size;
    if (due === found && heldTwice === 0) continue;
    const item = nameOfClass(classId);
    breaches.push({ item, before: due, after: found, where: whereabouts(after, classId) });
    if (shown.includes(classId)) continue;
    received.push(
      messageWith("Units", {
        item,
        change: signed(found - due),
        heldTwice: heldTwice || undefined,
        where: quoted(whereabouts(touched, classId)),
      }),
    );
  }
  for (const { who, burden } of untoldBurdens) {
    if (burden !== 0 && shown.length === 0) received.push(messageWith("UntoldBurden", { who, change: signed(burden) }));
  }
  const lists: List[] = received.length > 0 ? [{ who: "ledger", queue: "asked", expected: [], received }] : [];
  return { lists, breaches: breaches.length > 0 ? breaches : undefined };
}
