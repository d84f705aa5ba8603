import { describe, expect, test } from "vitest";
import { accountFor } from "../src/assert/judge/account.js";
import { NO_PINS } from "../src/assert/pins/pins.js";
import { judge } from "../src/assert/pins/verdict.js";
import { play } from "../src/engine/play.js";
import { ChatType, Queue } from "../src/protocol/numbers.js";
import { decodeServerMessage, encodeServerMessage } from "../src/protocol/server-messages.js";
import { scenarioResult } from "../src/record/results.js";
import { replaySeats } from "../src/targets/replay.js";
import { editing, pins, recordOf, replay, rewording, scenarios, without } from "./support.js";

const DECLINE = "decline/keeps-the-offer";
const REGISTER = "open/registers-both";
const DURING = "during-transfer/decline-is-ignored";
const unaltered = (transcript) => transcript;
const scenarioOf = (id) => scenarios.find((each) => each.id === id);

/** Judges a stored record, which `change` may alter first. */
function judged(id, change) {
  const record = recordOf(id);
  change(record);
  const { steps } = accountFor(record);
  return judge({ ...scenarioResult.parse({ id, claims: [], ms: 0, verdict: "not-run" }), steps }, pins);
}
const alter = (record, role, how) => {
  const player = record.players.find((each) => each.role === role);
  player.transcript = how(player.transcript);
};

/** Puts the message before the first one of that name. */
const inserting =
  (name, message, queue = Queue.ui) =>
  (transcript) => {
    const place = transcript.findIndex((entry) => entry.direction === "received" && entry.name === name);
    const { order, time, packet } = transcript[place];
    const entry = { order: order - 0.5, time, packet, direction: "received", name: message.name, queue };
    return transcript.toSpliced(place, 0, { ...entry, bytes: encodeServerMessage(message) });
  };
const chat = (text, type = ChatType.Broadcast) => ({ name: "Chat", body: { text, type } });

describe("pins", () => {
  test("a pinned divergence is known, and new without its pin", async () => {
    expect(await replay(REGISTER, "bob", unaltered)).toMatchObject({
      verdict: "known-divergence",
      divergences: ["D1"],
    });
    expect((await replay(REGISTER, "bob", unaltered, NO_PINS)).verdict).toBe("new-divergence");
  });

  test("differing in another way is new, and is held against the pin", async () => {
    const result = await replay(
      REGISTER,
      "bob",
      editing("RegisterTrade", (body) => ({ ...body, stamp: 1n })),
    );
    expect(result).toMatchObject({ verdict: "new-divergence", divergences: [], stale: [] });
    expect(result.steps[0].lists.filter(({ isNew }) => isNew)).toMatchObject([
      { who: "bob", pinned: [{ fields: { partner: "alice" } }] },
    ]);
  });

  test("a pin that no longer occurs is new", async () => {
    const withoutChat = without(({ body }) => body.text?.includes("cannot pick up more"));
    const result = await replay("offer-refused/unique-without-a-word", "alice", withoutChat);
    expect(result).toMatchObject({ verdict: "new-divergence", stale: [{ id: "D3" }] });
  });

  test("a pin still finds its step when a namesake is added before it", () => {
    const addNamesake = ({ steps }) => steps.unshift({ title: "bob accepts", kind: "step", end: -1 });
    expect(judged("capacity/keeps-the-offer", addNamesake)).toMatchObject({ verdict: "known-divergence", stale: [] });
  });
});

