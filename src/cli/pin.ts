import { existsSync, writeFileSync } from "node:fs";
import { BUNDLED_DIVERGENCES, OWN_DIVERGENCES, openDivergences } from "../assert/divergences.js";
import { ExitCode } from "../assert/results.js";
import { pinRun } from "../report/pin.js";
import { SavedRun } from "../report/saved-run.js";
import { safeLines } from "../report/terminal.js";
import { say } from "./console.js";

/** A file that does not exist yet starts as a copy of the bundled one. */
export function pinCommand(path: string, { divergences: target = OWN_DIVERGENCES }: { divergences?: string }): number {
  const run = SavedRun.open(path).whole();
  const isNew = !existsSync(target);
  const file = openDivergences(isNew ? BUNDLED_DIVERGENCES : target);
  const changes = pinRun(file, run);
  if (changes.length > 0 || isNew)
    writeFileSync(target, file.document.toString({ lineWidth: 120, flowCollectionPadding: false }));
  const ending = changes.some((change) => change.startsWith("added"))
    ? `Write a reason for each new entry in ${target}. A run refuses the file until then.`
    : `${target} ${changes.length > 0 ? "now" : "already"} describes this run.`;
  say(safeLines([...changes, ending].join("\n")));
  return ExitCode.AsExpected;
}
