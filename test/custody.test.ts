import { describe, expect, it } from "vitest";
import { Roles } from "../src/assert/judge/roles.js";
import { Bot } from "../src/bot/bot.js";
import { command, select } from "../src/bot/commands.js";
import { request } from "../src/protocol/client-messages.js";
import { ClassId, SoundId } from "../src/protocol/numbers.js";
import { Guest } from "../src/script/guest.js";
import { objectionTo } from "../src/script/objections.js";
import { Custody } from "../src/targets/custody.js";
import { fixtureName, lettersFor } from "../src/targets/seating.js";
import { Disturbed } from "../src/targets/target.js";

const [ALICE, BOB, STRANGER] = [0x50000001, 0x50000002, 0x50000009];
const [HEAP, OTHER, OWN, FIXTURE] = [0x80000001, 0x80000002, 0x80000003, 0x80000004];

const description = (object, classId, { holder, stack, name = "Thing" } = {}) => ({
  name: "CreateObject",
  body: {
    object,
    physics: { position: holder ? undefined : { cell: 1, x: 0, y: 0 } },
    weenie: { name, classId, container: holder, stack, traits: 0 },
  },
});
const arrows = (object, stack, holder) => description(object, ClassId.arrows, { holder, stack });
const message = (name, body) => ({ name, body });
const sized = (stack) => message("SetStackSize", { item: HEAP, stack });
const grown = (stack) => message("SetStackSize", { item: OTHER, stack });
const mergedAway = (stack) => [grown(stack), message("DeleteObject", { object: HEAP })];
const notBusy = message("SaveFailed", { item: 0 });
const stoop = message("Sound", { object: STRANGER, sound: SoundId.PickUp });

/** Two bots whose transcripts the test writes. Alice owns 50 darts. */
function attempt({ hasAStranger = true } = {}) {
  const bots = [ALICE, BOB].map((guid, seat) => {
    const bot = new Bot({ listen() {}, send() {}, now: () => 0 });
    Object.assign(bot.view, { guid, name: `+Tradebot ${lettersFor(seat)}`, hasArrived: true });
    if (hasAStranger) bot.view.apply(description(STRANGER, 1, { name: "Passer By" }));
    return bot;
  });
  const [alice] = bots;
  alice.view.apply(description(OWN, ClassId.darts, { holder: ALICE, stack: 50 }));
  const custody = new Custody(bots, () => false);
  function step(requests, ...messages) {
    alice.send(...requests);
    for (const each of messages) {
      alice.view.apply(each);
      alice.received.push({ message: each });
    }
    custody.review();
  }
  const made = () => step([command("ci", ClassId.arrows, 10)], arrows(HEAP, 10, ALICE));
  function dropped() {
    made();
    step([request("Drop", { item: HEAP })], message("MoveItem", { item: HEAP }));
  }
  const objection = (requests, outcomes = [], currency = ClassId.coins) =>
    objectionTo(
      custody,
      { parts: [{ actor: { bot: alice, role: "alice" }, requests }] },
      outcomes,
      async () => currency,
    );
  return { custody, step, made, dropped, objection };
}

const split = request("SplitToContainer", { stack: HEAP, container: ALICE, slot: 0, amount: 4 });
const merge = request("Merge", { from: HEAP, to: OTHER, amount: 1 });
const mergeAll = request("Merge", { from: HEAP, to: OTHER, amount: 10 });
const pickUp = request("PutInContainer", { item: HEAP, container: ALICE, slot: 0 });

describe("an object is the suite's", () => {
  it("if a command made it, or it was split off what a command made", () => {
    const { custody, step, made } = attempt();
    made();
    step([split], arrows(OTHER, 4, ALICE), message("SetStackSize", { item: HEAP, stack: 6 }));
    expect(custody.objects.map(({ guid, units }) => [guid, units])).toEqual([
      [HEAP, 6],
      [OTHER, 4],
    ]);
    expect(custody.disturbance).toBeUndefined();
  });

  it.each([
    ["it appears on the ground while a part is awaited", [split], arrows(OTHER, 4)],
    ["nobody asked for it", [], arrows(OTHER, 4, ALICE)],
    ["it has another size than the part", [split], arrows(OTHER, 3, ALICE)],
    ["it is of another class", [split], description(OTHER, ClassId.coins, { holder: ALICE, stack: 4 })],
    [
      "it was split off the character's own stack",
      [request("SplitToContainer", { stack: OWN, container: ALICE, slot: 0, amount: 4 })],
      description(OTHER, ClassId.darts, { holder: ALICE, stack: 4 }),
    ],
  ])("not if %s", (_, requests, arrival) => {
    const { custody, step, made } = attempt();
    made();
    step(requests, arrival);
    expect([custody.isOurs(OTHER), custody.isOurs(OWN)]).toEqual([false, false]);
  });

  it("as a payout, but not coins that come in a later move", () => {
    const { custody, step, made } = attempt();
    const coins = (object) => description(object, ClassId.coins, { holder: ALICE, stack: 9 });
    made();
    step([request("Sell", { shop: FIXTURE, items: [{ item: HEAP, amount: 10 }] })], coins(OTHER));
    custody.beginMove([]);
    step([], coins(OTHER + 9));
    expect([custody.isOurs(OTHER), custody.isOurs(OTHER + 9)]).toEqual([true, false]);
  });
});

