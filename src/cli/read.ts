import { createReadStream, existsSync, openSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { createGunzip } from "node:zlib";
import { lineOf, named, printable, quoted } from "../assert/expect/notation.js";
import { type Capture, readCapture, type Session } from "../capture/read.js";
import { FileSource, type Source, Spool } from "../capture/spool.js";
import type { CapturedMessage } from "../capture/stream.js";
import { tradesIn } from "../capture/trades.js";
import { UserError } from "../errors.js";
import { checkFile, checkSize, SizeLimit } from "../files.js";
import { DecodeError, type Field } from "../protocol/codec.js";
import { type Direction, decodeMessage } from "../protocol/layout.js";
import { hex } from "../protocol/numbers.js";
import { PACK, RunFiles } from "../record/run-files.js";

const [ALL_DECODED, SOME_NOT_DECODED] = [0, 1];
const GZIP = Buffer.of(0x1f, 0x8b);
const OUTPUT_CHUNK = 2 ** 16;
const MAX_LISTED_PROBLEMS = 10;
/** Of an item's long description, what a trade changes. */
const DESCRIBED = /^(?:object|weenie\.(?:container|wielder|stack|value))$/;

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A file that is cut short or damaged is unpacked as far as it goes. */
async function gunzipped(path: string): Promise<{ source: Source; brokenAt?: number }> {
  const source = new Spool();
  const gunzip = createReadStream(path).pipe(createGunzip());
  try {
    for await (const bytes of gunzip) {
      source.add(bytes);
      checkSize(`${path}, unpacked,`, source.length, SizeLimit.capture);
    }
    return { source };
  } catch (error) {
    if (error instanceof UserError) throw error;
    return { source, brokenAt: source.length };
  }
}

async function sourceAt(path: string): ReturnType<typeof gunzipped> {
  const folder = dirname(resolve(path));
  if (!existsSync(path) && existsSync(folder + PACK))
    return { source: new RunFiles(dirname(folder)).bytes(`${basename(folder)}/${basename(path)}`) };
  checkFile(path, SizeLimit.capture);
  const source = new FileSource(openSync(path, "r"));
  return source.subarray(0, GZIP.length).equals(GZIP) ? gunzipped(path) : { source };
}

async function open(path: string): Promise<Capture> {
  const { source, brokenAt } = await sourceAt(path);
  try {
    const capture = readCapture(source);
    capture.brokenAt ??= brokenAt;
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

function* tradeLines(session: Session, index: number): Generator<string> {
  const { messages, objectNames } = tradesIn(session);
  yield `Session ${index + 1}: ${session.client} with the server ${session.server}`;
  let ending = "  No trade.\n";
  for (const message of messages) {
    const seconds = ((message.time - session.start) / 1000).toFixed(3);
    yield `${seconds.padStart(10)}  ${message.direction.padEnd(8)}  ${lineFor(message, objectNames)}`;
    ending = "";
  }
  yield ending;
}

function summaryOf({ sessions, packets, refused, brokenAt }: Capture) {
  const malformed: { frame: number; direction: Direction; problem: string }[] = [];
  let [messages, unknown] = [0, 0];
  for (const session of sessions) {
    for (const { bytes, direction, frame } of session.messages()) {
      const { name, body } = decodeMessage(bytes, direction);
      messages++;
      if (name === "Unknown" || name === "Zeroed") unknown++;
      if (name === "Malformed") malformed.push({ frame, direction, problem: body.problem });
    }
  }
  const missing = sessions.reduce((total, session) => total + session.missing, 0);
  return { packets, refused, messages, unknown, malformed, missing, brokenAt };
}
type Summary = ReturnType<typeof summaryOf>;

function* textLines(sessions: Session[], summary: Summary): Generator<string> {
  const { packets, refused, messages, unknown, malformed, missing, brokenAt } = summary;
  for (const [index, session] of sessions.entries()) yield* tradeLines(session, index);
  yield `${counted(packets, "packet")} of the game: ${refused.length} could not be decoded.`;
  yield `${counted(messages, "message")}: ${malformed.length} malformed, ${unknown} of a kind that has no layout here.`;
  if (missing > 0) yield `The capture lacks all or part of ${counted(missing, "more message")}.`;
  if (brokenAt !== undefined) yield `The file is cut short or damaged at byte ${brokenAt}, and was read up to there.`;
  const problems = [...refused, ...malformed].sort((a, b) => a.frame - b.frame);
  for (const { frame, problem } of problems.slice(0, MAX_LISTED_PROBLEMS)) yield `  frame ${frame}: ${problem}`;
  if (problems.length > MAX_LISTED_PROBLEMS)
    yield `  and ${problems.length - MAX_LISTED_PROBLEMS} more, which --json lists`;
}

/** A message to a line, since the whole may be longer than a string can be. */
function* jsonLines(sessions: Session[], summary: Summary): Generator<string> {
  const ends = sessions.map(({ client, server }, index) => ({ session: index + 1, client, server }));
  yield `{"summary":${JSON.stringify(summary)},\n"sessions":${JSON.stringify(ends)},\n"messages":[`;
  let left = summary.messages;
  for (const [index, session] of sessions.entries()) {
    for (const captured of session.messages()) {
      const { frame, time, direction, queue, bytes } = captured;
      const { message, fields } = traced(captured);
      const entry = {
        session: index + 1,
        frame,
        time,
        direction,
        queue,
        name: message.name,
        hex: bytes.toString("hex"),
        fields: Object.fromEntries(fields.map(({ path, value }) => [path, value])),
        leftover: message.leftover || undefined,
      };
      yield printable(JSON.stringify(entry)) + (--left > 0 ? "," : "");
    }
  }
  yield "]}";
}

/** Waits for a slow reader, so that the output does not pile up in memory, and stops for one that has left. */
async function print(lines: Iterable<string>): Promise<void> {
  const fails = (text: string) => new Promise((written) => process.stdout.write(text, written));
  let chunk = "";
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < OUTPUT_CHUNK) continue;
    if (await fails(chunk)) return;
    chunk = "";
  }
  await fails(chunk);
}

export async function readCommand(path: string, flags: { json?: boolean }): Promise<number> {
  const capture = await open(path);
  const summary = summaryOf(capture);
  await print((flags.json ? jsonLines : textLines)(capture.sessions, summary));
  capture.close();
  // A request that fits no layout is listed but is no failure, since a client may send nonsense on purpose, as the bots do.
  const hasFailed =
    summary.refused.length > 0 ||
    summary.brokenAt !== undefined ||
    summary.malformed.some(({ direction }) => direction === "received");
  return hasFailed ? SOME_NOT_DECODED : ALL_DECODED;
}
