import { truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { framesIn } from "../src/capture/frames.js";
import { readCapture as openCapture } from "../src/capture/read.js";
import { pcapOf } from "../src/capture/write.js";
import { MEGABYTE, SizeLimit } from "../src/files.js";
import { encodeRequest, rawAction, request } from "../src/protocol/client-messages.js";
import { DecodeError } from "../src/protocol/codec.js";
import { split } from "../src/protocol/fragments.js";
import { encodePacket, loginRequest } from "../src/protocol/packet.js";
import { decodeServerMessage, encodeServerMessage } from "../src/protocol/server-messages.js";
import { cli, folderWith, recordedSession } from "./support.js";

function readCapture(file) {
  const { sessions, close, ...capture } = openCapture(file);
  const whole = sessions.map((each) => ({ ...each, messages: [...each.messages()] }));
  close();
  return { ...capture, sessions: whole };
}

const { datagrams, transcript } = recordedSession();
const written = (some) =>
  pcapOf(some.map((each, index) => ({ time: 1e12 + index * 250, onSecondPort: false, ...each })));
const original = written(datagrams);
const frames = [...framesIn(original)];
const ipOf = ({ bytes }) => bytes.subarray(14);

/** Numbers of the given sizes in bytes, in one byte order. */
const numbers = (order, ...pairs) =>
  Buffer.concat(
    pairs.map(([size, value]) => {
      const bytes = Buffer.alloc(size);
      bytes[`writeUInt${order}`](value, 0, size);
      return bytes;
    }),
  );

function pcap(some, { order = "LE", nano = false, link = 1 } = {}) {
  const words = (...values) => numbers(order, ...values.map((value) => [4, value]));
  const records = some.flatMap(({ time, bytes }) => [
    words(Math.floor(time / 1000), (time % 1000) * (nano ? 1e6 : 1e3), bytes.length, bytes.length),
    bytes,
  ]);
  const version = numbers(order, [2, 2], [2, 4]);
  return Buffer.concat([words(nano ? 0xa1b23c4d : 0xa1b2c3d4), version, words(0, 0, 65535, link), ...records]);
}

/** Its clock counts milliseconds, and the frames are on the second of two devices. */
function pcapng(some, order) {
  const words = (...values) => numbers(order, ...values.map((value) => [4, value]));
  const block = (type, ...parts) => {
    const body = Buffer.concat([...parts, Buffer.alloc(-Buffer.concat(parts).length & 3)]);
    return Buffer.concat([words(type, body.length + 12), body, words(body.length + 12)]);
  };
  const device = (link, ...options) => block(1, numbers(order, [2, link], [2, 0], [4, 0], ...options));
  return Buffer.concat([
    block(0x0a0d0d0a, numbers(order, [4, 0x1a2b3c4d], [2, 1], [2, 0]), Buffer.alloc(8, 0xff)),
    device(127),
    device(1, [2, 9], [2, 1], [1, 3]),
    ...some.map(({ time, bytes }) =>
      block(6, words(1, Math.floor(time / 2 ** 32), time % 2 ** 32, bytes.length, bytes.length), bytes),
    ),
    block(5, words(1, 0, 0)),
  ]);
}

const behind = (link, header) =>
  pcap(
    frames.map((frame) => ({ ...frame, bytes: Buffer.concat([Buffer.from(header, "hex"), ipOf(frame)]) })),
    { link },
  );

/** Each frame with the ports that `change` gives. */
const withPorts = (change) =>
  frames.map((frame) => {
    const bytes = Buffer.from(frame.bytes);
    for (const at of [34, 36]) bytes.writeUInt16BE(change(bytes.readUInt16BE(at)), at);
    return { ...frame, bytes };
  });

/** The frame as two IP fragments, the later one first. */
const cutInTwo = ({ time, bytes }, id) =>
  [
    [2, bytes.subarray(50)],
    [0x2000, bytes.subarray(34, 50)],
  ].map(([place, data]) => {
    const head = Buffer.from(bytes.subarray(0, 34));
    head.set(numbers("BE", [2, 20 + data.length], [2, id], [2, place]), 16);
    return { time, bytes: Buffer.concat([head, data]) };
  });

const contentOf = ({ messages }) =>
  messages.map(({ time, direction, bytes }) => `${Math.round(time)} ${direction} ${bytes.toString("hex")}`);
const hexOf = (messages, wanted) =>
  messages.filter(({ direction }) => direction === wanted).map(({ bytes }) => bytes.toString("hex"));
const [session] = readCapture(original).sessions;

test("a bot's capture holds the messages of its transcript", () => {
  for (const direction of ["sent", "received"]) {
    expect(hexOf(transcript, direction).length).toBeGreaterThan(3);
    expect(hexOf(session.messages, direction).join()).toContain(hexOf(transcript, direction).join());
  }
  expect(session).toMatchObject({ client: "127.0.0.2:50000", server: "127.0.0.1:9000", missing: 0 });
});

test.each([
  ["big-endian", pcap(frames, { order: "BE" })],
  ["in nanoseconds", pcap(frames, { nano: true })],
  ["as pcapng", pcapng(frames, "LE")],
  ["as two pcapng files joined", Buffer.concat([pcapng(frames.slice(0, 9), "BE"), pcapng(frames.slice(9), "LE")])],
  ["on a VLAN", behind(1, `${"00".repeat(12)}88a80001810000020800`)],
  ["on a loopback device", behind(0, "02000000")],
  ["as raw IP", behind(101, "")],
  ["as Linux cooked", behind(113, `${"00".repeat(14)}0800`)],
  ["as Linux cooked, version 2", behind(276, `0800${"00".repeat(18)}`)],
  ["in IP fragments", pcap(frames.flatMap(cutInTwo))],
  ["with every packet twice", pcap(frames.flatMap((frame) => [frame, frame]))],
  ["with the server on a higher port than the client", pcap(withPorts((port) => (port === 50000 ? 1024 : port + 3e4)))],
  [
    "with padded frames",
    pcap(frames.map((each) => ({ ...each, bytes: Buffer.concat([each.bytes, Buffer.alloc(9)]) }))),
  ],
  [
    "among other traffic",
    pcap([
      { time: 0, bytes: Buffer.alloc(60, 0xff) },
      ...withPorts(() => 53).map(({ time, bytes }) => ({ time, bytes: bytes.fill(7, 42) })),
      ...frames,
    ]),
  ],
])("the same session is read %s", (_, file) => {
  const { sessions, refused, brokenAt } = readCapture(file);
  expect({ refused, brokenAt }).toEqual({ refused: [], brokenAt: undefined });
  expect(sessions.map(contentOf)).toEqual([contentOf(session)]);
});

test("two clients at once, and one that logs in again from its port, are three sessions", () => {
  const other = withPorts((port) => (port === 50000 ? 50001 : port));
  const { sessions } = readCapture(pcap([...frames.flatMap((frame, index) => [frame, other[index]]), ...frames]));
  expect(sessions.map(contentOf)).toEqual(Array(3).fill(contentOf(session)));
});

test("a capture may begin at any packet, even on a server's high port", () => {
  const moved = withPorts((port) => (port === 50000 ? 1024 : port + 3e4));
  const last = session.messages.findLast(({ direction }) => direction === "received");
  for (let first = 0; first < last.frame - 3; first++) {
    const { sessions, refused } = readCapture(pcap(moved.slice(first)));
    expect(refused).toEqual([]);
    expect(sessions.map(({ messages }) => hexOf(messages, "received").at(-1))).toEqual([last.bytes.toString("hex")]);
  }
});

describe("a packet from the middle", () => {
  const { frame } = session.messages.filter(({ direction }) => direction === "received").at(8);
  const { time, bytes } = frames[frame - 1];
  const without = frames.toSpliced(frame - 1, 1);

  test("that is lost is counted, and one that is sent again takes its place in the order", () => {
    expect(readCapture(pcap(without)).sessions[0].missing).toBeGreaterThan(0);
    const [late] = readCapture(pcap([...without, { time, bytes }])).sessions;
    expect(hexOf(late.messages, "received")).toEqual(hexOf(session.messages, "received"));
  });

  test.each([
    ["has a flipped bit", Buffer.concat([bytes.subarray(0, -1), Buffer.of(bytes.at(-1) ^ 1)]), "checksum is wrong"],
    ["was cut by the capture", bytes.subarray(0, 64), "the capture kept 22 of its"],
  ])("that %s is refused with its frame", (_, damaged, problem) => {
    const { refused } = readCapture(pcap(frames.with(frame - 1, { time, bytes: damaged })));
    expect(refused).toEqual([{ frame, problem: expect.stringContaining(problem) }]);
  });
});

/** A session that holds nothing but these fragments, each in a packet of its own. */
const sessionOf = (fragments, fromServer = false) =>
  readCapture(
    written([
      { fromServer: false, bytes: loginRequest("bot", "swordfish") },
      ...fragments.map((each, at) => ({
        fromServer,
        bytes: encodePacket({ sequence: at + 2, id: 1, fragments: [each] }),
      })),
    ]),
  ).sessions[0];
const talk = (text) => encodeRequest(request("Talk", { text }), 1);

test("messages whose ids differ only in the upper half are joined apart", () => {
  const messages = [talk("a".repeat(500)), talk("b".repeat(500)), talk("c")];
  const [a, b, c] = messages.map((bytes, id) => split(7, { queue: 9, bytes }).map((piece) => ({ ...piece, id })));
  const { messages: read, missing } = sessionOf([a[0], b[0], a[1], b[1], c[0], a[0]]);
  expect({ read: read.map(({ bytes }) => bytes), missing }).toEqual({ read: messages, missing: 0 });
});

describe("a password is not shown", () => {
  const shown = (bytes, fromServer) => sessionOf(split(1, { queue: 9, bytes }), fromServer).messages[0].bytes;

  test.each([
    ["@sudo accountcreate bob swordfish 5", "@sudo accountcreate ********"],
    ["@@SUDO   Set-AccountPassword bob swordfish", "@@SUDO   Set-AccountPassword ********"],
    ['@sudo "pass"wd" swordfish swordfish', '@sudo "pass"wd ********'],
    [" /passwd swordfish x", " /passwd ********"],
    ["passwd swordfish x", "passwd ********"],
    ["@fork changepassword swordfish", "@fork changepassword ********"],
    [`@${" ".repeat(440)}passwd swordfish x`, `@${" ".repeat(440)}passwd ********`],
    ["I forgot my password again", "I forgot my password again"],
  ])("in %j", (typed, expected) => expect(shown(talk(typed))).toEqual(talk(expected)));

  test.each([
    ["a command that is cut short", talk("@passwd swordfish swordfish").subarray(0, -6)],
    ["a tell", encodeRequest(rawAction(0x5d, talk("@passwd swordfish x").subarray(12)), 1)],
    ["UTF-16", encodeRequest(rawAction(1, Buffer.from("@passwd swordfish x", "utf16le")), 1)],
  ])("in %s", (_, bytes) => {
    expect(shown(bytes)).toHaveLength(bytes.length);
    expect(shown(bytes).toString("latin1").replaceAll("\0", "")).toMatch(/@passwd\*+$/);
  });

  test("in what the server says back, which still fits its layout", () => {
    const said = encodeServerMessage({ name: "Chat", body: { text: "Al: @passwd swordfish", type: 2 } });
    expect(decodeServerMessage(shown(said, true)).body).toEqual({ text: "Al: @passwd**********", type: 2 });
  });
});

test("a damaged file is read or refused by name", () => {
  const files = fc.constantFrom(pcap(frames.slice(0, 12)), pcapng(frames.slice(0, 12), "LE"));
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat({ max: 255 })), { minLength: 1, maxLength: 12 });
  fc.assert(
    fc.property(files, edits, fc.nat(), (file, changes, cut) => {
      const damaged = Buffer.from(file);
      for (const [at, byte] of changes) damaged[at % file.length] = byte;
      try {
        return readCapture(damaged.subarray(0, cut % (2 * file.length))).packets <= 12;
      } catch (error) {
        return error instanceof DecodeError;
      }
    }),
  );
});