describe("set-up", () => {
  test.each([
    ["an item is made", "ContainId"],
    ["a given is played", "RegisterTrade"],
    ["the holders are counted", "PlayerDescription"],
  ])("a line of chat while %s is a divergence", async (_, name) => {
    expect((await replay(DECLINE, "alice", inserting(name, chat("Hello")))).verdict).toBe("new-divergence");
  });

  test("a given that lacks its trade event is a finding that blocks the scenario", async () => {
    const result = await replay(
      DECLINE,
      "bob",
      without(({ name }) => name === "RegisterTrade"),
    );
    expect(result).toMatchObject({ verdict: "new-divergence", blockedAt: "alice opens a trade with bob" });
  });

  test.each([
    ["transfer/wielded-item", "bob", "WieldItem", "bob equips dagger"],
    ["stance/bars-a-trade", "alice", "WieldItem", "alice equips dagger"],
  ])("in %s, a game move of set-up that has no effect blocks the scenario", async (id, role, lost, move) => {
    const result = await replay(
      id,
      role,
      without(({ name }) => name === lost),
    );
    expect(result).toMatchObject({ verdict: "new-divergence", blockedAt: expect.stringContaining(move) });
  });

  test("a command that fails is not-run", async () => {
    const result = await replay(
      DECLINE,
      "alice",
      without(({ name }) => name === "CreateObject"),
    );
    expect(result).toMatchObject({ verdict: "not-run", reason: expect.stringContaining("gave alice no dagger") });
  });

  test("a request that the recording lacks is an error", async () => {
    const other = (transcript) =>
      transcript.filter(({ name, direction }) => !(direction === "sent" && name === "DeclineTrade"));
    expect(await replay(DECLINE, "bob", other)).toMatchObject({
      verdict: "not-run",
      reason: expect.stringContaining("The recording lacks this"),
    });
  });
});

describe("strangers", () => {
  const STRANGER = {
    guid: 0x5000abcd,
    name: "Crafty Pete",
    classId: 1,
    holder: 0,
    location: 0,
    isPack: true,
    units: 1,
    isLoose: false,
  };
  const withAStranger = (message) =>
    judged(DECLINE, (record) => {
      record.start.views[0].surroundings.push(STRANGER);
      alter(record, "alice", inserting("DeclineTrade", message(record)));
    }).verdict;
  const resized = (item) => ({ name: "SetStackSize", body: { counter: 1, item, stack: 3, value: 3 } });

  test.each([
    ["crafts", () => chat("Someone successfully applies the Iron Salvage.", ChatType.Craft), "conforms"],
    ["is announced", () => chat("Crafty Pete is now level 12!"), "conforms"],
    ["changes a stack", () => resized(0x8000f00d), "conforms"],
    ["is named beside our player", ({ start }) => chat(`Crafty Pete robs ${start.views[0].name}.`), "new-divergence"],
    ["is not the one whose stack changes", ({ start }) => resized(start.views[0].marker), "new-divergence"],
  ])("one who %s", (_, message, verdict) => expect(withAStranger(message)).toBe(verdict));

  test.each([
    ["with both things that it holds", true, "conforms"],
    ["only by what it holds", false, "new-divergence"],
  ])("the partner is shown again %s", (_, withThePlayer, verdict) => {
    const { verdict: found } = judged("stance/bars-a-trade", (record) => {
      const [{ guid: alice }] = record.start.views;
      const [, { transcript }] = record.players;
      const gear = transcript
        .filter(({ name }) => name === "CreateObject")
        .map(({ bytes }) => decodeServerMessage(bytes))
        .filter(({ body }) => body.weenie.wielder === alice);
      const player = { ...gear[0], body: { ...gear[0].body, object: alice } };
      for (const message of [...(withThePlayer ? [player] : []), gear[0], gear[1]])
        alter(record, "bob", inserting("WeenieError", message, Queue.world));
    });
    expect(found).toBe(verdict);
  });

  test("a server's text cannot pass for a player's name", async () => {
    const literal = editing("Transient", ({ text }) => ({ text: text.replace(/^\+Alice \w+/, "{alice}") }));
    expect((await replay("accept/tells-both", "bob", literal)).verdict).toBe("new-divergence");
  });
});

