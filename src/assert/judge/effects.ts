import { claimById } from "../../claims/catalogue.js";
import { isTradeEvent } from "../../protocol/server-messages.js";
import { EFFECTS, type Effect, type Harm, worstHarmOf } from "../../record/harm.js";
import type { Message } from "../../record/message.js";
import { judgedIn, type List, type ScenarioResult, type StepResult } from "../../record/results.js";
import { differingKeys, differingRows, matches, type Row } from "./compare.js";

// What a difference does to the players, worked out from the evidence and the rule that was broken.

type Played = Pick<ScenarioResult, "claims" | "steps">;

/** The lines of the count, the database, the log and the questions. */
const EFFECT_OF_LINE: Record<string, Effect> = {
  Doubled: "doubles",
  Lost: "destroys",
  Orphaned: "destroys",
  Altered: "alters",
  Lacks: "alters",
  Bypassed: "bypasses",
  Stuck: "sticks",
  Busy: "sticks",
  Logged: "logs",
};

/** The messages which show that a request was carried out. */
const DEEDS = new Set([
  ...["ContainId", "WieldItem", "MoveItem", "InventoryRemove", "SetStackSize", "PublicGuid"],
  ...["CreateObject", "DeleteObject", "PickupEvent", "ParentEvent", "ViewContents", "Wares"],
  ...["RegisterTrade", "AddToTrade", "ResetTrade"],
]);
const REFUSALS = ["SaveFailed", "TradeFailure", "WeenieError", "WeenieErrorWithText", "ClearTradeAcceptance"];
/** Refusals which say that the player is still taken up with something. */
const HELD_UP = /^(AlreadyTrading|TooBusy|TradeInProgress)\(/;

const codeOf = (message?: Message) => String(message?.fields.code ?? message?.fields.reason);
export const isRefusal = (message?: Message) =>
  REFUSALS.includes(message?.name ?? "") && !codeOf(message).startsWith("TradeComplete(");
const isSurpriseRefusal = ({ expected, received }: Row) => !expected && isRefusal(received);
const isDeed = (message?: Message) => DEEDS.has(message?.name ?? "");

/** A new difference is held against its pin, so that only what is new counts. A known one is held against the scenario. */
export const dueAt = ({ outcome }: StepResult, list: List) => (outcome === "new" && list.pinned) || list.expected;

export const differingListsIn = (step: StepResult) =>
  step.lists.filter(({ isNew, pinned }) => (step.outcome === "new" ? isNew : step.outcome === "known" && pinned));

/** A message that merely came out of turn is neither missing nor extra, and makes one row. */
function withReorderings(rows: Row[]): Row[] {
  const extras = rows.filter(({ expected }) => !expected);
  const taken = new Set<Row>();
  const paired = rows.map((row) => {
    const { expected, received } = row;
    const twin =
      expected && !received && extras.find((each) => !taken.has(each) && matches(expected, each.received as Message));
    if (twin) taken.add(twin);
    return twin ? { ...twin, expected } : row;
  });
  return paired.filter((row) => !taken.has(row));
}

/** Nothing is missing from a list that was cut short. */
export const rowsAt = (step: StepResult): Row[] =>
  differingListsIn(step).flatMap((list) =>
    withReorderings(differingRows(dueAt(step, list), judgedIn(list))).filter((row) => row.received || !list.isPartial),
  );

const isUndone = ({ expected, received }: Row) => !received && isDeed(expected);
const listsMoreWares = ({ expected, received }: Row) =>
  Object.keys(received?.fields ?? {}).some((key) => /^sold\.\d+\.object$/.test(key) && !expected?.fields[key]);
const isDoneToo = (row: Row) => isDeed(row.received) && (!row.expected || listsMoreWares(row));

const isAnEnding = (name: string) => isTradeEvent(name) || name === "CloseContainer";

/** The move had another outcome, so what comes after it may merely follow from that. Other words are no other outcome. */
export const changesTheOutcome = (row: Row) =>
  isUndone(row) || isDoneToo(row) || (!row.received && isAnEnding(row.expected?.name ?? ""));

/** A move may have been turned down, so that the scenario never came to what it is about. */
export const mayBeTurnedDown = ({ steps }: Pick<Played, "steps">) =>
  steps
    .filter(({ outcome }) => outcome === "new")
    .flatMap(rowsAt)
    .some((row) => isUndone(row) || isSurpriseRefusal(row) || (!row.expected && row.received?.name === "Transient"));

const statesARule = (id: string) => (claimById(id) as { isRule?: boolean } | undefined)?.isRule === true;

function isUnderARule(step: StepResult, { claims }: Played): boolean {
  if (step.kind === "given" || step.kind === "set-up") return false;
  return step.claims?.length ? step.claims.some(statesARule) : claims.length > 0 && claims.every(statesARule);
}

/** An item's physics state and flags follow from where it lies just now. */
const LASTING = /^(sold\.\d+\.)?(weenie\.|model\.|physics\.(?!state|flags))/;

/** A description lists a lasting property only where it is not as in the item's first description. */
export function alteredPropertiesIn({ expected, received }: Row): string[] {
  const keys = expected && received ? differingKeys(expected, received) : [];
  if (received?.name !== "Appraisal") return isDeed(received) ? keys.filter((key) => LASTING.test(key)) : [];
  return keys.includes("success") ? [] : keys.filter((key) => key.includes(".") && !key.startsWith("frame."));
}

/** It was carried out, although it should have been refused or a rule speaks against it. */
function goesThrough(step: StepResult, rows: readonly Row[], played: Played): boolean {
  if (!rows.some(isDoneToo)) return false;
  const refusing = step.lists.filter((list) => dueAt(step, list).some(isRefusal));
  if (refusing.length === 0) return isUnderARule(step, played);
  return refusing.some((list) => !judgedIn(list).some(isRefusal));
}

/** A given may list no deeds, and then only the refusal shows that nothing was done. */
function isRefusedAt(step: StepResult): boolean {
  const rows = rowsAt(step);
  const isRefusedGiven = step.kind === "given" && rows.some(isSurpriseRefusal);
  return (isRefusedGiven || rows.some(isUndone)) && !rows.some(isDoneToo);
}

function effectsOfLine({ received }: Row, step: StepResult, played: Played): Effect[] {
  const effect = received && Object.hasOwn(EFFECT_OF_LINE, received.name) ? EFFECT_OF_LINE[received.name] : undefined;
  if (effect && effect !== "alters") return [effect];
  const earlier = played.steps.slice(0, played.steps.indexOf(step));
  // Things are not where the scenario has them because a move was refused. That harms nobody.
  if (earlier.some(isRefusedAt) || !(effect || step.kind === "question")) return [];
  const isBypassed = isUnderARule(step, played) || earlier.some((each) => goesThrough(each, rowsAt(each), played));
  return isBypassed ? ["bypasses"] : effect ? [effect] : [];
}

function effectAt(step: StepResult, played: Played): Effect {
  const rows = rowsAt(step);
  const isAsked = differingListsIn(step).some(({ queue }) => queue === "asked");
  const isHeldUp = rows.some(isUndone) && rows.some(({ received }) => HELD_UP.test(codeOf(received)));
  const effects = [
    ...(isAsked ? rows.flatMap((row) => effectsOfLine(row, step, played)) : []),
    rows.flatMap(alteredPropertiesIn).length > 0 && "alters",
    goesThrough(step, rows, played) && "bypasses",
    isHeldUp && "sticks",
  ];
  return EFFECTS.find((effect) => effects.includes(effect)) ?? "says";
}

/** For a step whose outcome is `new` or `known`. */
export function harmAt(step: StepResult, played: Played): Harm {
  const soFar = played.steps.slice(0, played.steps.indexOf(step) + 1);
  const adminChanges = [...new Set(soFar.flatMap((each) => each.adminChanges ?? []))];
  return {
    effect: effectAt(step, played),
    trigger: soFar.some(({ kills }) => kills) ? "crash" : "player",
    adminChanges: adminChanges.length > 0 ? adminChanges : undefined,
  };
}

/** The worst of what is new in a scenario, or else of what is known. A pin that did not occur harms nobody. */
export function harmOfScenario(result: ScenarioResult): Harm | undefined {
  const isNew = result.verdict === "new-divergence";
  const steps = result.steps.filter(({ outcome }) => outcome === (isNew ? "new" : "known"));
  const worst = worstHarmOf(steps.map((step) => harmAt(step, result)));
  return worst ?? (isNew ? { effect: "says", trigger: "player" } : undefined);
}