describe("a stranger disturbs an attempt", () => {
  it("with a gift, even one just like the awaited part", () => {
    const { custody, step, made } = attempt();
    made();
    const gift = [arrows(OTHER, 4, ALICE), message("ContainId", { item: OTHER, container: ALICE })];
    step([split], ...gift, message("Chat", { text: "Passer By gives you 4 Arrows." }));
    expect(custody.disturbance).toMatch(/gave/);
    expect(custody.isOurs(OTHER)).toBe(false);
  });

  it.each([
    ["taking what was dropped", [], [message("PickupEvent", { object: HEAP })]],
    ["getting to it first", [pickUp], [stoop, message("PickupEvent", { object: HEAP })]],
    ["taking it and putting it down again", [], [message("DeleteObject", { object: HEAP }), arrows(HEAP, 10)]],
    ["adding to it", [], [message("SetStackSize", { item: HEAP, stack: 15 })]],
    ["taking it after a part was merged", [merge, split], [stoop, sized(9), message("PickupEvent", { object: HEAP })]],
    ["taking what the bot is about to merge", [mergeAll], [stoop, message("PickupEvent", { object: HEAP })]],
    ["adding as much as the bot splits off", [split], [stoop, sized(6), sized(10)]],
    ["adding that much while the bot asks whether it is busy", [split], [stoop, sized(6), notBusy, sized(10)]],
    ["adding to it just before the bot merges it away", [mergeAll], [stoop, sized(11), ...mergedAway(12)]],
    ["adding to it as the bot picks it up", [pickUp], [stoop, arrows(HEAP, 15, ALICE)]],
  ])("by %s, which is then no longer the suite's", (_, requests, messages) => {
    const { custody, step, dropped } = attempt();
    dropped();
    step(requests, ...messages);
    expect(custody.disturbance).toBeDefined();
    expect(custody.isOurs(HEAP)).toBe(false);
  });

  it("by walking up to the chest", () => {
    const { custody, step } = attempt();
    step([], description(FIXTURE, ClassId.chest, { name: fixtureName(ALICE) }));
    step([], message("Motion", { object: STRANGER, target: ALICE }));
    expect(custody.disturbance).toBeUndefined();
    step([], message("Motion", { object: STRANGER, target: FIXTURE }));
    expect(custody.disturbance).toBeDefined();
  });

  it("not by handling its own things beside the bots", () => {
    const { custody, step, dropped } = attempt();
    dropped();
    step([pickUp], arrows(OTHER, 10), stoop, message("PickupEvent", { object: OTHER }), arrows(HEAP, 10, ALICE));
    expect([custody.disturbance, custody.isOurs(HEAP), custody.isOurs(OTHER)]).toEqual([undefined, true, false]);
  });

  it("not where the bot's own merge uses the stack up", () => {
    const { custody, step, dropped } = attempt();
    dropped();
    step([mergeAll], stoop, ...mergedAway(11));
    expect(custody.disturbance).toBeUndefined();
  });

  it("not where the server undoes a split that it refuses", () => {
    const { custody, step, dropped } = attempt();
    dropped();
    step([split], stoop, sized(6), message("SaveFailed", { item: HEAP }), sized(10));
    expect([custody.disturbance, custody.isOurs(HEAP)]).toEqual([undefined, true]);
    step([], sized(6));
    expect(custody.disturbance).toBeDefined();
  });

  it.each([
    ["with nobody near", false, []],
    ["in the bot's hands while a stranger only looks on", true, [pickUp]],
  ])("and gets no blame for an item that vanishes %s", (_, hasAStranger, requests) => {
    const { custody, step, dropped } = attempt({ hasAStranger });
    dropped();
    step(requests, message("DeleteObject", { object: HEAP }));
    expect(custody.disturbance).toBeUndefined();
  });
});

