import { claimById } from "../../claims/catalogue.js";
import { MESSAGES_OF } from "../../claims/messages.js";
import { isTradeEvent } from "../../protocol/server-messages.js";
import { type Message, parseMessage } from "../../record/message.js";
import type { ScenarioResult, StepResult } from "../../record/results.js";
import { differingKeys, type Row, resembles } from "./compare.js";
import { changesTheOutcome, isRefusal, rowsAt } from "./effects.js";
import { generalised, Level } from "./placeholders.js";

// Which claims a difference breaks. One that shows in a hundred steps breaks the claim about it, and not those of the steps.

export interface Blame {
  broken: string[];
  /** A step that tests them differs, and the cause may lie elsewhere. */
  inDoubt: string[];
}

type Played = Pick<ScenarioResult, "claims" | "steps">;

const PATTERNS = Object.entries(MESSAGES_OF).flatMap(([claim, lines]) =>
  lines.map((line) => {
    const [, recipient, rest = ""] = /^(?:(own|other) )?(.*)/.exec(line) ?? [];
    const { name, fields } = parseMessage(rest);
    const entries = Object.entries(fields);
    const keys = entries.flatMap(([key, value]) => (value === "" ? [key] : []));
    return { claim, recipient, name, keys, fields: Object.fromEntries(entries.filter(([, value]) => value !== "")) };
  }),
);
type Pattern = (typeof PATTERNS)[number];
const TEXTS = PATTERNS.filter(({ fields }) => "text" in fields);

const keysOf = ({ expected, received }: Row) => (expected && received ? differingKeys(expected, received) : []);
const wordsOf = (message?: Message) => message?.fields.text && generalised(message.fields.text, Level.numbers);
const subjectOf = ({ expected, received }: Row) => (expected ?? received) as Message;
/** The same for one difference in whichever step it shows. */
const signatureOf = (row: Row) =>
  JSON.stringify([row.expected?.name, row.received?.name, wordsOf(row.expected), wordsOf(row.received), keysOf(row)]);

/** Another of the server's usual texts is no rewording: it shows that the server has decided otherwise. */
const isAnotherAnswer = (row: Row) =>
  (!row.expected || keysOf(row).includes("text")) &&
  TEXTS.some((text) => row.received && resembles(text, row.received));

/** Words and sounds, and extra messages that have nothing to do with trading. */
function isIncidental(row: Row): boolean {
  const subject = subjectOf(row);
  if (["Transient", "Chat", "Sound"].includes(subject.name)) return !isAnotherAnswer(row);
  return !row.expected && !isTradeEvent(subject.name) && !isRefusal(subject) && !changesTheOutcome(row);
}

/** A claim about the very field that differs comes before one about the whole message. */
function claimsAbout(row: Row, recipient: string, patterns: readonly Pattern[]): string[] {
  const subject = subjectOf(row);
  const fitting = patterns.filter(
    ({ name, fields, ...pattern }) =>
      (pattern.recipient ?? recipient) === recipient &&
      resembles({ name: name === "*" ? subject.name : name, fields }, subject),
  );
  const byField = fitting.filter(({ keys }) => keys.some((key) => keysOf(row).includes(key)));
  return (byField.length > 0 ? byField : fitting.filter(({ keys }) => keys.length === 0)).map(({ claim }) => claim);
}

const claimsOf = ({ kind, claims }: StepResult, played: Played) =>
  kind === "given" || kind === "set-up" ? [] : (claims ?? played.claims);

/** The differing messages of a step, each with the claims about it: among those that the step tests, and about its text. */
function differencesAt(step: StepResult, played: Played) {
  const tested = PATTERNS.filter(({ claim }) => claimsOf(step, played).includes(claim));
  return step.lists.flatMap((list) => {
    const recipient = list.who === step.sent[0]?.who ? "own" : "other";
    return rowsAt({ ...step, lists: [list] }).map((row) => {
      const about = (patterns: Pattern[]) => (isAnotherAnswer(row) ? [] : claimsAbout(row, recipient, patterns));
      return { row, isAsked: list.queue === "asked", cited: about(tested), ofText: about(TEXTS) };
    });
  });
}

/** Gives what tells, for a step of these results that differs, which claims it breaks. */
export function blameIn(results: readonly Played[]): (step: StepResult, played: Played) => Blame {
  const fresh = results.flatMap((played) =>
    played.steps.flatMap((step) => (step.outcome === "new" ? differencesAt(step, played) : [])),
  );
  /** The differences that break a claim about their message where that is tested. */
  const explained = new Map(fresh.flatMap(({ row, cited }) => (cited.length > 0 ? [[signatureOf(row), cited]] : [])));

  return (step, played) => {
    const tested = claimsOf(step, played);
    /** A claim about a message is broken by that message alone. */
    const open = tested.filter((claim) => !Object.hasOwn(MESSAGES_OF, claim));
    const differences = differencesAt(step, played);
    const earlier = played.steps.slice(0, played.steps.indexOf(step));
    const mayFollow = earlier.some((each) => rowsAt(each).some(changesTheOutcome));
    // Where the move had another outcome, all the messages of the expected one are missing, and none is the cause.
    const isDerailed = differences.some(({ row }) => changesTheOutcome(row) && !explained.has(signatureOf(row)));
    const isAtTheEnd = step.kind === "ledger" || step.kind === "evidence";
    const hasMoves = played.steps.some(({ kind, sent }) => kind === "step" && sent.length > 0);
    const isSure = !mayFollow && !(isAtTheEnd && hasMoves) && (step.claims !== undefined || open.length === 1);

    const blame: Blame = { broken: [], inDoubt: [] };
    const suspected = isSure ? blame.broken : blame.inDoubt;
    for (const { row, isAsked, cited, ofText } of differences) {
      const cause = ofText.length > 0 ? ofText : explained.get(signatureOf(row));
      if (isAsked) {
        if (subjectOf(row).name !== "Logged") suspected.push(...(isAtTheEnd ? open : tested));
      } else if (cited.length > 0) {
        (mayFollow ? blame.inDoubt : blame.broken).push(...cited);
      } else if (cause) {
        if (!isDerailed && !mayFollow) blame.broken.push(...cause);
        if (changesTheOutcome(row)) blame.inDoubt.push(...open);
      } else if (isIncidental(row)) {
        // Only its author knows what a claim outside the catalogue is about.
        suspected.push(...open.filter((claim) => !claimById(claim)));
      } else if (open.length > 0) suspected.push(...open);
      else blame.inDoubt.push(...tested);
    }
    const broken = [...new Set(blame.broken)];
    return { broken, inDoubt: [...new Set(blame.inDoubt)].filter((claim) => !broken.includes(claim)) };
  };
}
