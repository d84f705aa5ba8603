import { realpathSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { packageFile } from "../../files.js";
import { type RunFile, WHOLE_RUN } from "../../record/run.js";

// The commands that reports print, written so that they can be pasted where the suite was started.

const NAME = "ace-trade";
const MAIN = packageFile("dist", "cli", "main.js");

function shellWord(word: string): string {
  if (process.platform === "win32") return /^[\w./\\:~+=-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w./:@~+=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function isThisProgram(path: string | null): boolean {
  try {
    return path !== null && realpathSync(path) === realpathSync(MAIN);
  } catch {
    return false;
  }
}

/** Where the suite is not installed, npx would look for a package of that name in the registry. */
function programWords(): string[] {
  const homes = [".", join("node_modules", "ace-trade-conformance")];
  if (homes.some((home) => isThisProgram(join(home, "dist", "cli", "main.js")))) return ["npx", NAME];
  // npm puts it on the PATH only for as long as its own command lasts.
  const isOnPath = !process.env.npm_command && isThisProgram(which.sync(NAME, { nothrow: true }));
  return isOnPath ? [NAME] : ["node", MAIN];
}

let program: string[] | undefined;

export function commandLine(...words: string[]): string {
  program ??= programWords();
  return [...program, ...words].map(shellWord).join(" ");
}

/** The command that plays one scenario, or the whole run, on the same target again. */
export const rerunOf = ({ rerunFlags }: Pick<RunFile, "rerunFlags">, label: string) =>
  commandLine("run", ...(label === WHOLE_RUN ? [] : [label.replace(/~\d+$/, "")]), ...rerunFlags);

/** `accepted` is a finding that does harm, which `pin` leaves alone unless it is named. */
export function pinCommandOf({ rerunFlags }: RunFile, folder: string, accepted?: string): string {
  const flag = rerunFlags.indexOf("--divergences");
  const file = flag < 0 ? [] : rerunFlags.slice(flag, flag + 2);
  return commandLine("pin", folder, ...file, ...(accepted ? ["--accept", accepted] : []));
}