describe("what a stranger has added to a stack is not deleted", () => {
  const mergeEight = request("Merge", { from: HEAP, to: OTHER, amount: 8 });
  /** Alice is on her way to the heap of 10 when the stranger gets there. */
  function overtaken(asked) {
    const played = attempt();
    played.dropped();
    played.step([command("ci", ClassId.arrows, 1)], arrows(OTHER, 1, ALICE));
    played.step([asked]);
    return played;
  }

  it.each([
    ["in the same step", [[stoop, sized(7), sized(8), ...mergedAway(9)]]],
    ["after the attempt has ended", [[stoop, sized(7), sized(8)], mergedAway(9)]],
    [
      "and leaves too few",
      [
        [stoop, sized(7), sized(12)],
        [sized(4), grown(9)],
      ],
    ],
  ])("if the bot's merge takes it along %s", (_, reviews) => {
    const { custody, step } = overtaken(mergeEight);
    for (const messages of reviews) step([], ...messages);
    expect([custody.isOurs(HEAP), custody.isOurs(OTHER)]).toEqual([false, false]);
  });

  it.each([
    ["is refused", [message("SaveFailed", { item: HEAP })]],
    ["leaves the stranger's share", [sized(7), grown(9)]],
  ])("and the bot's own stack still is, if the merge %s", (_, messages) => {
    const { custody, step } = overtaken(mergeEight);
    step([], stoop, sized(15));
    step([], ...messages);
    expect([custody.isOurs(HEAP), custody.isOurs(OTHER)]).toEqual([false, true]);
  });

  it.each([
    [12, false],
    [8, true],
  ])("with a part of %i off a stack of 10 and 5, which is the suite's: %s", (amount, isOurs) => {
    const PART = OTHER + 9;
    const { custody, step } = overtaken(
      request("SplitToContainer", { stack: HEAP, container: ALICE, slot: 0, amount }),
    );
    step([], stoop, sized(15), sized(15 - amount), arrows(PART, amount, ALICE));
    expect(custody.isOurs(PART)).toBe(isOurs);
  });
});

it("a disturbed attempt keeps no step that the stranger may have had a hand in", () => {
  const { custody, step, dropped } = attempt();
  const steps = ["step", "set-up", "step", "set-up"].map((kind) => ({ kind }));
  const guest = new Guest(custody, [], steps);
  dropped();
  guest.check();
  expect(steps).toHaveLength(4);
  step([], message("PickupEvent", { object: HEAP }));
  for (const _ of ["once", "again"]) expect(() => guest.check()).toThrow(Disturbed);
  expect(steps).toHaveLength(2);
});

describe("on a running server a move is refused", () => {
  const toTheGround = request("SplitToGround", { stack: HEAP, amount: 1 });

  it.each([
    ["splits to the ground", [toTheGround], /on the ground/],
    ["merges into the character's own stack", [request("Merge", { from: HEAP, to: OWN, amount: 1 })], /cannot prove/],
    ["gives to a stranger", [request("Give", { to: STRANGER, item: HEAP, amount: 1 })], /cannot prove/],
    ["deletes the character's own", [...select(OWN), command("delete")], /cannot prove/],
    ["deletes whatever is selected", [command("delete")], /cannot prove/],
    ["changes a character for good", [...select(ALICE), command("setproperty", "PropertyInt.Level", 9)], /Level/],
    ["sets another option", [request("SetOption", { option: 1, on: 1 })], /option/],
    ["kills", [command("smite", "Bob")], /corpse/],
  ])("that %s", async (_, requests, reason) => {
    const { made, objection } = attempt();
    made();
    expect(await objection(requests)).toMatch(reason);
  });

  it("that pays in a currency of which the character has its own", async () => {
    const { step, objection } = attempt();
    step([], description(FIXTURE, ClassId.shop, { name: fixtureName(ALICE) }));
    const buy = [request("Buy", { shop: FIXTURE, items: [] })];
    expect(await objection(buy, [], ClassId.darts)).toMatch(/price/);
    expect(await objection(buy, [], ClassId.coins)).toBeUndefined();
  });

  it("but not one that handles the suite's own, or a split that is meant to fail", async () => {
    const { made, objection } = attempt();
    made();
    expect(await objection([split, request("Give", { to: BOB, item: HEAP, amount: 1 })])).toBeUndefined();
    expect(await objection([...select(HEAP), command("delete")])).toBeUndefined();
    expect(await objection([toTheGround], [{ alice: [{ name: "SaveFailed" }] }])).toBeUndefined();
  });
});

it("takes only the suite's own kind of name for another bot's", () => {
  const roles = new Roles([]);
  for (const text of ["Daily Quest reward", "Bob Quigley has won", "Alice Quest"])
    expect(roles.isStrangerNamedIn(text)).toBe(false);
  for (const name of ["Alice", "Carol", "+Tradebot"])
    for (const number of [0, 27, 65535])
      expect(roles.isStrangerNamedIn(`${name} ${lettersFor(number)} won`)).toBe(true);
});

it.each(["Delete", "@delete", "/delete", " delete", "sudo  DELETE"])(
  "the rules know the command spelt %j",
  async (name) => {
    const { made, objection } = attempt();
    made();
    expect(await objection([...select(OWN), command(name)])).toMatch("cannot prove to be its own");
    expect(await objection([...select(HEAP), command(name)])).toBeUndefined();
  },
);
