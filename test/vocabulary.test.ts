import { expect, test } from "vitest";
import { Allowances } from "../src/assert/judge/allowances.js";
import { matches } from "../src/assert/judge/compare.js";
import { Describer } from "../src/assert/judge/describe.js";
import { Roles } from "../src/assert/judge/roles.js";
import { Occasion, ruleFor } from "../src/assert/judge/set-up.js";
import { wordFor } from "../src/bot/commands.js";
import { decodeServerMessage } from "../src/protocol/server-messages.js";
import { Gesture, RawEvent, RawMessage, Stoop, TakeStance } from "../src/script/vocabulary.js";

const [alice, bob] = [{ role: "alice" }, { role: "bob" }];

test("a text with spaces reaches a command as one word", () => {
  expect(["To Bob, with love", "Bob", "", 7, null].map(wordFor)).toEqual([
    '"To Bob, with love"',
    "Bob",
    '""',
    "7",
    "null",
  ]);
});

test.each(['say "hi"', "two  spaces", " lead", "trail ", "null"])("%j is refused, not set as another text", (text) => {
  expect(() => wordFor(text)).toThrow("cannot set the text");
});

test("a message with no name is expected by its opcode and size", () => {
  const heard = (...words) => {
    const bytes = Buffer.from(Uint32Array.from(words).buffer);
    return new Describer(new Roles([])).describe({ bytes, message: decodeServerMessage(bytes), queue: 9 }, 1);
  };
  const event = heard(0xf7b0, 1, 1, 0x0401, 5, 6);
  const fits = (expected) => matches(expected, event);
  expect([RawEvent(0x0401, 8), RawEvent(0x0401, 4), RawEvent(0x0402, 8), RawMessage(0x0401, 8)].map(fits)).toEqual([
    true,
    false,
    false,
    false,
  ]);
  expect(matches(RawMessage(0xf801, 4), heard(0xf801, 5))).toBe(true);
});

test("a stoop is a reach to any height, and no other motion", () => {
  const motions = [
    Gesture(alice, "PickUp"),
    Gesture(alice, "PickUpHigh"),
    Gesture(bob, "PickUp"),
    TakeStance(alice, "Peace"),
  ];
  expect(motions.map((motion) => matches(Stoop(alice), motion))).toEqual([true, true, false, false]);
});

test("a refusal may be in any words, and moves nothing", () => {
  const allowances = new Allowances();
  allowances.grant(ruleFor(Occasion.refusal), true);
  const isAllowed = (name) => allowances.take({ name, body: {} }) !== undefined;
  expect(["Transient", "Transient", "SaveFailed", "ContainId", "AddToTrade"].map(isAllowed)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});

test("in set-up, the messages of a move leave a command's one reply to that command", () => {
  const allowances = new Allowances();
  for (const cause of ["@setproperty", "Wield"]) allowances.grant(ruleFor(cause), true);
  const taken = ["PublicGuid", "PublicText", "PublicText"].map((name) => allowances.take({ name, body: {} }));
  expect(taken).toEqual([ruleFor("Wield").what, ruleFor("@setproperty").what, undefined]);
});