describe("the command", () => {
  const read = (file, ...flags) => cli(["read", "game.pcap", ...flags], { cwd: folderWith({ "game.pcap": file }) });

  test("prints the trade in the suite's notation", () => {
    const { status, stdout } = read(original);
    expect(stdout).toMatch(/\d\.\d{3} {2}received {2}RegisterTrade initiator="[^"]+"\(0x5\w{7}\) partner=\S+/);
    expect(stdout).toMatch(/received {2}AddToTrade item="[^"]+"\(0x8\w{7}\) side=(Own|Partner)\(0x[12]\) slot=0\n/);
    expect(stdout).toContain(`${frames.length} packets of the game: 0 could not be decoded.`);
    expect(stdout).not.toContain("PingResponse");
    expect(status).toBe(0);
  });

  test("gives every message as JSON, and no password from a login or a command", () => {
    const typed = encodeRequest(request("Talk", { text: "@passwd swordfish swordfish2" }), 1);
    const talk = encodePacket({ sequence: 2, id: 1, fragments: split(1, { queue: 9, bytes: typed }) });
    const secrets = [loginRequest("bot", "swordfish"), talk].map((bytes) => ({ fromServer: false, bytes }));
    const { status, stdout } = read(written([...datagrams, ...secrets]), "--json");
    const { messages } = JSON.parse(stdout);
    expect(messages.slice(0, -1).map(({ hex }) => hex)).toEqual(
      session.messages.map(({ bytes }) => bytes.toString("hex")),
    );
    expect(messages.at(-1)).toMatchObject({ session: 2, name: "Talk", fields: { text: "@passwd ********" } });
    expect(stdout).not.toMatch(new RegExp(`swordfish|${Buffer.from("swordfish").toString("hex")}`));
    expect(status).toBe(0);
  });

  test("reads a gzipped capture alike, and one that is cut short as far as it goes", () => {
    const packed = gzipSync(original);
    expect(read(packed, "--json")).toMatchObject({ status: 0, stdout: read(original, "--json").stdout });
    expect(read(packed.subarray(0, -20))).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/RegisterTrade.*cut short/s),
    });
  });

  test("reads a file that is cut short as far as it goes, and exits 1", () => {
    const { status, stdout } = read(original.subarray(0, -5));
    expect(stdout).toContain("RegisterTrade");
    expect(stdout).toContain("The file is cut short or damaged at byte");
    expect(status).toBe(1);
  });

  test.each([
    ["is no capture", Buffer.from("hello"), "game.pcap cannot be read: it is neither a pcap nor a pcapng file."],
    ["has no game in it", pcap([]), "game.pcap holds no packet of Asheron's Call."],
  ])("exits 2 for a file that %s", (_, file, error) => {
    expect(read(file)).toMatchObject({ status: 2, stdout: "", stderr: `${error}\n` });
  });

  test("refuses a file past the limit", () => {
    const cwd = folderWith({ "game.pcap": original });
    truncateSync(join(cwd, "game.pcap"), SizeLimit.capture * MEGABYTE + 1);
    expect(cli(["read", "game.pcap"], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("limit") });
  });
});
