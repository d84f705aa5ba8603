import { countOf, type ScenarioResult } from "../record/results.js";
import { labelOf, type Run, WHOLE_RUN, withOwnFindings } from "../record/run.js";
import { newCausesOf } from "./facts/causes.js";
import { goneIn, goneTextOf } from "./facts/known.js";
import type { Account } from "./facts/overview.js";
import { exploitScenariosOf, forThePublic } from "./facts/withholding.js";
import { isOnlyGone, remarksOf } from "./facts/wording.js";
import { markup } from "./markup.js";
import { causeText, plain } from "./text/terminal.js";

function testCase(result: ScenarioResult, own: Account) {
  const { verdict, divergences, claims, id, ms, effect = "says" } = result;
  const reason = own.remarks.find(({ heading }) => heading === "Not run" || heading === "Skipped")?.text;
  const remarks = own.remarks.map(({ heading, text }) => `${heading}: ${text}`);
  const gone = own.entries.map(goneTextOf);
  const failures = [...own.causes.map((cause) => causeText(cause, plain)), ...gone];
  const message = isOnlyGone(result) ? gone.join(", ") : `new divergence: ${effect}`;
  const known = divergences.map((each) => `Known divergence: ${each}`);
  const outcome = {
    conforms: undefined,
    "known-divergence": undefined,
    skipped: markup`<skipped message="${reason}"/>`,
    "not-run": markup`<error message="${reason}"/>`,
    "new-divergence": markup`<failure message="${message}">${[...failures, ...remarks].join("\n")}</failure>`,
  }[verdict];
  return markup`  <testcase classname="${id.split("/")[0]}" name="${labelOf(result)}" time="${ms / 1000}">${outcome}
    <system-out>${[`Claims: ${claims.join(", ")}`, ...known, ...remarks].join("\n")}</system-out>
  </testcase>
`;
}

export function junitOf(run: Run, account: Account): string {
  const { ms, startedAt } = run;
  const scenarios = withOwnFindings(run).filter(({ id, verdict }) => id !== WHOLE_RUN || verdict === "new-divergence");
  const secret = run.settings.public ? exploitScenariosOf(account) : undefined;
  const gone = goneIn(account.entries);
  const accountOf = (result: ScenarioResult): Account => {
    const own = {
      causes: newCausesOf([result]),
      entries: gone.filter(({ goneFrom }) => goneFrom.includes(result.id)),
      remarks: remarksOf({ ...run, scenarios: [result], complete: true, doubts: [], notes: [] }),
    };
    return secret ? forThePublic(own, secret) : own;
  };
  const counts = markup`tests="${scenarios.length}" failures="${countOf(scenarios, "new-divergence")}" errors="${countOf(scenarios, "not-run")}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
<testsuite name="ace-trade" ${counts} skipped="${countOf(scenarios, "skipped")}" time="${ms / 1000}" timestamp="${startedAt}">
${scenarios.map((result) => testCase(result, accountOf(result)))}</testsuite>
</testsuites>
`.source;
}
