import { textOf } from "../src/assert/expect/notation.js";
import { accountFor } from "../src/assert/judge/account.js";
import { NO_ROLE } from "../src/assert/judge/roles.js";
import { Occasion } from "../src/assert/judge/set-up.js";
import { isJudged } from "../src/assert/judge/unjudged.js";
import type { Pins } from "../src/assert/pins/pins.js";
import { judge } from "../src/assert/pins/verdict.js";
import { play } from "../src/engine/play.js";
import type { Field } from "../src/protocol/codec.js";
import { ErrorCode, Queue } from "../src/protocol/numbers.js";
import {
  decodeServerMessage,
  encodeServerMessage,
  fieldsOf,
  type ServerMessage,
} from "../src/protocol/server-messages.js";
import type { PlayRecord } from "../src/record/record.js";
import { type Heard, judgedIn, type ScenarioResult } from "../src/record/results.js";
import type { Entry } from "../src/record/transcript.js";
import type { Scenario } from "../src/script/scenario.js";
import { replaySeats } from "../src/targets/replay.js";

const FREELY_WORDED: string[] = [Occasion.race, Occasion.refusal];
const FREE_STRAY = "stray in a race or a defect's refusal";

/** The kinds of fault that a rule of set-up may excuse, as docs/not-judged.md says. */
export const mayBeAllowed = (kind: string) => kind === FREE_STRAY || /^stray item message in (set-up|given)/.test(kind);

/** One alteration of one player's recorded transcript. */
export interface Fault {
  kind: "field" | "drop" | "double" | "swap" | "trailing bytes" | "queue" | `stray ${string}`;
  what: string;
  role: string;
  /** The place of the first message that it alters or follows. */
  order: number;
  alter(transcript: Entry[]): Entry[];
}

const SEQUENCE_OFFSET = 8;
const isEvent = ({ direction, bytes, message }: Entry) =>
  direction === "received" && (message ?? decodeServerMessage(bytes)).frame;

/** A server that really sent more or fewer events would number them rightly, so the numbers must give nothing away. */
export function renumbered(original: Entry[], altered: Entry[]): Entry[] {
  const sequenceOf = ({ bytes }: Entry) => bytes.readUInt32LE(SEQUENCE_OFFSET);
  const first = original.find(isEvent);
  let next = first ? sequenceOf(first) : 1;
  return altered.map((entry) => {
    if (entry.direction === "sent" && entry.name === "EnterWorld") next = 1;
    if (!isEvent(entry)) return entry;
    const sequence = next++;
    if (sequenceOf(entry) === sequence) return entry;
    const bytes = Buffer.from(entry.bytes);
    bytes.writeUInt32LE(sequence, SEQUENCE_OFFSET);
    return { ...entry, bytes };
  });
}

/** A float changes by more than its rounding, and a guid becomes one that the scenario does not know. */
function changed(original: Buffer, { offset, size, kind }: Field): Buffer {
  const bytes = Buffer.from(original);
  const place = offset + (kind === "float" || kind === "guid" ? size - 2 : 0);
  bytes.writeUInt8(bytes.readUInt8(place) ^ (kind === "float" || kind === "guid" ? 0x40 : 1), place);
  return bytes;
}

const OTHER_QUEUE = 5;
/** Of more messages of one kind in a list, only the last is altered too. Each fault costs as much as its whole step. */
const MOST_ALIKE = 6;

