import { pEvent } from "p-event";
import { ExitCode } from "../assert/exit-code.js";
import { UserError } from "../errors.js";
import { commandLine } from "../report/facts/commands.js";
import { safeLines } from "../report/text/terminal.js";
import { startSandbox } from "../sandbox/sandbox.js";
import { interruption, say } from "./console.js";
import { readLayers, settingIn } from "./environment.js";
import { buildChoice, portOf, type TargetFlags } from "./target-choice.js";

export async function serveCommand(flags: TargetFlags): Promise<number> {
  const layers = readLayers();
  const build = flags.build ?? settingIn(layers, "ACE_BUILD");
  if (!build) throw new UserError("There is nothing to serve. Pass --build PATH, or set ACE_BUILD.");
  const signal = interruption();
  const wanted = flags.port === undefined ? undefined : portOf(flags.port, "--port");
  const choice = buildChoice(build, flags, layers);
  const { host, port, pid, logFile, readLog, onEnded, stop } = await startSandbox({
    ...choice,
    port: wanted,
    signal,
  });
  say(
    safeLines(`ACE is listening on ${host}:${port} (UDP ${port} and ${port + 1}), as process ${pid}.
Log in with any account name and password. The first login makes the account, with Developer access.
${choice.dats ? "" : "The world is flat and its DAT files are generated, so it suits headless clients only.\n"}Its log is ${logFile}.
To test it as a running server, put BOT_1_ACCOUNT, BOT_1_PASSWORD and so on in .env (see .env.example), and run:
  ${commandLine("run", "--host", host, "--port", String(port))}
Ctrl-C stops it, and nothing is kept.`),
  );
  const failure = await Promise.race([
    signal.aborted ? undefined : pEvent(signal, "abort").then(() => undefined),
    new Promise<string>(onEnded),
  ]);
  const log = readLog().trimEnd().split("\n").slice(-20).join("\n");
  await stop();
  if (failure) throw new UserError(`${failure} The end of ACE's log:\n${log}`);
  return ExitCode.AsExpected;
}
