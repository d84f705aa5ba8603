import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Inbox, Outbox } from "../src/bot/reliability.js";
import {
  decodeRequest,
  encodeRequest,
  nameOfRequest,
  rawAction,
  rawMessage,
  request,
} from "../src/protocol/client-messages.js";
import { encode, packed, Reader, text } from "../src/protocol/codec.js";
import { Assembler, fill, split } from "../src/protocol/fragments.js";
import { Isaac } from "../src/protocol/isaac.js";
import { layoutOf } from "../src/protocol/layout.js";
import { decodePacket, encodePacket } from "../src/protocol/packet.js";
import { decodeServerMessage, encodeServerMessage, fieldsOf, isTradeEvent } from "../src/protocol/server-messages.js";
import { recordedSession, recording } from "./support.js";

const word = fc.nat({ max: 0xffffffff });
const buffer = (limits) => fc.uint8Array({ size: "max", ...limits }).map((bytes) => Buffer.from(bytes));

describe("bytes that a real ACE sent", () => {
  const entries = recording.run.scenarios
    .flatMap((summary) => recording.record(summary).players)
    .flatMap(({ transcript }) => transcript);
  const received = entries
    .filter(({ direction }) => direction === "received")
    .map(({ bytes }) => ({ bytes, message: decodeServerMessage(bytes) }));
  const { datagrams, transcript } = recordedSession();
  const packets = (fromServer) =>
    datagrams.filter((each) => each.fromServer === fromServer).map(({ bytes }) => decodePacket(bytes));
  const { connectRequest } = packets(true).find((packet) => packet.connectRequest);

  test("every message with a layout decodes to its end, and encodes to the same bytes", () => {
    const known = received.filter(({ message }) => message.name !== "Unknown");
    const amiss = known.filter(
      ({ bytes, message }) => message.leftover !== 0 || !encodeServerMessage(message).equals(bytes),
    );
    expect(known.length).toBeGreaterThan(10_000);
    expect(amiss.map(({ message }) => message.name)).toEqual([]);
  });

  test("every request that it was sent decodes and encodes to the same bytes, but for accepts with nonsense", () => {
    const sent = entries.filter(
      ({ direction, bytes }) => direction === "sent" && decodeRequest(bytes).name !== "Unknown",
    );
    const amiss = sent.filter(({ bytes }) => {
      const { name, body, frame, leftover } = decodeRequest(bytes);
      return leftover !== 0 || !encodeRequest(request(name, body), frame?.sequence).equals(bytes);
    });
    expect(sent.length).toBeGreaterThan(1000);
    expect(amiss.map(({ bytes }) => nameOfRequest(bytes)).filter((name) => name !== "AcceptTrade")).toEqual([]);
  });

  test("a layout has every byte once and in order, even of a message that is cut short or runs on", () => {
    const samples = new Map(entries.map((entry) => [`${entry.name} ${entry.bytes.length}`, entry]));
    const amiss = [...samples.values()].flatMap(({ bytes, direction }) =>
      [bytes, bytes.subarray(0, bytes.length >> 1), Buffer.concat([bytes, Buffer.of(1, 2)])].filter((each) => {
        const rows = layoutOf(each, direction);
        const isInPlace = ({ offset, hex }) => each.toString("hex", offset, offset + hex.length / 2) === hex;
        return rows.map(({ hex }) => hex).join("") !== each.toString("hex") || !rows.every(isInPlace);
      }),
    );
    expect(samples.size).toBeGreaterThan(100);
    expect(amiss).toEqual([]);
  });

  test("they hold all trade events but the two that ACE never sends", () => {
    expect([...new Set(received.map(({ message }) => message.name).filter(isTradeEvent))].sort()).toEqual(
      "AcceptTrade AddToTrade ClearTradeAcceptance CloseTrade DeclineTrade RegisterTrade ResetTrade TradeFailure".split(
        " ",
      ),
    );
  });

  test("the captured packets pass their checksums and join into the transcript's messages", () => {
    const [inbox, assembler] = [new Inbox(connectRequest.serverSeed), new Assembler()];
    const fragments = packets(true).flatMap((packet) => inbox.accept(packet).flatMap((each) => each.fragments));
    const joined = fragments.flatMap((fragment) => assembler.add(fragment)).map(({ bytes }) => bytes.toString("hex"));
    const logged = transcript
      .filter(({ direction }) => direction === "received")
      .map(({ bytes }) => bytes.toString("hex"));
    expect(joined.slice(-logged.length)).toEqual(logged);
  });

  test("the packets that ACE accepted are keyed with the ISAAC stream of the client's seed", () => {
    const keys = new Map(packets(false).flatMap(({ sequence, key }) => (key === undefined ? [] : [[sequence, key]])));
    const stream = new Isaac(connectRequest.clientSeed);
    expect(keys.size).toBeGreaterThan(10);
    expect([...keys.values()]).toEqual(Array.from(keys, () => stream.next()));
  });

  test("the capture's login holds stars in place of the password", () => {
    expect(packets(false)[0].login.toString("latin1")).toMatch(/bot\d+.*\*{8}\0*$/s);
  });
});