/** A trade event, two other events, a message on a queue that trading does not use, and four about an item. */
function straysFor(recipient: number, item?: number) {
  const frame = { recipient, sequence: 0 };
  const strays: [ServerMessage, number][] = [
    [{ name: "DeclineTrade", body: { who: recipient }, frame }, Queue.ui],
    [{ name: "Transient", body: { text: "Something else" }, frame }, Queue.ui],
    [{ name: "WeenieError", body: { code: ErrorCode.Cancelled }, frame }, Queue.ui],
    [{ name: "Sound", body: { object: recipient, sound: 1, volume: 1 } }, OTHER_QUEUE],
  ];
  const others = strays.length;
  if (item !== undefined) {
    strays.push(
      [{ name: "ContainId", body: { item, container: recipient, slot: 0, kind: 0 }, frame }, Queue.ui],
      [{ name: "InventoryRemove", body: { item } }, Queue.ui],
      [{ name: "SetStackSize", body: { counter: 1, item, stack: 77, value: 77 } }, Queue.ui],
      [{ name: "DeleteObject", body: { object: item, counter: 0, padding: undefined } }, Queue.world],
    );
  }
  return strays.map(([message, queue], index) => ({
    name: message.name,
    queue,
    message,
    bytes: encodeServerMessage(message),
    isOfAnItem: index >= others,
  }));
}

export function faultsOf(record: PlayRecord): Fault[] {
  const { steps } = accountFor(record);
  return record.players.flatMap(({ role, transcript }, seat) => {
    const faults: Fault[] = [];
    const add = (kind: Fault["kind"], what: string, replacements: Map<Entry, Entry[]>) => {
      const byOrder = new Map([...replacements].map(([{ order }, others]) => [order, others]));
      const alter = (entries: Entry[]) => {
        const altered = entries.flatMap((entry) => byOrder.get(entry.order) ?? [entry]);
        return kind === "field" ? altered : renumbered(entries, altered);
      };
      faults.push({ kind, what, role, order: [...replacements.keys()][0]?.order ?? 0, alter });
    };
    for (const { kind: phase, lists } of steps) {
      for (const list of lists.filter(({ who, isPartial }) => who === role && !isPartial)) {
        const judged = judgedIn(list);
        const entries = judged.flatMap(({ order }) => transcript.find((entry) => entry.order === order) ?? []);
        for (const [index, entry] of entries.entries()) {
          const { name, bytes, order, queue } = entry;
          const alike = entries.filter((each) => each.name === name);
          if (alike.indexOf(entry) >= MOST_ALIKE && entry !== alike.at(-1)) continue;
          const replace = (kind: Fault["kind"], what: string, ...others: Entry[]) =>
            add(kind, `${name} #${order}: ${what}`, new Map([[entry, others]]));
          // One guid that nobody was ever shown is as good as another.
          const canDiffer = ({ size, path }: Field) =>
            size > 0 && isJudged(name, path) && judged[index]?.fields[path] !== NO_ROLE;
          for (const field of fieldsOf(bytes).filter(canDiffer)) {
            replace("field", field.path, { ...entry, message: undefined, bytes: changed(bytes, field) });
          }
          replace("drop", "dropped");
          // A set-up rule may allow a given's message more than once.
          if (phase === "step") replace("double", "doubled", entry, { ...entry, order: order + 0.5 });
          replace("trailing bytes", "longer", {
            ...entry,
            message: undefined,
            bytes: Buffer.concat([bytes, Buffer.alloc(4)]),
          });
          for (const other of [queue === Queue.ui ? Queue.world : Queue.ui, OTHER_QUEUE]) {
            replace("queue", `on queue ${other}`, { ...entry, queue: other });
          }
          const neighbour = entries[index + 1];
          if (!neighbour || textOf(judged[index] as Heard) === textOf(judged[index + 1] as Heard)) continue;
          const swapped = new Map([
            [entry, [{ ...neighbour, order }]],
            [neighbour, [{ ...entry, order: neighbour.order }]],
          ]);
          add("swap", `${name} #${order}: swapped with the next`, swapped);
        }
      }
    }
    // A stray follows the player's last message of each stretch, whatever the stretch is for.
    let start = 0;
    const shownAt = new Map(
      transcript
        .flatMap(({ name, bytes, order }) => (name === "CreateObject" ? [[bytes.readUInt32LE(4), order] as const] : []))
        .reverse(),
    );
    for (const { kind, title, end, leavers, rules } of record.steps) {
      if (end === undefined) continue;
      const last = transcript.findLast(
        ({ order, direction }) => direction === "received" && order >= start && order < end,
      );
      start = end;
      if (!last || leavers?.includes(role)) continue;
      const item = record.naming.items.find((guid) => (shownAt.get(guid) ?? Infinity) <= last.order);
      for (const { isOfAnItem, ...stray } of straysFor(record.start.views[seat]?.guid ?? 0, item)) {
        const isWordedFreely = stray.queue === Queue.ui && rules?.some((rule) => FREELY_WORDED.includes(rule));
        add(
          isWordedFreely ? FREE_STRAY : `stray ${isOfAnItem ? "item message " : ""}in ${kind}`,
          `${stray.name} in "${title}"`,
          new Map([[last, [last, { ...last, ...stray, order: last.order + 0.5 }]]]),
        );
      }
    }
    return faults;
  });
}

