import { ExitCode } from "../assert/exit-code.js";
import { NO_PINS } from "../assert/pins/pins.js";
import { resolveServer } from "../bot/login.js";
import { play } from "../engine/play.js";
import { messageOf } from "../errors.js";
import { ClassId } from "../protocol/numbers.js";
import { targetLineOf } from "../report/facts/wording.js";
import { painted, safeLines } from "../report/text/terminal.js";
import { checkBuild } from "../sandbox/build.js";
import { findDatabase, findDotnet } from "../sandbox/programs.js";
import { checkOwnData } from "../sandbox/sandbox.js";
import { scenario } from "../script/scenario.js";
import { accepted, type Kind } from "../script/vocabulary.js";
import { inspectAccount } from "../targets/inspection.js";
import { type BuildChoice, nameOf, openTarget, type ServerChoice } from "../targets/open.js";
import type { Target } from "../targets/target.js";
import { interruption, say } from "./console.js";
import { expectationsFor, loadScenarios } from "./selection.js";
import { chooseTarget, type TargetFlags } from "./target-choice.js";

type Check = (what: string, work: () => unknown) => Promise<boolean>;

const FIXTURES = ["shop", "chest"];

/** Makes one of each item and opens a trade, so that a run has all it needs. */
const rehearsal = scenario("doctor/rehearsal", [], {}, async ({ alice, bob, given, step }) => {
  for (const kind of Object.keys(ClassId)) if (!FIXTURES.includes(kind)) await given.item(alice, kind as Kind);
  await given.chest(alice);
  await given.trade(alice, bob);
  await step(alice.accepts(), accepted(alice, bob));
  await given.shop(alice);
});

async function checkBuildChoice(choice: BuildChoice, check: Check): Promise<void> {
  await check("The build", () => checkBuild(choice.build));
  if (choice.dats || choice.worldSql || choice.sql?.length) await check("Your own data", () => checkOwnData(choice));
  await check(".NET", () => findDotnet(choice));
  await check("The database", () => findDatabase(choice).server);
}

async function checkServerChoice(choice: ServerChoice, check: Check, signal: AbortSignal): Promise<void> {
  if (!(await check("The host", async () => (await resolveServer(choice.host, choice.port)).address))) return;
  const logins = choice.accounts.map((credentials) => inspectAccount({ ...choice, ...credentials, signal }));
  await Promise.allSettled(logins);
  for (const [index, { account }] of choice.accounts.entries())
    await check(`The account ${account}`, () => logins[index]);
}

async function rehearse(target: Target, signal: AbortSignal): Promise<string> {
  const { result } = await play(rehearsal, target, { pins: NO_PINS, signal });
  if (result.verdict === "skipped")
    throw new Error(`${result.reason}. Import the stock world, or some scenarios are skipped.`);
  if (result.verdict === "not-run") throw new Error(result.reason);
  return targetLineOf({ target: target.info });
}

export async function doctorCommand(
  flags: TargetFlags & { divergences?: string; scenarios?: string },
): Promise<number> {
  const signal = interruption();
  let faults = 0;
  const check: Check = async (what, work) => {
    try {
      const found = await work();
      say(`${painted("green", "ok   ")}  ${safeLines(typeof found === "string" ? `${what}: ${found}` : what)}`);
      return true;
    } catch (error) {
      faults++;
      say(`${painted("red", "FAULT")}  ${safeLines(`${what}: ${messageOf(error)}`)}`);
      return false;
    }
  };
  await check("The divergence file", async () => {
    return expectationsFor(await loadScenarios(flags.scenarios), flags.divergences).file ?? "the bundled one";
  });
  if (!(await check("The settings", () => `the target is ${nameOf(chooseTarget(flags))}`)))
    return ExitCode.CouldNotTell;
  const choice = chooseTarget(flags);
  const earlier = faults;
  if (choice.kind === "build") await checkBuildChoice(choice, check);
  if (choice.kind === "server") {
    // A rehearsal would change someone's characters.
    await checkServerChoice(choice, check, signal);
    return faults > 0 ? ExitCode.CouldNotTell : ExitCode.AsExpected;
  }
  let target: Target | undefined;
  const what = { build: "ACE starts", recording: "The recording opens" }[choice.kind];
  if (faults === earlier) await check(what, async () => (target = await openTarget(choice, signal)));
  const opened = target;
  if (opened && choice.kind !== "recording")
    await check("The bots make items and open a trade", () => rehearse(opened, signal).finally(() => opened.stop()));
  if (choice.kind === "recording") say("No server is chosen. Pass --build PATH or --host HOST to check one.");
  return faults > 0 ? ExitCode.CouldNotTell : ExitCode.AsExpected;
}
