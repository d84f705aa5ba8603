import { type Message, messageWith } from "../../record/message.js";
import type { Question } from "../../record/question.js";
import { quoted } from "../expect/notation.js";

// What the answer to each kind of question should be, beside what it was.

const TRANSFER_TOO_SOON_MS = 450;
const ON_TIME = "0.5s";

const both = <T>(line: (value: T) => Message, expected: T, received: T) => ({
  expected: [line(expected)],
  received: [line(received)],
});

export function answersTo(question: Question, title: string): Record<"expected" | "received", Message[]> {
  switch (question.asks) {
    case "holder": {
      const { player, items } = question;
      const holders = new Map(question.holders);
      const isHeld = (guid: number) => [holders.get(guid), holders.get(holders.get(guid) ?? 0)].includes(player);
      return {
        expected: items.map(({ role }) => messageWith("Holds", { item: role })),
        received: items.map(({ role, guid }) => messageWith(isHeld(guid) ? "Holds" : "Lacks", { item: role })),
      };
    }
    case "slots":
      return {
        expected: question.items.map(({ role }, slot) => messageWith("Placed", { item: role, slot })),
        received: question.items.map(({ role, slot }) => messageWith("Placed", { item: role, slot })),
      };
    case "size": {
      // One who was told nothing is not misled.
      const { item, held = 0, told = held } = question;
      return both((excess) => messageWith("Shown", { item, excess }), 0, told - held);
    }
    case "busy":
      return both((isBusy) => messageWith(isBusy ? "Busy" : "Idle"), question.shouldBe, question.is);
    case "transfer time": {
      const { ms } = question;
      const took = ms === undefined ? "longer" : ms < TRANSFER_TOO_SOON_MS ? "less" : ON_TIME;
      return both((takes) => messageWith("Transfer", { takes }), ON_TIME, took);
    }
    case "offer time":
      return both((isSoon) => messageWith("Told", { when: isSoon ? "soon" : "later" }), true, question.hasHeard);
    case "effect":
      return { expected: [messageWith("Done", { text: quoted(title) })], received: [] };
  }
}
