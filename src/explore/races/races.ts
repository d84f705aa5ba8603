import { runFindings } from "../../assert/judge/evidence.js";
import { withoutPrefix } from "../../assert/pins/closing-lines.js";
import { type Pins, stepPinsOf } from "../../assert/pins/pins.js";
import type { Played } from "../../engine/play.js";
import { runJobs } from "../../engine/runner.js";
import { UserError } from "../../errors.js";
import { parseMessage } from "../../record/message.js";
import type { ScenarioResult } from "../../record/results.js";
import { errorsIn } from "../../sandbox/log.js";
import { type Scenario, SLOW_SECONDS } from "../../script/scenario.js";
import { openTarget } from "../../targets/open.js";
import { Skipped, type Target } from "../../targets/target.js";
import type { ExploreOptions } from "../explore.js";
import { scenarioOf, sourceOf } from "../phrases.js";
import { shrink } from "../shrink.js";
import { failingExcerpt } from "./excerpts.js";
import { actionsIn, type Deed, gameAt, hasKill, lengthsOf, type Venue } from "./games.js";
import { linesOf, optionsOf } from "./lines.js";
import {
  circumstancesOf,
  explanationOf,
  type Signature,
  Symptom,
  signaturesOf,
  symptomOf,
  symptomsIn,
} from "./symptoms.js";
import { Tables } from "./tables.js";

const GAMES_AT_ONCE = 32;
const REPLAYS = 8;
const PROGRESS_EVERY = 2000;

export interface RaceOptions extends ExploreOptions {
  pins: Pins;
  scenarios: readonly Scenario[];
}

export interface Finding {
  symptom: string;
  circumstances: string[];
  game: Deed[];
  result: ScenarioResult;
}

export interface Races {
  actions: number;
  /** How many games showed each pinned divergence. */
  setAside: Map<string, number>;
  /** Why games could not be played. */
  problems: string[];
  /** Errors in the sandbox's log that no pin explains. */
  logged: string[];
  finding?: Finding & { source: string; replays: number; repeats: number };
}

function pinnedScenarios({ pins, scenarios }: RaceOptions): Scenario[] {
  const faults = pins.entries.filter(({ kind }) => kind !== "document").map(({ id }) => id);
  return scenarios
    .filter(({ waits }) => waits < SLOW_SECONDS)
    .filter(({ id }) => pins.stepsIn.get(id)?.some((pin) => faults.includes(pin.id)));
}

/** Plays the scenarios, to learn what their pins look like. The bundled recording shows those that the target skips. */
async function signaturesIn(pinned: Scenario[], target: Target, options: RaceOptions): Promise<Signature[]> {
  const { pins, signal, concurrency } = options;
  const signatures: Signature[] = [];
  const skipped: Scenario[] = [];
  function onPlayed({ result, record }: Played): void {
    if (record) signatures.push(...signaturesOf(result, circumstancesOf(record)));
    else skipped.push(...pinned.filter(({ id }) => id === result.id));
  }
  const jobs = pinned.map((scenario) => ({ scenario, round: 1 }));
  const problem = await runJobs(target, jobs, { pins, signal, concurrency, onPlayed });
  if (problem !== undefined) throw new UserError(problem);
  if (skipped.length === 0 || target.info.kind === "recording") return signatures;
  const recording = await openTarget({ kind: "recording" });
  return [...signatures, ...(await signaturesIn(skipped, recording, options).finally(() => recording.stop()))];
}

async function venueOf(target: Target): Promise<Venue> {
  const seats = await target
    .seat({ id: "", players: 3 })
    .catch((error: unknown) => (error instanceof Skipped ? undefined : Promise.reject(error)));
  await seats?.release(true);
  return { players: seats ? 3 : 2, canKill: target.info.kind === "build", isPrivate: seats?.isPrivate ?? false };
}

/** An error is pinned by its kind and place, wherever it turns up. */
function unpinnedErrors(log: string, pins: Pins): string[] {
  const logs = stepPinsOf(pins).flatMap(
    ({ written }) => ({ ...written.received, ...written.edits })["log asked"] ?? [],
  );
  const pinned = [logs.map(withoutPrefix).map(parseMessage), ...pins.changes.map((it) => it.received)];
  const known = pinned.flat().map(symptomOf);
  const [{ lists = [], excerpts = [] } = {}] = runFindings({ logged: errorsIn(log).errors, stored: [] });
  const errors = lists.flatMap(({ received }) => received.map(symptomOf));
  return excerpts.filter((_, index) => !known.includes(String(errors[index])));
}

const newSymptoms = ({ result }: Played) =>
  result.steps.filter(({ outcome }) => outcome === "new").flatMap((step) => symptomsIn(step));

const isMiscount = (symptom: string) => symptom === Symptom.lost || symptom === Symptom.doubled;

/** The players are none the worse for a wrong count. After anything else, they make way for new ones. */
const isFit = (played: Played) => !played.result.ending && newSymptoms(played).every(isMiscount);