describe("a retry excuses only the absence that caused it", () => {
  const zeroing = (name) => (transcript) =>
    transcript.map((entry) =>
      entry.name === name ? { ...entry, name: "Zeroed", bytes: Buffer.alloc(entry.bytes.length) } : entry,
    );
  const NEEDS = "open/needs-no-answer";

  test("a zeroed broadcast is named, and is no divergence", async () => {
    expect(await replay(NEEDS, "bob", zeroing("Motion"))).toMatchObject({
      verdict: "not-run",
      notes: [expect.stringContaining("all zeros")],
    });
  });

  test("a wrong message beside it is one", async () => {
    const sound = (record) => ({ name: "Sound", body: { object: record.start.views[0].guid, sound: 1, volume: 1 } });
    const both = (transcript) =>
      zeroing("Motion")(inserting("Motion", sound(recordOf(NEEDS)), Queue.world)(transcript));
    expect((await replay(NEEDS, "bob", both)).verdict).toBe("new-divergence");
  });

  function missing(record) {
    const until = record.players[1].transcript.find(({ name }) => name === "ResetTrade").order;
    record.steps.find(({ title }) => title.includes("during the transfer")).missed = { reason: "too late", until };
  }

  test("a missed moment proves nothing", () => {
    expect(judged(DURING, missing)).toMatchObject({ verdict: "not-run", doubt: expect.stringContaining("too late") });
  });

  test("a wrong message before it does", () => {
    const result = judged(DURING, (record) => {
      missing(record);
      alter(record, "bob", rewording("Moving", "The items are being traded"));
    });
    expect(result.verdict).toBe("new-divergence");
  });

  test("and so does a lost item", () => {
    const result = judged(DURING, (record) => {
      missing(record);
      for (const count of record.ledger.held)
        count.objects = count.objects.filter(({ guid }) => !record.naming.items.includes(guid));
    });
    expect(result).toMatchObject({ verdict: "new-divergence", effect: "destroys" });
    expect(result.steps.find(({ kind }) => kind === "ledger").breaches).toEqual([
      { item: "dagger", before: 1, after: 0, where: "nowhere" },
    ]);
  });

  /** Plays the scenario as if live, with a first attempt whose first step misses its moment. */
  async function withAMiss(how) {
    const record = recordOf(DECLINE);
    let attempts = 0;
    async function seat() {
      const isFirst = ++attempts === 1;
      const seats = replaySeats({
        ...record,
        players: record.players.map((each) => ({
          ...each,
          transcript: isFirst ? how(each.transcript) : each.transcript,
        })),
      });
      for (const { link } of seats.bots) link.isLive = true;
      return seats;
    }
    const missesOnce = (move) => ({
      ...move,
      missed: () => (attempts === 1 ? "too late" : undefined),
      lateFrom: () => Infinity,
    });
    const body = (stage) =>
      scenarioOf(DECLINE).body(
        Object.assign(Object.create(stage), { step: (move, lists) => stage.step(missesOnce(move), lists) }),
      );
    return (await play({ ...scenarioOf(DECLINE), body }, { seat }, { pins })).result;
  }

  test("a missed moment is tried again and reported, but that never hides a divergence", async () => {
    expect(await withAMiss(unaltered)).toMatchObject({ verdict: "conforms", retries: ["bob declines: too late"] });
    expect(await withAMiss(rewording("No"))).toMatchObject({ verdict: "new-divergence" });
  });
});

test.each([
  ["has left", "leaving/disconnect", "bob", /expects messages for bob, who has left/],
  ["is not there", DECLINE, "carol", /expects messages for carol, who is not one of its players/],
])("a list for a player who %s is a mistake in the scenario", async (_, id, role, cause) => {
  const never = { [role]: [{ queue: "ui", name: "ClearTradeAcceptance", fields: {} }] };
  const body = (stage) =>
    scenarioOf(id).body(
      Object.assign(Object.create(stage), { step: (move, lists) => stage.step(move, { ...lists, ...never }) }),
    );
  const { result } = await play({ ...scenarioOf(id), body }, { seat: async () => replaySeats(recordOf(id)) }, { pins });
  expect(result).toMatchObject({ verdict: "not-run", reason: expect.stringMatching(cause) });
});
