import { readFileSync } from "node:fs";
import { lineOf, named, printable, quoted } from "../assert/expect/notation.js";
import { type Capture, type CapturedMessage, readCapture, type Session } from "../capture/read.js";
import { tradesIn } from "../capture/trades.js";
import { UserError } from "../errors.js";
import { checkFile, SizeLimit } from "../files.js";
import { DecodeError, type Field } from "../protocol/codec.js";
import { type Direction, decodeMessage } from "../protocol/layout.js";
import { hex } from "../protocol/numbers.js";
import { say } from "./console.js";

const [ALL_DECODED, SOME_NOT_DECODED] = [0, 1];
const MAX_LISTED_PROBLEMS = 10;
/** Of an item's long description, what a trade changes. */
const DESCRIBED = /^(?:object|weenie\.(?:container|wielder|stack|value))$/;

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function open(path: string): Capture {
  checkFile(path, SizeLimit.capture);
  try {
    const capture = readCapture(readFileSync(path));
    if (capture.packets > 0) return capture;
    const why =
      capture.brokenAt === undefined ? "" : ` before byte ${capture.brokenAt}, where it is cut short or damaged`;
    throw new UserError(`${path} holds no packet of Asheron's Call${why}.`);
  } catch (error) {
    throw error instanceof DecodeError ? new UserError(`${path} cannot be read: ${error.message}.`) : error;
  }
}

function traced({ bytes, direction }: CapturedMessage) {
  const trace: Field[] = [];
  const message = decodeMessage(bytes, direction, trace);
  return { message, fields: trace.filter(({ kind }) => kind !== "count") };
}

function lineFor(captured: CapturedMessage, objectNames: ReadonlyMap<number, string>): string {
  const { message, fields } = traced(captured);
  if (message.name === "Malformed") return lineOf(message.name, { problem: quoted(message.body.problem) });
  const show = ({ kind, value, names }: Field) => {
    if (kind === "text") return quoted(String(value));
    if (typeof value === "string") return value;
    if (kind !== "guid" || value === 0) return names ? named(names, value) : value;
    const name = objectNames.get(value);
    return name === undefined ? hex(value, 8) : `${quoted(name)}(${hex(value, 8)})`;
  };
  const isShown = ({ path }: Field) =>
    message.name === "CreateObject" ? DESCRIBED.test(path) : !/^frame\.|^counter$/.test(path);
  const shown = fields.filter(isShown).map((field) => [field.path.replace("weenie.", ""), show(field)]);
  return lineOf(message.name, { ...Object.fromEntries(shown), leftover: message.leftover || undefined });
}

function sayTrades(session: Session, index: number): void {
  const { messages, objectNames } = tradesIn(session);
  say(`Session ${index + 1}: ${session.client} with the server ${session.server}`);
  for (const message of messages) {
    const seconds = ((message.time - session.start) / 1000).toFixed(3);
    say(`${seconds.padStart(10)}  ${message.direction.padEnd(8)}  ${lineFor(message, objectNames)}`);
  }
  say(messages.length > 0 ? "" : "  No trade.\n");
}

function summaryOf({ sessions, packets, refused, brokenAt }: Capture) {
  const malformed: { frame: number; direction: Direction; problem: string }[] = [];
  let [messages, unknown] = [0, 0];
  for (const { bytes, direction, frame } of sessions.flatMap((session) => session.messages)) {
    const { name, body } = decodeMessage(bytes, direction);
    messages++;
    if (name === "Unknown" || name === "Zeroed") unknown++;
    if (name === "Malformed") malformed.push({ frame, direction, problem: body.problem });
  }
  const missing = sessions.reduce((total, session) => total + session.missing, 0);
  return { packets, refused, messages, unknown, malformed, missing, brokenAt };
}
type Summary = ReturnType<typeof summaryOf>;

function saySummary({ packets, refused, messages, unknown, malformed, missing, brokenAt }: Summary): void {
  say(`${counted(packets, "packet")} of the game: ${refused.length} could not be decoded.`);
  say(`${counted(messages, "message")}: ${malformed.length} malformed, ${unknown} of a kind that has no layout here.`);
  if (missing > 0) say(`The capture lacks all or part of ${counted(missing, "more message")}.`);
  if (brokenAt !== undefined) say(`The file is cut short or damaged at byte ${brokenAt}, and was read up to there.`);
  const problems = [...refused, ...malformed].sort((a, b) => a.frame - b.frame);
  for (const { frame, problem } of problems.slice(0, MAX_LISTED_PROBLEMS)) say(`  frame ${frame}: ${problem}`);
  if (problems.length > MAX_LISTED_PROBLEMS)
    say(`  and ${problems.length - MAX_LISTED_PROBLEMS} more, which --json lists`);
}

/** A message to a line, since the whole may be longer than a string can be. */
function sayJson(sessions: Session[], summary: Summary): void {
  const ends = sessions.map(({ client, server }, index) => ({ session: index + 1, client, server }));
  say(`{"summary":${JSON.stringify(summary)},\n"sessions":${JSON.stringify(ends)},\n"messages":[`);
  let left = summary.messages;
  for (const [index, { messages }] of sessions.entries()) {
    for (const captured of messages) {
      const { frame, time, direction, queue, bytes } = captured;
      const { message, fields } = traced(captured);
      const entry = {
        ...{ session: index + 1, frame, time, direction, queue, name: message.name, hex: bytes.toString("hex") },
        fields: Object.fromEntries(fields.map(({ path, value }) => [path, value])),
        leftover: message.leftover || undefined,
      };
      say(printable(JSON.stringify(entry)) + (--left > 0 ? "," : ""));
    }
  }
  say("]}");
}

export function readCommand(path: string, flags: { json?: boolean }): number {
  const capture = open(path);
  const summary = summaryOf(capture);
  if (flags.json) {
    sayJson(capture.sessions, summary);
  } else {
    capture.sessions.forEach(sayTrades);
    saySummary(summary);
  }
  // A request that fits no layout is listed but is no failure, since a client may send nonsense on purpose, as the bots do.
  const hasFailed =
    summary.refused.length > 0 ||
    summary.brokenAt !== undefined ||
    summary.malformed.some(({ direction }) => direction === "received");
  return hasFailed ? SOME_NOT_DECODED : ALL_DECODED;
}
