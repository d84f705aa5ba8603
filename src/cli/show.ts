import { distance } from "fastest-levenshtein";
import { divergencesWithHarms } from "../assert/entry-harms.js";
import { ExitCode } from "../assert/exit-code.js";
import { judge, judgeFindings } from "../assert/pins/verdict.js";
import { CLAIMS } from "../claims/catalogue.js";
import { BUNDLED_DIVERGENCES, loadPins, openDivergences, ownFileFor } from "../engine/divergence-files.js";
import { UserError } from "../errors.js";
import { labelOf, type Run, WHOLE_RUN, withOwnFindings } from "../record/run.js";
import { SavedRun } from "../record/saved-run.js";
import { commandLine, pinCommandOf, rerunOf } from "../report/facts/commands.js";
import { listed } from "../report/facts/wording.js";
import { articleMarkdown, articleText, type Block } from "../report/text/article.js";
import { claimArticle, divergenceArticle, type Source, scenarioArticle } from "../report/text/show.js";
import { SCENARIOS } from "../scenarios/index.js";
import { SLOW_SECONDS } from "../script/scenario.js";
import { BUNDLED_RECORDING, openRecordingTarget } from "../targets/recording-target.js";
import { say } from "./console.js";

const NEAR_MATCHES = 5;

function judgedAgain(run: Run, divergences?: string): Run {
  const own = ownFileFor(divergences);
  const pins = loadPins(own === undefined ? undefined : openDivergences(own), SCENARIOS);
  const judged = {
    ...run,
    rerunFlags: [...run.rerunFlags, ...(own === undefined ? [] : ["--divergences", own])],
    divergences: pins.entries,
    findings: judgeFindings(run.findings, pins),
    scenarios: run.scenarios.map((result) => (result.steps.length > 0 ? judge(result, pins) : result)),
  };
  return { ...judged, divergences: divergencesWithHarms(judged, pins) };
}

/** It is judged with today's pins, and its commands name a build, since playing a recording again shows nothing. */
function bundledRun(run: Run, divergences = BUNDLED_DIVERGENCES): Run {
  // The recording also holds the examples for users' own scenarios.
  const scenarios = run.scenarios.filter((result) => result.case || SCENARIOS.some(({ id }) => id === result.id));
  const target = openRecordingTarget().info;
  return judgedAgain({ ...run, scenarios, target, rerunFlags: ["--build", "PATH"] }, divergences);
}

export function sourceOf(path?: string, divergences?: string): Source {
  const saved = SavedRun.open(path ?? BUNDLED_RECORDING);
  let run = saved.whole();
  if (path === undefined) run = bundledRun(run, divergences);
  else if (run.scenarios.some(({ lacks }) => lacks)) run = judgedAgain(run, divergences);
  else if (divergences !== undefined) {
    throw new UserError(
      `${path} is shown as it was judged. To judge it anew, use: ${commandLine("run", "--recording", path)}`,
    );
  }
  // A run that was killed never got to work these out.
  if (!run.complete) run.divergences = divergencesWithHarms(run);
  const needsSlow = (id: string) =>
    !run.rerunFlags.includes("--slow") && SCENARIOS.some((each) => each.id === id && each.waits >= SLOW_SECONDS);
  return {
    run,
    recordOf: (result) => saved.record(result),
    rerunOf: (result) => rerunOf(run, labelOf(result)) + (needsSlow(result.id) ? " --slow" : ""),
    pinCommand: pinCommandOf(run, path ?? "RUN"),
  };
}

/** Everything that can be shown, by its id. */
function articlesIn(source: Source): Map<string, () => Block[]> {
  const { run } = source;
  const claims = [...CLAIMS.map(({ id }) => id), ...run.scenarios.flatMap((result) => result.claims)];
  return new Map([
    ...claims.map((id) => [id, () => claimArticle(id, source)] as const),
    ...withOwnFindings(run).map((result) => [labelOf(result), () => scenarioArticle(result, source)] as const),
    ...run.divergences.map((entry) => [entry.id, () => divergenceArticle(entry, source)] as const),
  ]);
}

function nearMatches(wanted: string, ids: readonly string[]): string[] {
  const typed = wanted.toLowerCase();
  const containing = ids.filter((id) => id.toLowerCase().includes(typed));
  const distanceTo = (id: string) => distance(typed, id.toLowerCase());
  const alike = ids.filter((id) => id !== WHOLE_RUN && distanceTo(id) <= Math.ceil(typed.length / 3));
  return containing.length > 0 ? containing : alike.sort((a, b) => distanceTo(a) - distanceTo(b));
}

export function showCommand(id: string, path: string | undefined, flags: { markdown?: boolean; divergences?: string }) {
  const articles = articlesIn(sourceOf(path, flags.divergences));
  const ids = [...articles.keys()];
  const article = articles.get(id) ?? articles.get(ids.find((each) => each.toLowerCase() === id.toLowerCase()) ?? id);
  if (!article) {
    const where = path ?? "The bundled recording";
    if (SCENARIOS.some((each) => each.id === id)) throw new UserError(`${where} does not hold the scenario ${id}.`);
    const near = nearMatches(id, ids);
    const hint =
      near.length > 0 ? `Near it: ${listed(near, NEAR_MATCHES)}.` : `This lists ids: ${commandLine("claims")}`;
    throw new UserError(`${where} has no divergence, scenario or claim "${id}". ${hint}`);
  }
  say((flags.markdown ? articleMarkdown : articleText)(article()).trimEnd());
  return ExitCode.AsExpected;
}