test.each([
  ["OpenTrade", { partner: 0x50000002 }, "f601000002000050"],
  ["CloseTrade", {}, "f7010000"],
  ["AddToTrade", { item: 0x80000001, slot: 7 }, "f80100000100008007000000"],
  ["DeclineTrade", {}, "fb010000"],
  ["ResetTrade", {}, "04020000"],
])("%s is framed as a game action", (name, body, hex) => {
  expect(encodeRequest(request(name, body), 5).toString("hex")).toBe(`b1f7000005000000${hex}`);
});

test.each([
  ["OpenTrade", "fe01000002000050", { partner: 0x50000002 }],
  ["RemoveFromTrade", "010200000100008001000000", { item: 0x80000001, mode: 1 }],
])("the event %s would be decoded if ACE sent it", (name, hex, body) => {
  const message = decodeServerMessage(Buffer.from(`b0f700000100005009000000${hex}`, "hex"));
  expect(message).toEqual({ name, body, frame: { recipient: 0x50000001, sequence: 9 }, leftover: 0 });
});

const fromHex = (...parts) => Buffer.from(parts.join("").replaceAll(" ", ""), "hex");
const EVENT = "b0f70000 01000050 09000000";

describe("an appraisal", () => {
  const appraised = (flags, ...parts) => fromHex(EVENT, "c9000000 01000080", flags, "01000000", ...parts);
  const valuesOf = (bytes) =>
    Object.fromEntries(fieldsOf(bytes).flatMap(({ kind, path, value }) => (kind === "count" ? [] : [[path, value]])));

  test("has each of its parts in the order that ACE writes them", () => {
    const bytes = appraised(
      "ff7f0000",
      "0100 1000 13000000 f6ffffff",
      "0100 0800 04000000 feffffffffffffff",
      "0100 0800 16000000 01000000",
      "0100 0800 05000000 000000000000e03f",
      "0100 0800 07000000 0300 486921 000000",
      "0100 0800 09000000 01000006",
      "02000000 23000000 23000000",
      `${"00000000".repeat(7)} 0000c03f`,
      `09000000 05000000 06000000 ${"0a000000".repeat(9)} 0b000000 0100 0200`,
      `01000000 02000000 03000000 04000000 ${"00".repeat(32)} 000000000000f03f 00000000`,
      "01000000 02000000 03000000",
      "0300 0400 0500 0600 0700 0800",
      `${"00000000".repeat(8)} 63000000`,
    );
    expect(valuesOf(bytes)).toMatchObject({
      "ints.19": -10,
      "int64s.4": "-2",
      "bools.22": 1,
      "floats.5": 0.5,
      "strings.7": "Hi!",
      "dataIds.9": 0x06000001,
      "spells.35": 35,
      "spells.35#2": 35,
      "armor.lightning": 1.5,
      "creature.vitals.maxMana": 11,
      "creature.enchanted.improved": 2,
      "weapon.damage": 4,
      "weapon.offense": 1,
      "hook.ammoType": 3,
      "armorEnchanted.changed": 3,
      "weaponEnchanted.changed": 5,
      "resistEnchanted.changed": 7,
      "armorLevels.foot": 99,
    });
    expect(encodeServerMessage(decodeServerMessage(bytes))).toEqual(bytes);
  });

  test("that lost its inscription and its first spell differs in those two fields alone", () => {
    const [inscription, use] = ["07000000 0200 4869", "0e000000 0200 4f6b"];
    const before = valuesOf(appraised("18000000", "0200 0800", inscription, use, "02000000 23000000 24000000"));
    const after = valuesOf(appraised("18000000", "0100 0800", use, "01000000 24000000"));
    expect(Object.keys(before).filter((path) => before[path] !== after[path])).toEqual(["strings.7", "spells.35"]);
  });
});

test("a layout names frames, counts, padding and leftovers", () => {
  const rows = layoutOf(fromHex(EVENT, "8b020000 4e040000 0100 41 00 ffff"), "received");
  expect(rows.map((row) => Object.values(row))).toEqual([
    [0, "b0f70000", "frame.opcode", "GameEvent(0xF7B0)"],
    [4, "01000050", "frame.recipient", "0x50000001"],
    [8, "09000000", "frame.sequence", "9"],
    [12, "8b020000", "frame.type", "WeenieErrorWithText(0x28B)"],
    [16, "4e040000", "code", "TooFarToTrade(0x44E)"],
    [20, "0100", "text.length", "1"],
    [22, "41", "text", '"A"'],
    [23, "00", "padding", ""],
    [24, "ffff", "leftover", ""],
  ]);
});

