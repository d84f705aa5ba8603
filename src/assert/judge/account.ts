import { decodeServerMessage, isTradeEvent } from "../../protocol/server-messages.js";
import type { Message } from "../../record/message.js";
import type { ExpectedLists, PlayedStep, PlayRecord } from "../../record/record.js";
import { type Heard, judgedIn, type List, type StepResult } from "../../record/results.js";
import type { Entry } from "../../record/transcript.js";
import { Allowances } from "./allowances.js";
import { type Arrived, ambientRulesOf, queueOf } from "./ambient.js";
import { answersTo } from "./answers.js";
import { descriptionsDue } from "./as-altered.js";
import { alignLists, listMatches } from "./compare.js";
import { Describer } from "./describe.js";
import { ledgerStep } from "./ledger.js";
import { adminChangeIn, causeOf } from "./requests.js";
import { Roles } from "./roles.js";
import { NO_RULE, Occasion, ruleFor } from "./set-up.js";
import { storedStep, toldStep } from "./witnesses.js";

// The first half of judging: every received message goes to one step's list, or to one named rule.

const QUEUES = ["ui", "world", "other"] as const;
const AFTER_THE_LAST_STEP = "the scenario is over";

export const Excuse = {
  late: "It answers a request that came too late, and the scenario is played again",
  leaving: "It came as the player disconnected, and the step has no list for that player",
  brokenOff: "It came during set-up that failed, so the scenario is not run",
} as const;

export interface Accounts {
  steps: StepResult[];
  descriptions: string[];
  /** The rule for each message that stands in no list, by its `order`. */
  unlisted: Map<number, string>;
}

interface Player {
  role: string;
  guid: number;
  /** What arrived and is not ambient, what came as zeros, and what was sent. Each step takes its share off the front. */
  arrived: Arrived[];
  zeroed: Arrived[];
  sent: { order: number; cause: string; change?: string }[];
}

function decoded({ order, queue, isBarrier, change, sequenceError, bytes, message }: Entry): Arrived {
  return { order, queue, isBarrier, change, sequenceError, bytes, message: message ?? decodeServerMessage(bytes) };
}

function takeBefore<T extends { order: number }>(entries: T[], end: number): T[] {
  const count = entries.findIndex(({ order }) => order >= end);
  return entries.splice(0, count < 0 ? entries.length : count);
}

const shareOf = ({ role, guid, arrived, zeroed, sent }: Player, end: number): Player => ({
  role,
  guid,
  arrived: takeBefore(arrived, end),
  zeroed: takeBefore(zeroed, end),
  sent: takeBefore(sent, end),
});

const ENDS_AN_EXCHANGE = ["ResetTrade", "ClearTradeAcceptance"];

function allowancesOf(step: PlayedStep, expected: ExpectedLists, player: Player, everyone: Player[]): Allowances {
  const allowances = new Allowances();
  for (const occasion of step.rules ?? []) allowances.grant(ruleFor(occasion), true);
  if (step.kind === "step") {
    for (const rule of player.sent.map(({ cause }) => ruleFor(cause))) if (rule.inSteps) allowances.grant(rule, true);
    return allowances;
  }
  const listsMoreThanTradeEvents = expected[player.role]?.some(({ name }) => !isTradeEvent(name));
  for (const { role, sent } of everyone) {
    for (const rule of sent.map(({ cause }) => ruleFor(cause))) {
      if (rule !== NO_RULE || !listsMoreThanTradeEvents) allowances.grant(rule, role === player.role);
    }
  }
  const listsItems = Object.values(expected).some((list) => list.some(({ name }) => name === "PublicGuid"));
  const isExchange = everyone.some(
    ({ sent, arrived }) =>
      sent.some(({ cause }) => cause === "AcceptTrade") &&
      arrived.some(({ message }) => ENDS_AN_EXCHANGE.includes(message.name)),
  );
  if (isExchange && !listsItems) allowances.grant(ruleFor(Occasion.transfer), true);
  return allowances;
}

