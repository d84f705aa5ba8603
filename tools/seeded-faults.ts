import { textOf } from "../src/assert/expect/notation.js";
import { accountFor } from "../src/assert/judge/account.js";
import { NO_ROLE } from "../src/assert/judge/roles.js";
import { isJudged } from "../src/assert/judge/unjudged.js";
import type { Pins } from "../src/assert/pins/pins.js";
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

/** One alteration of one player's recorded transcript. */
export interface Fault {
  kind: "field" | "drop" | "double" | "swap" | "trailing bytes" | "queue" | `stray in ${string}`;
  what: string;
  role: string;
  alter(transcript: Entry[]): Entry[];
}

const SEQUENCE_OFFSET = 8;
const isEvent = ({ direction, bytes }: Entry) => direction === "received" && decodeServerMessage(bytes).frame;

/** A server that really sent more or fewer events would number them rightly, so the numbers must give nothing away. */
export function renumbered(original: Entry[], altered: Entry[]): Entry[] {
  const sequenceOf = ({ bytes }: Entry) => bytes.readUInt32LE(SEQUENCE_OFFSET);
  const first = original.find(isEvent);
  let next = first ? sequenceOf(first) : 1;
  return altered.map((entry) => {
    if (entry.direction === "sent" && entry.name === "EnterWorld") next = 1;
    if (!isEvent(entry)) return entry;
    const bytes = Buffer.from(entry.bytes);
    bytes.writeUInt32LE(next++, SEQUENCE_OFFSET);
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

/** A trade event, two other events, a line of chat, and a message on a queue that trading does not use. */
function straysFor(recipient: number): Pick<Entry, "name" | "queue" | "bytes">[] {
  const frame = { recipient, sequence: 0 };
  const strays: [ServerMessage, number][] = [
    [{ name: "DeclineTrade", body: { who: recipient }, frame }, Queue.ui],
    [{ name: "Transient", body: { text: "Something else" }, frame }, Queue.ui],
    [{ name: "WeenieError", body: { code: ErrorCode.Cancelled }, frame }, Queue.ui],
    [{ name: "Sound", body: { object: recipient, sound: 1, volume: 1 } }, OTHER_QUEUE],
  ];
  return strays.map(([message, queue]) => ({ name: message.name, queue, bytes: encodeServerMessage(message) }));
}

export function faultsOf(record: PlayRecord): Fault[] {
  const { steps } = accountFor(record);
  return record.players.flatMap(({ role, transcript }, seat) => {
    const faults: Fault[] = [];
    const add = (kind: Fault["kind"], what: string, replacements: Map<Entry, Entry[]>) => {
      const alter = (entries: Entry[]) => {
        const altered = entries.flatMap((entry) => replacements.get(entry) ?? [entry]);
        return kind === "field" ? altered : renumbered(entries, altered);
      };
      faults.push({ kind, what, role, alter });
    };
    for (const { kind: phase, lists } of steps) {
      for (const list of lists.filter(({ who, isPartial }) => who === role && !isPartial)) {
        const judged = judgedIn(list);
        const entries = judged.flatMap(({ order }) => transcript.find((entry) => entry.order === order) ?? []);
        for (const [index, entry] of entries.entries()) {
          const { name, bytes, order, queue } = entry;
          const replace = (kind: Fault["kind"], what: string, ...others: Entry[]) =>
            add(kind, `${name} #${order}: ${what}`, new Map([[entry, others]]));
          // One guid that nobody was ever shown is as good as another.
          const canDiffer = ({ size, path }: Field) =>
            size > 0 && isJudged(name, path) && judged[index]?.fields[path] !== NO_ROLE;
          for (const field of fieldsOf(bytes).filter(canDiffer)) {
            replace("field", field.path, { ...entry, bytes: changed(bytes, field) });
          }
          replace("drop", "dropped");
          // A set-up rule may allow a given's message more than once.
          if (phase === "step") replace("double", "doubled", entry, { ...entry, order: order + 0.5 });
          replace("trailing bytes", "longer", { ...entry, bytes: Buffer.concat([bytes, Buffer.alloc(4)]) });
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
    for (const { kind, title, end, leavers } of record.steps) {
      if (end === undefined) continue;
      const last = transcript.findLast(
        ({ order, direction }) => direction === "received" && order >= start && order < end,
      );
      start = end;
      if (!last || leavers?.includes(role)) continue;
      for (const stray of straysFor(record.start.views[seat]?.guid ?? 0)) {
        add(
          `stray in ${kind}`,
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
