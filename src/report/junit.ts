import { countOf, type ScenarioResult } from "../record/results.js";
import { labelOf, type Run, WHOLE_RUN, withOwnFindings } from "../record/run.js";
import { everyNewCauseOf } from "./causes.js";
import { remarksOf } from "./findings.js";
import { markup } from "./markup.js";
import { causeText, plain } from "./terminal.js";

function testCase(run: Run, result: ScenarioResult) {
  const { verdict, reason, divergences, claims, id, ms } = result;
  const remarks = remarksOf({ ...run, scenarios: [result], complete: true, doubts: [], notes: [] }).map(
    ({ heading, text }) => `${heading}: ${text}`,
  );
  const failures = everyNewCauseOf([result]).map((cause) => causeText(cause, plain));
  const known = divergences.map((each) => `Known divergence: ${each}`);
  const outcome = {
    conforms: undefined,
    "known-divergence": undefined,
    skipped: markup`<skipped message="${reason}"/>`,
    "not-run": markup`<error message="${reason}"/>`,
    "new-divergence": markup`<failure message="new divergence">${[...failures, ...remarks].join("\n")}</failure>`,
  }[verdict];
  return markup`  <testcase classname="${id.split("/")[0]}" name="${labelOf(result)}" time="${ms / 1000}">${outcome}
    <system-out>${[`Claims: ${claims.join(", ")}`, ...known, ...remarks].join("\n")}</system-out>
  </testcase>
`;
}

export function junitOf(run: Run): string {
  const { ms, startedAt } = run;
  const scenarios = withOwnFindings(run).filter(({ id, verdict }) => id !== WHOLE_RUN || verdict === "new-divergence");
  const counts = markup`tests="${scenarios.length}" failures="${countOf(scenarios, "new-divergence")}" errors="${countOf(scenarios, "not-run")}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
<testsuite name="ace-trade" ${counts} skipped="${countOf(scenarios, "skipped")}" time="${ms / 1000}" timestamp="${startedAt}">
${scenarios.map((result) => testCase(run, result))}</testsuite>
</testsuites>
`.source;
}
