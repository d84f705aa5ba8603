import { type Blame, blameIn } from "../../assert/judge/blame.js";
import type { ScenarioResult, Verdict } from "../../record/results.js";
import { type Run, withOwnFindings } from "../../record/run.js";
import { isPreparation } from "./steps.js";
import type { Entry } from "./wording.js";

/** What a run says about a claim, from the most to the least telling, and the verdict whose colour it takes. */
export const STANDINGS = {
  "new divergence": "new-divergence",
  "in doubt": "new-divergence",
  "no longer differs": "new-divergence",
  "known divergence": "known-divergence",
  "not run": "not-run",
  holds: "conforms",
  skipped: "skipped",
} as const satisfies Record<string, Verdict>;
type Standing = keyof typeof STANDINGS;

export const IN_DOUBT =
  "A step that tests this claim differs, and the suite cannot tell whether this claim is the one at fault.";

export interface ClaimResult {
  /** None if the run holds no scenario that tests the claim. */
  standing?: Standing;
  /** The first round of each scenario that tests it. */
  scenarios: ScenarioResult[];
  /** The divergences that name it, and that the run showed. */
  divergences: Entry[];
}

/** The report asks about every claim in turn, so what a run's new differences break is worked out once. */
const blames = new WeakMap<Run, Blame[]>();

function blamesOf(run: Run): Blame[] {
  const known = blames.get(run);
  if (known) return known;
  const blameFor = blameIn(run.scenarios);
  const found = run.scenarios.flatMap((result) =>
    result.steps.filter(({ outcome }) => outcome === "new").map((step) => blameFor(step, result)),
  );
  blames.set(run, found);
  return found;
}

/** What the scenario says of a claim that no new difference is laid to. */
function standingIn(result: ScenarioResult, claim: string, entries: readonly Entry[]): Standing {
  const { verdict, stale, ending, blockedAt } = result;
  const claimsOf = (id: string) => entries.find((entry) => entry.id === id)?.claims;
  const steps = result.steps.filter((step) => !isPreparation(step));
  if (stale.some(({ id }) => claimsOf(id)?.includes(claim))) return "no longer differs";
  if (verdict === "skipped") return "skipped";
  const isJudged = steps.every(({ outcome, lacksExpectation }) => outcome !== "unjudged" || lacksExpectation);
  return verdict === "not-run" || ending || blockedAt || !isJudged ? "not run" : "holds";
}

export function claimResultOf(run: Run, claim: string): ClaimResult {
  const results = withOwnFindings(run);
  const citing = results.filter(({ claims }) => claims.includes(claim));
  const divergences = run.divergences.filter(
    ({ id, claims }) => claims.includes(claim) && results.some((result) => result.divergences.includes(id)),
  );
  const found = citing.map((result) => standingIn(result, claim, run.divergences));
  if (blamesOf(run).some(({ broken }) => broken.includes(claim))) found.push("new divergence");
  if (blamesOf(run).some(({ inDoubt }) => inDoubt.includes(claim))) found.push("in doubt");
  if (divergences.length > 0) found.push("known divergence");
  const standing = (Object.keys(STANDINGS) as Standing[]).find((each) => found.includes(each));
  return { standing, scenarios: citing.filter(({ round }) => round === 1), divergences };
}