async function playRaces(target: Target, options: RaceOptions): Promise<Races> {
  const { seed, signal, say, pins, concurrency = GAMES_AT_ONCE } = options;
  const id = `explored/race-${seed}`;
  const venue = await venueOf(target);
  const pinned = pinnedScenarios(options);
  const learning = signaturesIn(pinned, target, options);
  // Where there is room, those scenarios play beside the first games and share their kill.
  if (!venue.canKill || pinned.length + concurrency > target.capacity) await learning;
  say(`Races begin, with ${venue.players} players and ${venue.canKill ? "with" : "no"} kills.`);
  // A game that was printed earlier may be pinned under this very id.
  const tables = new Tables(target, { pins: { ...pins, stepsIn: new Map() }, signal }, concurrency);
  const races: Races = { actions: 0, setAside: new Map(), problems: [], logged: [] };

  async function trial(next: () => Deed[] | undefined) {
    let game: Deed[] | undefined;
    const played = await tables.play(() => {
      game = signal.aborted ? undefined : next();
      return game && scenarioOf(id, optionsOf(game), linesOf(game));
    }, isFit);
    signal.throwIfAborted();
    if (played?.lost) throw played.lost;
    if (!played || !game) return undefined;
    const { result, record } = played;
    const known = await learning;
    const symptoms = newSymptoms(played);
    const circumstances = record && symptoms.length > 0 ? circumstancesOf(record) : [];
    const seen = symptoms.map((symptom) => ({ symptom, pin: explanationOf(known, symptom, circumstances)?.id }));
    const found = { circumstances, game, result };
    return {
      ...found,
      pinned: new Set(seen.flatMap(({ pin }) => pin ?? [])),
      findings: seen.flatMap(({ symptom, pin }): Finding[] => (pin ? [] : [{ ...found, symptom }])),
    };
  }

  const findings: Finding[] = [];
  async function search(length: number, index: number): Promise<void> {
    const outcome = await trial(() => (findings.length > 0 ? undefined : gameAt(seed, index, length, venue)));
    if (!outcome) return;
    const { result } = outcome;
    if (findings.length === 0 && outcome.findings[0]) say(`Game ${index + 1}: ${outcome.findings[0].symptom}.`);
    findings.push(...outcome.findings);
    for (const pin of outcome.pinned) races.setAside.set(pin, (races.setAside.get(pin) ?? 0) + 1);
    if (result.verdict === "not-run" || result.verdict === "skipped") {
      races.problems.push(String(result.reason));
      return;
    }
    races.actions += length;
    if (races.actions % PROGRESS_EVERY < length) say(`${races.actions} actions played`);
  }
  // A kill waits for every game in play, so games with and without one take turns.
  const searches: Promise<void>[] = [];
  for (const [index, length] of lengthsOf(options.actions, venue).entries()) {
    const isTurnOver = index > 0 && hasKill(index, venue) !== hasKill(index - 1, venue);
    if (isTurnOver) await Promise.all([learning, ...searches.splice(0)]);
    searches.push(search(length, index));
  }
  await Promise.all([learning, ...searches]);
  races.logged = unpinnedErrors(target.readLog?.() ?? "", pins);

  const [first] = findings.sort((a, b) => a.game.length - b.game.length);
  if (!first) return races;
  say(`Shrinking a game of ${actionsIn(first.game)} actions.`);
  const shown = new Map([[first.game, first]]);
  async function fails(game: Deed[]): Promise<Deed[] | undefined> {
    const finding = (await trial(() => game))?.findings.find(({ symptom }) => symptom === first?.symptom);
    if (finding && game.length < Math.min(...[...shown.keys()].map(({ length }) => length))) {
      say(`It still shows with ${game.length} lines.`);
    }
    if (finding) shown.set(game, finding);
    return finding?.game;
  }
  // The closing opens can only show a stuck player.
  const whole = isMiscount(first.symptom) ? first.game.filter(({ is }) => is !== "reopen") : first.game;
  shown.set(whole, first);
  const shrunk = async () => shrink(await failingExcerpt(whole, fails), fails, { isThorough: false });
  const game = await (optionsOf(first.game).crashes ? shrunk() : tables.reservedFor(shrunk));
  const repeats = (await Promise.all(Array.from({ length: REPLAYS }, () => fails(game)))).filter(Boolean).length;
  const source = sourceOf(id, optionsOf(game), linesOf(game));
  return { ...races, finding: { ...(shown.get(game) ?? first), source, replays: REPLAYS, repeats } };
}

/** Whatever ends the search also calls off the games that are still waiting. */
export function exploreRaces(target: Target, options: RaceOptions): Promise<Races> {
  const over = new AbortController();
  const signal = AbortSignal.any([options.signal, over.signal]);
  return playRaces(target, { ...options, signal }).finally(() => over.abort());
}