/** Plays the scenario against its recording, with the fault in it. */
export async function playWith(
  fault: Pick<Fault, "role" | "alter">,
  scenario: Scenario,
  record: PlayRecord,
  pins: Pins,
): Promise<ScenarioResult> {
  const players = record.players.map((player) =>
    player.role === fault.role ? { ...player, transcript: fault.alter(player.transcript) } : player,
  );
  return (await play(scenario, { seat: async () => replaySeats({ ...record, players }) }, { pins })).result;
}

/** These are held against earlier ones. Nothing else that came before a step bears on its lists. */
const DESCRIPTIONS = ["CreateObject", "Appraisal", "Wares"];

/** The record of one step, with the descriptions that came before it if it holds one. */
function cutTo(record: PlayRecord, index: number): PlayRecord {
  const [start = 0, end = 0] = [
    record.steps.slice(0, index).findLast((step) => step.end)?.end,
    record.steps[index]?.end,
  ];
  const isWithin = ({ order }: Entry) => order >= start && order < end;
  const isDescription = ({ name }: Entry) => DESCRIPTIONS.includes(name);
  const looksBack = record.players.some(({ transcript }) =>
    transcript.some((entry) => isWithin(entry) && isDescription(entry)),
  );
  const isNeeded = (entry: Entry) =>
    isWithin(entry) || (looksBack && entry.order < start && (entry.direction === "sent" || isDescription(entry)));
  const decoded = (entry: Entry) =>
    entry.direction === "sent" ? entry : { ...entry, message: decodeServerMessage(entry.bytes) };
  const players = record.players.map((player) => ({
    ...player,
    transcript: player.transcript.filter(isNeeded).map(decoded),
  }));
  const steps = record.steps
    .slice(looksBack ? 0 : index, index + 1)
    .map((step, at, { length }) => (at < length - 1 ? { ...step, expected: undefined } : step));
  return { ...record, players, steps, ledger: undefined, isClosed: false };
}

/**
 * Tells whether the judge finds a fault in its own step, which costs a fraction of a replay. Where it does not, a later
 * step or the bots' own count still may.
 */
export function quickJudge(record: PlayRecord, played: ScenarioResult, pins: Pins): (fault: Fault) => boolean {
  const isNew = (cut: PlayRecord) =>
    judge({ ...played, steps: accountFor(cut).steps.slice(-1) }, pins).steps[0]?.outcome === "new";
  // A step that differs once it is cut out would make any fault count as found.
  const cuts = record.steps.map((_, index) => cutTo(record, index)).map((cut) => (isNew(cut) ? undefined : cut));
  return ({ role, order, alter }) => {
    const cut = cuts[record.steps.findIndex(({ end = -1 }) => end > order)];
    const altered = cut?.players.map((player) =>
      player.role === role ? { ...player, transcript: alter(player.transcript) } : player,
    );
    return cut !== undefined && altered !== undefined && isNew({ ...cut, players: altered });
  };
}
