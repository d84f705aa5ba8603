import type { Divergence } from "../assert/divergences.js";
import type { ScenarioResult } from "../assert/results.js";
import { isJudged } from "../assert/unjudged.js";
import { play } from "../harness/play.js";
import { replayCast } from "../harness/replay.js";
import type { Scenario } from "../harness/scenario.js";
import type { Field } from "../protocol/codec.js";
import { Queue } from "../protocol/numbers.js";
import { decodeServerMessage, encodeServerMessage, fieldsOf } from "../protocol/server-messages.js";
import type { Entry, Played } from "../report/transcript.js";

/** One alteration of one player's recorded transcript. */
export interface Fault {
  kind: "field" | "drop" | "double" | "swap" | "trailing bytes" | "stray event";
  what: string;
  role: string;
  alter(transcript: Entry[]): Entry[];
}

const SEQUENCE_OFFSET = 8;
const isEvent = ({ direction, bytes }: Entry) => direction === "received" && decodeServerMessage(bytes).frame;

/** A server that really sent more or fewer events would number them rightly, so the numbers must give nothing away. */
function renumbered(original: Entry[], altered: Entry[]): Entry[] {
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

function strayAt(entry: Entry, order: number, recipient: number): Entry {
  const frame = { recipient, sequence: 0 };
  const bytes = encodeServerMessage({ name: "DeclineTrade", body: { who: recipient }, frame });
  return { ...entry, order, direction: "received", name: "DeclineTrade", queue: Queue.ui, bytes };
}

export function faultsOf({ result, players, start }: Played): Fault[] {
  return players.flatMap(({ role, transcript }, seat) => {
    const guid = start?.views[seat]?.guid ?? 0;
    const faults: Fault[] = [];
    const add = (kind: Fault["kind"], what: string, replacements: Map<Entry, Entry[]>) => {
      const alter = (entries: Entry[]) => {
        const altered = entries.flatMap((entry) => replacements.get(entry) ?? [entry]);
        return kind === "field" ? altered : renumbered(entries, altered);
      };
      faults.push({ kind, what, role, alter });
    };
    const lists = result.steps.flatMap(({ isJudged, lists }) =>
      isJudged ? lists.filter(({ who }) => who === role) : [],
    );
    for (const { raw, received } of lists) {
      const entries = raw.flatMap(({ order }) => transcript.find((entry) => entry.order === order) ?? []);
      for (const [index, entry] of entries.entries()) {
        const { name, bytes, order } = entry;
        const replace = (kind: Fault["kind"], what: string, ...others: Entry[]) =>
          add(kind, `${name} #${order}: ${what}`, new Map([[entry, others]]));
        for (const field of fieldsOf(bytes).filter(({ size, path }) => size > 0 && isJudged(name, path))) {
          replace("field", field.path, { ...entry, bytes: changed(bytes, field) });
        }
        replace("drop", "dropped");
        replace("double", "doubled", entry, { ...entry, order: order + 0.5 });
        replace("trailing bytes", "longer", { ...entry, bytes: Buffer.concat([bytes, Buffer.alloc(4)]) });
        replace("stray event", "after a stray", strayAt(entry, order - 0.5, guid), entry);
        replace("stray event", "before a stray", entry, strayAt(entry, order + 0.5, guid));
        const neighbour = entries[index + 1];
        if (!neighbour || received[index] === received[index + 1]) continue;
        const swapped = new Map([
          [entry, [{ ...neighbour, order }]],
          [neighbour, [{ ...entry, order: neighbour.order }]],
        ]);
        add("swap", `${name} #${order}: swapped with the next`, swapped);
      }
    }
    const last = transcript.at(-1);
    const hasLeft = result.steps.some(({ title }) => new RegExp(`${role} (disconnects|falls silent)`).test(title));
    if (last && !hasLeft)
      add("stray event", "a stray at the very end", new Map([[last, [last, strayAt(last, last.order + 0.5, guid)]]]));
    return faults;
  });
}

/** Plays the scenario against its recording, with the fault in it. */
export async function playWith(
  fault: Pick<Fault, "role" | "alter">,
  scenario: Scenario,
  played: Played,
  divergences: readonly Divergence[],
): Promise<ScenarioResult> {
  const players = played.players.map((player) =>
    player.role === fault.role ? { ...player, transcript: fault.alter(player.transcript) } : player,
  );
  const cast = async () => replayCast({ ...played, players });
  return (await play(scenario, { cast }, { divergences })).result;
}
