#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import { ExitCode } from "../assert/exit-code.js";
import { ServerLost } from "../bot/link.js";
import { messageOf, UserError } from "../errors.js";
import { SUITE_VERSION } from "../files.js";
import { EFFECTS } from "../record/harm.js";
import { DIFF_FORMATS } from "../report/diff/formats.js";
import { claimsCommand } from "./claims.js";
import { warn } from "./console.js";
import { diffCommand } from "./diff.js";
import { doctorCommand } from "./doctor.js";
import type { ExploreFlags } from "./explore.js";
import * as option from "./options.js";
import { pinCommand } from "./pin.js";
import { readCommand } from "./read.js";
import { BISECT_SKIP, runCommand } from "./run.js";
import { serveCommand } from "./serve.js";
import { showCommand } from "./show.js";
import { tuneForAShortLife } from "./tuning.js";
import { unpackCommand } from "./unpack.js";

tuneForAShortLife();

const examples = (...lines: string[]) => `\nExamples:\n${lines.map((line) => `  ace-trade ${line}`).join("\n")}`;

const failOn = () =>
  new Option("--fail-on <effect>", "exit 1 only for a new finding that is at least this bad").choices(EFFECTS);

const program = new Command("ace-trade")
  .description("Tests how an ACE server handles trades, message by message.")
  .version(SUITE_VERSION)
  .exitOverride()
  .addHelpText("after", examples("run --build ./ace", "run --host 127.0.0.1 --port 9000", "diff ./ace-old ./ace-new"))
  .addHelpText("after", "\nExit codes: 0 as expected, 1 the server differs, 2 could not tell.");

function command<A extends unknown[]>(
  usage: string,
  what: string,
  options: Option[],
  shown: string[],
  action: (...args: A) => number | Promise<number>,
) {
  const added = program
    .command(usage)
    .description(what)
    .addHelpText("after", examples(...shown));
  for (const each of options) added.addOption(each);
  added.action(async (...args) => {
    process.exitCode = await action(...(args as A));
  });
}

command(
  "run [patterns...]",
  "play the scenarios, or those whose id, claim or divergence matches; with no target, against the bundled recording",
  [
    ...option.liveTarget(),
    option.recording(),
    option.text("--out <dir>", "the run folder; runs/<time> if not given").conflicts("history"),
    option.text("--history <dir>", "keep the run in this folder, and compare it with the earlier ones there"),
    option.whole("--keep <n>", "with --history, keep this many runs and delete the older ones", 1, 100_000),
    failOn(),
    new Option("--public", "leave the steps of a way to double items out of the output and the summaries"),
    ...option.pace(),
    option.concurrency(),
    option.whole("--repeat <n>", "play every scenario this many times", 1, 100),
    option.divergences(),
    option.scenarios(),
    option.repeatable("--skip <pattern>", "list the matching scenarios as skipped"),
    new Option("--strict", "exit 2 for any skip that you did not ask for"),
    new Option("--bisect", "exit 125 in place of 2, for git bisect run"),
    new Option("--quiet", "print the summary without the progress"),
  ],
  ["run --build ./ace --out runs/tonight", "run decline QUIRK.1 --host play.example.org:9000"],
  runCommand,
);
command(
  "diff <before> <after>",
  "say what got better and what got worse; each side is a run folder or an ACE build",
  [
    new Option("--format <format>", "text, unless the name of --out says otherwise").choices(Object.keys(DIFF_FORMATS)),
    option.text("--out <file>", "write it to this file, and the text to the terminal"),
    failOn(),
    ...option.pace(),
    ...option.ownData(),
    option.timeoutScale(),
    option.concurrency(),
    option.scenarios(),
  ],
  ["diff runs/monday runs/tuesday", "diff ./ace-old ./ace-new --out upgrade.html"],
  diffCommand,
);
command(
  "show <id> [run]",
  "print one divergence, scenario or claim in full; with no run folder, from the bundled recording",
  [
    new Option("--markdown", "print it as a bug report"),
    option.text(
      "--divergences <file>",
      "judge a run of an earlier release, or the bundled recording, with this file too",
    ),
  ],
  ["show B3 --markdown", "show QUIRK.1", "show decline/keeps-the-offer runs/tonight"],
  showCommand,
);
command(
  "pin <run>",
  "write a run's divergences into the divergence file",
  [
    option.divergences(),
    option.repeatable("--accept <id>", "also pin this finding, although it does harm; repeatable"),
  ],
  ["pin runs/tonight --divergences fork.yaml", "pin runs/tonight --accept stack/split-twice"],
  pinCommand,
);
command(
  "read <capture>",
  "print the trades in a pcap or pcapng file; exits 1 if a packet of the game could not be decoded",
  [new Option("--json", "print every message, with its hex and fields")],
  ["read session.pcapng", "read runs/tonight/scenarios/decline/keeps-the-offer/bob.pcap --json"],
  readCommand,
);
command(
  "unpack <run> [ids...]",
  "turn the packed scenarios of a run back into folders: those whose id begins so, or all",
  [],
  ["unpack runs/tonight", "unpack runs/tonight decline/"],
  unpackCommand,
);
command(
  "claims",
  "list the claims and the scenarios that test them",
  [new Option("--json", "print JSON"), option.scenarios()],
  ["claims --json"],
  claimsCommand,
);
command(
  "doctor",
  "check the target step by step, and say how to fix each fault",
  [...option.liveTarget(), option.recording(), option.divergences(), option.scenarios()],
  ["doctor --build ./ace"],
  doctorCommand,
);
command(
  "serve",
  "leave a sandbox running, for your own client",
  [option.build(), option.text("--port <port>", "listen here; on a free port if not given"), ...option.ownData()],
  ["serve --build ./ace --port 9000"],
  serveCommand,
);
command(
  "explore",
  "let three players act at random, and check every message against a model",
  [
    ...option.liveTarget(),
    option.whole("--actions <n>", "how many actions to play", 1, 1_000_000).default(2000),
    option.whole("--seed <n>", "play the same games as an earlier run", 0, 2 ** 31 - 1),
    option.concurrency(),
    new Option("--races", "let them act without waiting for each other, and check that nothing is lost or stuck"),
    option.divergences(),
    option.scenarios(),
  ],
  ["explore --build ./ace --actions 10000", "explore --races --build ./ace"],
  // fast-check takes a while to load, and no other command needs it.
  async (flags: ExploreFlags) => (await import("./explore.js")).exploreCommand(flags),
);

/** Node's own exit code for a crash is 1, which would say that the server differs. */
function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  process.exitCode = ExitCode.CouldNotTell;
  if (error instanceof CommanderError) return;
  const isExpected =
    error instanceof UserError || error instanceof ServerLost || (error instanceof Error && "syscall" in error);
  warn(!isExpected && error instanceof Error ? String(error.stack) : messageOf(error));
}

let isOutputLost = false;
process.on("exit", (code) => {
  if (isOutputLost) warn("Standard output cannot be written: the disk is full.");
  const isUnsure = code === ExitCode.CouldNotTell || (isOutputLost && code === ExitCode.AsExpected);
  // Whatever the cause, a usage error too, git must not take "could not tell" for a bad commit.
  if (isUnsure) process.exitCode = process.argv.includes("--bisect") ? BISECT_SKIP : ExitCode.CouldNotTell;
});
process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});
// A reader such as `head` may leave early, and the run goes on without it.
process.stderr.on("error", () => {});
process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => {
  isOutputLost ||= code === "ENOSPC" || code === "EDQUOT";
});
await program.parseAsync().catch(fail);
