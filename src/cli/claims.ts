import { ExitCode } from "../assert/exit-code.js";
import { CLAIMS } from "../claims/catalogue.js";
import { painted } from "../report/text/terminal.js";
import { say } from "./console.js";
import { loadScenarios } from "./selection.js";

export async function claimsCommand(flags: { json?: boolean; scenarios?: string }): Promise<number> {
  const all = await loadScenarios(flags.scenarios);
  const cited = CLAIMS.map((claim) => ({
    ...claim,
    scenarios: all.filter(({ claims }) => claims.includes(claim.id)).map(({ id }) => id),
  }));
  if (flags.json) {
    say(JSON.stringify(cited, undefined, 2));
    return ExitCode.AsExpected;
  }
  for (const { id, text, origin, place, invisible, scenarios } of cited) {
    const tests = invisible ? `no scenario, since ${invisible}` : scenarios.join(", ");
    say(`${painted("bold", id.padEnd(10))} ${(invisible ? "invisible" : origin).padEnd(9)}  ${text}`);
    say(painted("dim", `${" ".repeat(22)}${place}: ${tests}`));
  }
  const documented = cited.filter(({ origin }) => origin === "document");
  const unseen = documented.filter(({ invisible }) => invisible).length;
  say(
    `\n${documented.length} claims of the document (${unseen} that no client can see), ${cited.length - documented.length} observed, ${all.length} scenarios.`,
  );
  return ExitCode.AsExpected;
}
