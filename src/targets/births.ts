import type { SeenObject } from "../bot/view.js";
import type { ClientMessage } from "../protocol/client-messages.js";
import { ClassId } from "../protocol/numbers.js";

/** A new object that one of the suite's requests may bring about. What is left out may be anything. */
export interface Birth {
  classId?: number;
  /** The size of a part, or the most that anything else can hold. */
  units?: number;
  /** The stack that gives up those units. */
  from?: number;
  /** Any number of objects may come of it. */
  isMany?: boolean;
}

/** The words of a command, or none. ACE takes its name in any case, after blanks, a second prefix or "sudo". */
export function wordsOf({ name, body }: ClientMessage): string[] {
  if (name !== "Talk" || !body.text.startsWith("@")) return [];
  const [command = "", ...rest] = body.text.replace(/^@ *[@/]?(sudo +)?/i, "").split(/ +/);
  return [command.toLowerCase(), ...rest];
}

/** What the request asks the server to make. `find` looks an object up in what the bots have seen. */
export function birthsOf(
  sent: ClientMessage,
  find: (guid: number) => Pick<SeenObject, "classId" | "isStack"> | undefined,
): Birth[] {
  function partOf(from: number, units: number): Birth[] {
    const stack = find(from);
    // Even all of a stack may be a part of it, by the time that the server gets to the request.
    return stack && stack.isStack !== false && units > 0 ? [{ classId: stack.classId, units, from }] : [];
  }
  const { name, body } = sent;
  switch (name) {
    case "Talk": {
      const [command, weenie, count = 1] = wordsOf(sent);
      return command === "ci" ? [{ classId: Number(weenie) || undefined, units: Number(count) }] : [];
    }
    case "SplitToContainer":
    case "SplitToWield":
      return partOf(body.stack, body.amount);
    case "Give":
      return partOf(body.item, body.amount);
    case "Sell":
      return [{ classId: ClassId.coins, isMany: true }];
    case "Buy":
      return body.items.flatMap(({ item, amount }) => {
        const ware = find(item);
        return ware && amount > 0 ? [{ classId: ware.classId, units: amount, isMany: true }] : [];
      });
    case "Salvage":
    case "UseWithTarget":
      return [{ isMany: true }];
    default:
      return [];
  }
}

export const fits = ({ classId, units = Infinity, from }: Birth, object: SeenObject) =>
  (classId ?? object.classId) === object.classId && (from ? object.units === units : object.units <= units);

/** The units that the request may move into or out of each stack. */
export function resizingsOf({ name, body }: ClientMessage): [stack: number, change: number][] {
  if (name === "Give") return [[body.item, -body.amount]];
  if (name === "SplitToContainer" || name === "SplitToWield" || name === "SplitToGround")
    return [[body.stack, -body.amount]];
  if (name !== "Merge") return [];
  return [
    [body.from, -body.amount],
    [body.to, body.amount],
  ];
}

/** The changes in a stack's run of sizes that nobody of ours asked for. ACE undoes a split that it goes on to refuse. */
export function unexplained(sizes: readonly number[], asked: readonly number[], hasRefusal: boolean): number[] {
  const open = [...asked];
  const changes = sizes.slice(1).map((size, index) => size - (sizes[index] ?? 0));
  return changes.filter((change) => {
    const index = open.indexOf(change);
    if (index >= 0) open.splice(index, 1, ...(hasRefusal && change < 0 ? [-change] : []));
    return change !== 0 && index < 0;
  });
}