test("an accept decodes with the retail client's lists, and without them", () => {
  const short = "b1f70000 05000000 fa010000 02000050 0000000000000000 02000000 01000000 01000000 00000000";
  const state = { partner: 0x50000002, stamp: 0, status: 2, initiator: 1, accepted: 1, partnerAccepted: 0 };
  expect(decodeRequest(fromHex(short))).toEqual({
    name: "AcceptTrade",
    body: state,
    frame: { sequence: 5 },
    leftover: 0,
  });
  expect(decodeRequest(fromHex(short, "01000000 01000080 00000000 00000000")).body).toEqual({
    ...state,
    ownItems: [{ item: 0x80000001, kind: 0 }],
    partnerItems: [],
  });
});

test("any action or message can be sent by its opcode, and comes back as Unknown with its data", () => {
  const data = Buffer.of(1, 2, 3, 4);
  const [action, message] = [rawAction, rawMessage].map((raw) => encodeRequest(raw(0x7777, data), 5));
  expect(action).toEqual(fromHex("b1f70000 05000000 77770000 01020304"));
  expect(decodeRequest(action)).toMatchObject({ name: "Unknown", body: { id: "action-0x7777", data } });
  expect(decodeRequest(message)).toMatchObject({ name: "Unknown", body: { id: "0x7777", data } });
  expect(() => rawAction(-1)).toThrow("An opcode is a whole number");
  expect(() => rawAction(1, "0102")).toThrow("must be a Buffer");
});

test("the retail client's flow header comes after the others, and before the fragments", () => {
  const packet = { sequence: 2, id: 1, ack: 4, flow: { bytesReceived: 0x120, interval: 7 } };
  const fragments = split(1, { queue: 9, bytes: Buffer.from("abcd") });
  const bytes = encodePacket({ ...packet, fragments });
  expect(bytes.subarray(20, 34)).toEqual(fromHex("04000000 20010000 0700 01000000"));
  expect(decodePacket(bytes)).toMatchObject({ ...packet, flags: 0x08004004, fragments });
});

describe("properties", () => {
  test.each([
    ["text", text, fc.string({ unit: fc.constantFrom(..."az +é€\0") })],
    ["packed numbers", packed, fc.nat({ max: 0x7fffffff })],
  ])("%s come back as they went in", (_, codec, values) => {
    fc.assert(fc.property(values, (value) => codec.read(new Reader(encode(codec, value)), {}) === value));
  });

  test("a packet comes back with its key, and one flipped bit is noticed", () => {
    fc.assert(
      fc.property(word, word, buffer({ minLength: 1, maxLength: 448 }), fc.nat(), (sequence, key, data, place) => {
        const fragments = split(3, { queue: 9, bytes: data });
        const bytes = encodePacket({ sequence, id: 1, key, ack: 4, fragments });
        expect(decodePacket(bytes)).toMatchObject({ sequence, key, ack: 4, fragments });
        bytes[bytes.length - 1 - (place % data.length)] ^= 1;
        expect(decodePacket(bytes).key).not.toBe(key);
      }),
    );
  });

  test("messages arrive once and in order, however their packets are lost, doubled and shuffled", () => {
    const messages = fc.array(buffer({ minLength: 1, maxLength: 1500 }), { minLength: 1, maxLength: 8 });
    fc.assert(
      fc.property(word, messages, fc.array(fc.nat(), { maxLength: 40 }), (seed, sent, picks) => {
        const [outbox, inbox, assembler] = [new Outbox(seed, 1), new Inbox(seed), new Assembler()];
        const bodies = fill(sent.flatMap((bytes, sequence) => split(sequence, { queue: 9, bytes })));
        const wire = bodies.map((fragments) => outbox.number({ fragments }));
        const deliver = (bytes) =>
          inbox
            .accept(decodePacket(bytes))
            .flatMap(({ fragments }) => fragments.flatMap((each) => assembler.add(each)));
        const early = [...picks.map((pick) => wire[pick % wire.length]), wire.at(-1)].flatMap(deliver);
        const resent = outbox.again(inbox.missing()).flatMap(deliver);
        expect([...early, ...resent].map(({ bytes }) => bytes.toString("hex"))).toEqual(
          sent.map((bytes) => bytes.toString("hex")),
        );
      }),
      { numRuns: 100 },
    );
  });
});
