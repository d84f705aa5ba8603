import type { ScenarioResult, Verdict } from "../record/results.js";
import { type Run, withOwnFindings } from "../record/run.js";
import type { Entry } from "./findings.js";
import { isPreparation } from "./steps.js";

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
  "A scenario that tests this claim differs, and the suite cannot tell whether this claim is the one at fault.";

export interface ClaimResult {
  /** None if the run holds no scenario that tests the claim. */
  standing?: Standing;
  /** The first round of each scenario that tests it. */
  scenarios: ScenarioResult[];
  /** The divergences that name it, and that the run showed. */
  divergences: Entry[];
}

/** Steps name no claims, so a new difference is laid to a claim only where its scenario tests no other. */
function standingIn(result: ScenarioResult, claim: string, entries: readonly Entry[]): Standing {
  const { claims, verdict, stale, ending, blockedAt } = result;
  const claimsOf = (id: string) => entries.find((entry) => entry.id === id)?.claims;
  const steps = result.steps.filter((step) => !isPreparation(step));
  const fresh = steps.filter(({ outcome }) => outcome === "new");
  const isAtAMove = fresh.some(({ kind }) => kind === "step" || kind === "question");
  if (fresh.length > 0) return isAtAMove && claims.length === 1 ? "new divergence" : "in doubt";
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
  if (divergences.length > 0) found.push("known divergence");
  const standing = (Object.keys(STANDINGS) as Standing[]).find((each) => found.includes(each));
  return { standing, scenarios: citing.filter(({ round }) => round === 1), divergences };
}