class Accountant {
  readonly unlisted = new Map<number, string>();
  readonly describer: Describer;
  private readonly players: Player[];
  /** For each of the scenario's items, the order of the last message that describes it as it no longer is. */
  private readonly items: Map<number, number>;

  constructor(record: PlayRecord) {
    const { players, start, naming } = record;
    const roles = new Roles(start.views, naming);
    this.describer = new Describer(roles, new Map(naming.looks));
    this.items = new Map([...naming.items.map((guid) => [guid, -1] as const), ...(naming.altered ?? [])]);
    const received = players.map(({ transcript }) =>
      transcript.filter(({ direction }) => direction === "received").map(decoded),
    );
    for (const { message } of received.flat()) roles.notice(message);
    for (const due of descriptionsDue(record)) this.describer.describe(decoded(due), 0);
    this.players = players.map(({ role, transcript }, seat) => {
      const entries = received[seat] ?? [];
      const rules = ambientRulesOf(entries, roles);
      for (const [index, { order }] of entries.entries()) if (rules[index]) this.unlisted.set(order, rules[index].what);
      return {
        role,
        guid: start.views[seat]?.guid ?? 0,
        arrived: entries.filter((_, index) => !rules[index]),
        zeroed: entries.filter(({ message }) => message.name === "Zeroed"),
        sent: transcript
          .filter(({ direction }) => direction === "sent")
          .map(({ order, bytes }) => ({ order, cause: causeOf(bytes), change: adminChangeIn(bytes) })),
      };
    });
  }

  get remainder(): Arrived[] {
    return this.players.flatMap(({ arrived }) => arrived);
  }

  /** The properties that a command sets in the next step, but for those that a player finds so in any world. */
  changesBefore(end: number): string[] {
    const sent = this.players.flatMap((player) => player.sent.filter(({ order }) => order < end));
    return [...new Set(sent.flatMap(({ change }) => change ?? []))];
  }

  /** Of several outcomes that will do, the first that came about counts. */
  listsOf(step: PlayedStep, end: number): List[] {
    const shares = this.players.map((player) => shareOf(player, end));
    const heard = new Map<Arrived, Heard>();
    const readings = (step.expected ?? [{}]).map((expected) =>
      shares.flatMap((share) => this.playersLists(step, expected, share, shares, heard)),
    );
    const agrees = (lists: List[]) => lists.every((list) => listMatches(list.expected, judgedIn(list)));
    return readings.find(agrees) ?? readings[0] ?? [];
  }

  private playersLists(
    step: PlayedStep,
    lists: ExpectedLists,
    player: Player,
    everyone: Player[],
    heard: Map<Arrived, Heard>,
  ): List[] {
    const allowances = allowancesOf(step, lists, player, everyone);
    const isLeaving = step.leavers?.includes(player.role);
    const describe = (entry: Arrived): Heard => {
      const { order, bytes } = entry;
      const known = heard.get(entry) ?? this.describer.describe(entry, player.guid);
      heard.set(entry, known);
      return { name: known.name, fields: known.fields, order, bytes: bytes.toString("hex") };
    };
    const ruleOf = (entry: Arrived) => {
      if (step.missed && entry.order >= step.missed.until) return Excuse.late;
      if (isLeaving && !lists[player.role]) return Excuse.leaving;
      // Where a list is given, it must name every trade event.
      if (queueOf(entry) === "other" || (lists[player.role] && isTradeEvent(entry.message.name))) return undefined;
      return allowances.take(entry.message);
    };
    return QUEUES.flatMap((queue) => {
      const expected = (lists[player.role] ?? []).flatMap(({ queue: own, ...message }) =>
        own === queue ? [message] : [],
      );
      const entries = player.arrived.filter((entry) => queueOf(entry) === queue);
      const received =
        step.kind === "set-up"
          ? entries.flatMap((entry) => this.strayIn(entry, ruleOf(entry), describe))
          : withRules(expected, entries, entries.map(describe), allowances, ruleOf, step);
      const zeroed = player.zeroed.filter((entry) => queueOf(entry) === queue).length || undefined;
      const isPartial = isLeaving || step.missed !== undefined || undefined;
      return expected.length + received.length > 0
        ? [{ who: player.role, queue, expected, received, isPartial, zeroed }]
        : [];
    });
  }

