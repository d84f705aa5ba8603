import { differingRows } from "../../assert/judge/compare.js";
import { decodeRequest } from "../../protocol/client-messages.js";
import { ErrorCode } from "../../protocol/numbers.js";
import { decodeServerMessage, type ServerMessage } from "../../protocol/server-messages.js";
import type { Message } from "../../record/message.js";
import type { PlayRecord } from "../../record/record.js";
import { judgedIn, type ScenarioResult, type StepResult } from "../../record/results.js";
import type { Entry } from "../../record/transcript.js";

// What went wrong and what was going on, read in the same way from a random game and from a pinned scenario.

/** A pinned divergence, as a race would meet it. */
export interface Signature {
  id: string;
  symptom: string;
  circumstances: string[];
}

export const Symptom = { lost: "units are lost", doubled: "units are doubled" } as const;

/** The fields that say what happened, and not to whom or how much. */
const TELLING_FIELDS = ["code", "exception", "error", "in"];

export const symptomOf = ({ name, fields }: Message) =>
  [name, ...TELLING_FIELDS.flatMap((key) => (key in fields ? `${key}=${fields[key]}` : []))].join(" ");

export function symptomsIn({ breaches, lists }: StepResult): string[] {
  if (breaches) return [...new Set(breaches.map(({ before, after }) => Symptom[after < before ? "lost" : "doubled"]))];
  const rows = lists.flatMap((list) => differingRows(list.expected, judgedIn(list)));
  const unexpected = rows.flatMap(({ received }) => (received ? symptomOf(received) : []));
  const missing = rows.flatMap(({ expected }) => (expected ? `no ${symptomOf(expected)}` : []));
  return [...new Set(unexpected.length > 0 ? unexpected : missing)];
}

/** Races make these requests, and what counts is what comes of them. Any other is a circumstance in itself. */
const JUDGED_BY_EFFECT = [
  ...["OpenTrade", "AddToTrade", "AcceptTrade", "DeclineTrade", "ResetTrade", "CloseTrade", "LogOff"],
  ...["PutInContainer", "Drop", "Give", "SplitToContainer", "SplitToGround", "Merge", "Talk"],
];

const isError = ({ name, body }: ServerMessage, code: number) => name === "WeenieError" && body.code === code;

function effectOf({ name, body }: ServerMessage): string | undefined {
  if (name === "SetStackSize") return "a stack changes size";
  if (name === "Transient" && body.text.startsWith("TryCreateInInventory")) return "a gift finds no room";
  const isOnTheGround = name === "MoveItem" || (name === "CreateObject" && body.weenie.stack && body.physics.position);
  return isOnTheGround ? "an item is on the ground" : undefined;
}

/** One player's part. A transfer runs from the accept that two texts follow until the trade is complete. */
function circumstancesFor(transcript: readonly Entry[], isKilled: boolean): string[] {
  const found: string[] = [];
  const transfer: string[] = [];
  const recent: string[] = [];
  /** What the player has been told to forget. */
  const gone = new Set<number>();
  let isInTransfer = false;
  /** The barrier behind a logout shows when the server handled it. */
  let pingsUntilLogout = Infinity;
  let pingsOwed = 0;
  function note(what?: string): void {
    if (what) found.push(what);
    if (what && isInTransfer) transfer.push(`${what} during a transfer`);
  }
  for (const { direction, name, bytes, isBarrier } of transcript) {
    if (direction === "sent") {
      if (name === "Ping") pingsOwed++;
      if (name === "LogOff") pingsUntilLogout = pingsOwed + 1;
      if (name === "Merge") found.push("a merge");
      if (name === "Talk") note(/@setproperty (\S+)/.exec(String(Object.values(decodeRequest(bytes).body)))?.[1]);
      continue;
    }
    if (name === "PingResponse" && isBarrier) {
      pingsOwed--;
      if (--pingsUntilLogout === 0) note("a logout");
    }
    const message = decodeServerMessage(bytes);
    if (message.frame) recent.push(name);
    if (recent.slice(-3).join(" ") === "AcceptTrade Transient Transient") isInTransfer = true;
    note(effectOf(message));
    if (message.name === "InventoryRemove") gone.add(message.body.item);
    if (message.name === "DeleteObject") gone.add(message.body.object);
    if (message.name === "CreateObject") gone.delete(message.body.object);
    if (message.name === "SetStackSize" && gone.has(message.body.item))
      found.push("a stack that has gone changes size");
    if (name === "RegisterTrade" && pingsUntilLogout <= 0) found.push("a trade opens during a logout");
    if (name === "PlayerDescription") pingsUntilLogout = Infinity;
    const isCutShort = name === "PlayerDescription" && isKilled && isInTransfer;
    if (isCutShort) note("a kill");
    if (isCutShort || isError(message, ErrorCode.TradeComplete)) found.push("a transfer", ...transfer);
    if (["PlayerDescription", "ResetTrade", "ClearTradeAcceptance"].includes(name)) {
      isInTransfer = false;
      transfer.length = 0;
    }
  }
  return found;
}

export function circumstancesOf({ players, steps }: PlayRecord): string[] {
  const isKilled = steps.some(({ kills }) => kills);
  const requests = steps.flatMap(({ sent = [] }) => sent.flatMap(({ requests }) => requests));
  const all = [
    ...players.flatMap(({ transcript }) => circumstancesFor(transcript, isKilled)),
    ...requests.filter((name) => !JUDGED_BY_EFFECT.includes(name)),
    ...(isKilled ? ["a kill"] : []),
  ];
  return [...new Set(all)].sort();
}

export const signaturesOf = ({ steps }: ScenarioResult, circumstances: string[]): Signature[] =>
  steps.flatMap((step) =>
    step.known.flatMap((id) => symptomsIn(step).map((symptom) => ({ id, symptom, circumstances }))),
  );

/** A pin explains a symptom where all of its own circumstances came about too. The one with the most fits best. */
export const explanationOf = (known: readonly Signature[], symptom: string, circumstances: readonly string[]) =>
  known
    .filter((each) => each.symptom === symptom && each.circumstances.every((one) => circumstances.includes(one)))
    .sort((a, b) => b.circumstances.length - a.circumstances.length)[0];
