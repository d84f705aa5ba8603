import { describe, expect, it } from "vitest";
import { ClassId, EquipSlot } from "../src/protocol/numbers.js";
import { FAR_SPOT, positionAt, seatAt, townSpot } from "../src/sandbox/land.js";
import { deletable } from "../src/targets/leftovers.js";
import { markOf, provenLeftovers, wordOf } from "../src/targets/marks.js";
import { inscribedNote, RUN_OPTIONS, reconciled } from "../src/targets/original-state.js";

// What the run after a killed one concludes. "npm run soak -- cut-off" ends a real run after each of its packets.

const SELF = 0x50000001;
const thing = (guid, classId, units = 1, holder = SELF) => ({ guid, classId, units, holder });
const marksOf = (...things) => new Map(things.map((each) => [each.guid, markOf(each, SELF)]));

describe("what a killed run has left", () => {
  const [arrows, own] = [thing(1, ClassId.arrows, 10), thing(2, ClassId.arrows, 200)];

  it("is what bears its mark", () => {
    expect(provenLeftovers([arrows, own], marksOf(arrows))).toEqual([1]);
  });

  it.each([
    ["a stack that the owner has added to", { ...arrows, units: 60 }, marksOf(arrows)],
    ["a stack that the owner has split", { ...arrows, units: 4 }, marksOf(arrows)],
    ["a new object under a recycled guid", arrows, new Map([[1, ""]])],
    ["a copy that has the mark of another object", { ...arrows, guid: 3 }, new Map([[3, markOf(arrows, SELF)]])],
  ])("is not %s", (_, held, marks) => {
    expect(provenLeftovers([held], marks)).toEqual([]);
  });

  it("includes the unmarked answer to its last request, but never more than it asked for", () => {
    const awaited = { most: [[ClassId.arrows, 10]], except: [2] };
    const coins = thing(4, ClassId.coins, 5);
    expect(provenLeftovers([arrows, own, coins], new Map(), awaited)).toEqual([1]);
    expect(provenLeftovers([arrows, own, thing(3, ClassId.arrows)], new Map(), awaited)).toEqual([]);
  });

  it("stays if it is a pack with something else in it", () => {
    const held = [thing(1, ClassId.pack), thing(2, ClassId.cap, 1, 1), thing(3, ClassId.apple, 1, 1)];
    expect(deletable(held, (guid) => guid !== 2)).toEqual([3]);
    expect(deletable(held, () => true)).toEqual([1, 2, 3]);
  });
});

describe("a character is put back", () => {
  const home = positionAt({ landblock: 0x1234, x: 5, y: 5 });
  const cap = { guid: 1, born: "100", location: EquipSlot.Head };
  const pack = { guid: 2, born: "100", location: 0, itemSlots: "24" };
  const noted = {
    logins: 7,
    place: home,
    options: { ignoresTrades: true, allowsGifts: true },
    belongings: [1, 2],
    things: [cap, pack],
    itemSlots: "102",
    recallsDisabled: "True",
    killerStatus: "4",
  };
  const midScenario = {
    ...noted,
    logins: 8,
    place: seatAt(townSpot(5), 1),
    options: RUN_OPTIONS,
    things: [
      { ...cap, location: 0 },
      { ...pack, itemSlots: "0" },
    ],
    itemSlots: "3",
    recallsDisabled: "False",
    killerStatus: undefined,
  };
  const played = { ...midScenario, logins: 9 };

  it.each([
    ["as soon as the note was written", { ...noted, logins: 8 }],
    ["in a scenario", midScenario],
    ["far away", { ...midScenario, place: positionAt(FAR_SPOT) }],
    ["with its options turned", { ...midScenario, options: { ignoresTrades: true, allowsGifts: false } }],
    ["while it was being put back", { ...noted, logins: 8, place: midScenario.place, options: RUN_OPTIONS }],
    ["and the owner has only looked in", played],
  ])("as it was, if the run ended %s", (_, now) => {
    expect(reconciled(noted, now)).toEqual({ ...noted, logins: now.logins });
  });

  it("as its owner has changed it since", () => {
    const helm = { guid: 3, born: "200", location: EquipSlot.Head };
    const changes = {
      place: positionAt({ landblock: 0x4321, x: 9, y: 9 }),
      things: [{ ...cap, location: 0 }, pack, helm],
      recallsDisabled: "",
    };
    expect(reconciled(noted, { ...played, ...changes })).toMatchObject(changes);
  });

  it("with the option that its owner has chosen, but not one that a scenario has set", () => {
    const closed = { ...noted, options: RUN_OPTIONS };
    const now = { ...played, options: { ...RUN_OPTIONS, allowsGifts: true } };
    expect(reconciled(closed, now).options.allowsGifts).toBe(true);
    expect(reconciled(closed, now, true).options.allowsGifts).toBe(false);
  });

  it("without touching other things that have got the noted guids", () => {
    const things = [
      { ...cap, born: "900", location: 0 },
      { ...pack, born: "900", itemSlots: "10" },
    ];
    expect(reconciled(noted, { ...played, things }).things).toEqual(things);
  });

  it("from the inscription of a killed run of 87884bf, and from no other inscription", () => {
    const belongings = [
      [1, EquipSlot.Head],
      [2, 0],
    ];
    const itemSlots = [
      [SELF, "102"],
      [2, "24"],
    ];
    const inscription = `ace-trade:${wordOf({ belongings, itemSlots, recallsDisabled: "True" })}`;
    expect(reconciled(inscribedNote(inscription, SELF, midScenario), midScenario)).toMatchObject({
      things: [cap, pack],
      itemSlots: "102",
      recallsDisabled: "True",
    });
    for (const text of ["", "Mine", "ace-trade: is great"]) expect(inscribedNote(text, SELF, noted)).toBeUndefined();
  });
});