  /** Set-up is mostly replies to commands, so its lists hold only what no rule covers. */
  private strayIn(entry: Arrived, rule: string | undefined, describe: (entry: Arrived) => Heard): Heard[] {
    if (rule === undefined) return [describe(entry)];
    this.unlisted.set(entry.order, rule);
    const { name, body } = entry.message;
    const subject = name === "CreateObject" ? body.object : name === "Appraisal" ? body.item : 0;
    // Later descriptions are held against these.
    if (name === "Wares" || entry.order > (this.items.get(subject) ?? Infinity)) describe(entry);
    return [];
  }
}

/** A message that is expected uses up its allowance first, so that a second copy of it is a stray. */
function withRules(
  expected: Message[],
  entries: Arrived[],
  received: Heard[],
  allowances: Allowances,
  ruleOf: (entry: Arrived) => string | undefined,
  { missed }: PlayedStep,
): Heard[] {
  const rows = listMatches(expected, received) ? undefined : alignLists(expected, received);
  const isExtra = (index: number) =>
    Number(entries[index]?.order) >= (missed?.until ?? Infinity) ||
    rows?.some((row) => row.received === received[index] && !row.expected);
  for (const [index, { message }] of entries.entries()) if (rows && !isExtra(index)) allowances.take(message);
  return received.map((each, index) => (isExtra(index) ? { ...each, rule: ruleOf(entries[index] as Arrived) } : each));
}

function closingSteps({ ledger, steps: played }: PlayRecord, steps: readonly StepResult[]): StepResult[] {
  if (!ledger) return [];
  const isAsWritten = ({ lists, missed }: StepResult) =>
    !missed && lists.every((list) => list.isPartial || listMatches(list.expected, judgedIn(list)));
  const hadOneOutcome = played.every(({ expected = [] }) => expected.length <= 1);
  const counted = ledgerStep(ledger, hadOneOutcome && steps.every(isAsWritten));
  const { told, stored } = ledger;
  const isCounted = counted.unread === undefined;
  return [counted, told && toldStep(ledger, told), stored && isCounted && storedStep(ledger, stored, counted)].flatMap(
    (step) => step || [],
  );
}

export function accountFor(record: PlayRecord): Accounts {
  const accountant = new Accountant(record);
  const namesakes = new Map<string, number>();
  function resultOf(step: PlayedStep): StepResult {
    const { kind, sent = [], end, asked, kills, missed, late, blocks } = step;
    const count = (namesakes.get(step.title) ?? 0) + 1;
    namesakes.set(step.title, count);
    const adminChanges = end === undefined || step.rules?.includes(Occasion.count) ? [] : accountant.changesBefore(end);
    const lists: List[] = [
      ...(end === undefined ? [] : accountant.listsOf(step, end)),
      ...(asked ? [{ who: asked.who, queue: "asked" as const, ...answersTo(asked.question, step.title) }] : []),
    ];
    const title = count === 1 ? step.title : `${step.title} (${count})`;
    return {
      title,
      kind,
      claims: step.claims,
      sent,
      lists,
      kills,
      adminChanges: adminChanges.length > 0 ? adminChanges : undefined,
      missed: missed?.reason,
      late,
      blocks,
      outcome: "unjudged",
      known: [],
    };
  }
  const steps = record.steps.map(resultOf);
  const { remainder, unlisted, describer } = accountant;
  if (!record.isClosed) for (const { order } of remainder) unlisted.set(order, Excuse.brokenOff);
  else if (remainder.length > 0) steps.push(resultOf({ title: AFTER_THE_LAST_STEP, kind: "step", end: Infinity }));
  steps.push(...closingSteps(record, steps));
  return { steps, descriptions: describer.firstDescriptions, unlisted };
}
