import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Inbox, Outbox } from "../src/bot/reliability.js";
import { encodeRequest, request } from "../src/protocol/client-messages.js";
import { encode, packed, Reader, text } from "../src/protocol/codec.js";
import { Assembler, fill, split } from "../src/protocol/fragments.js";
import { Isaac } from "../src/protocol/isaac.js";
import { decodePacket, encodePacket } from "../src/protocol/packet.js";
import { decodeServerMessage, encodeServerMessage, isTradeEvent } from "../src/protocol/server-messages.js";
import { recordedSession, recording } from "./support.js";

const word = fc.nat({ max: 0xffffffff });
const buffer = (limits) => fc.uint8Array({ size: "max", ...limits }).map((bytes) => Buffer.from(bytes));

describe("bytes that a real ACE sent", () => {
  const received = recording.run.scenarios
    .flatMap((summary) => recording.played(summary).players)
    .flatMap(({ transcript }) => transcript.filter(({ direction }) => direction === "received"))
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
