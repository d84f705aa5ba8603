import { errorsIn, type LoggedError } from "./log.js";
import { SUPPLY_THE_SCHEMA } from "./sql/schema-check.js";

// What ACE's log says went wrong, as two lines: the cause, and the next step.

const unmade = (what: string) => `ACE needs ${what}, which the build's scripts do not make.\n${SUPPLY_THE_SCHEMA}`;
const lacking = (what: string) => `The build lacks ${what}.\nPass the whole folder that ACE was built or unpacked to.`;

const CAUSES: [RegExp, (...found: string[]) => string][] = [
  [
    /Framework: '([\w.]+)', version '([^']+)'/,
    (name, version) =>
      `The build needs ${name} ${version} or later, which this dotnet lacks.\nInstall that runtime, or set ACE_DOTNET to a dotnet that has it.`,
  ],
  [/Table '([^']+)' doesn't exist/, (table) => unmade(`the table ${table}`)],
  [/Unknown column '(?:\w+\.)?([^']+)'/, (column) => unmade(`the column ${column}`)],
  [
    /Network Socket has thrown: (.*)|Failed to bind to address (\S+)/,
    (...found) => `ACE could not open its port: ${found.join("")}\nEnd the program that holds it, or try again.`,
  ],
  [/Could not load file or assembly '([^',]+)/, (name) => lacking(`${name}.dll, or cannot load it`)],
  [/(libhostpolicy\.\w+|hostpolicy\.dll)' required/, () => lacking("ACE.Server.runtimeconfig.json")],
  [
    /No space left on device|not enough space on the disk/,
    () => "The disk of the temporary folder is full.\nSet TMPDIR (on Windows, TEMP) to another folder.",
  ],
];

/** Gives nothing for a log that holds no fault that we know. */
function knownCauseIn(log: string): string | undefined {
  for (const [pattern, explain] of CAUSES) {
    const found = pattern.exec(log);
    if (found) return explain(...found.slice(1).filter(Boolean));
  }
  return undefined;
}

const LONGEST_QUOTE = 300;
const UNHANDLED = /Unhandled exception\. (.*)/;

/** What .NET said as it ended ACE, if it did. */
export function crashIn(log: string): string | undefined {
  const crash = UNHANDLED.exec(log);
  return crash ? (knownCauseIn(log.slice(crash.index)) ?? crash[1]?.slice(0, LONGEST_QUOTE)) : undefined;
}

/** The exception that ended ACE with its world open, unless the machine or the set-up is to blame. */
export function fatalErrorIn(log: string): LoggedError | undefined {
  const crash = UNHANDLED.exec(log);
  if (!crash || knownCauseIn(log.slice(crash.index))) return undefined;
  return errorsIn(log).errors.findLast(({ exception }) => exception && crash[0].includes(exception));
}

/** `problem` is what became of ACE, such as "ended while starting". */
export function whyNotStarted(problem: string, log: string, leftOut: string[]): string {
  const complaints = [/ FATAL \[.*?\] (.*)/, UNHANDLED, / ERROR \[.*?\] (.*)/, /(.*\S)\s*$/];
  const withoutStacks = log.replace(/^\s+at .*/gm, "");
  const complaint = complaints.map((pattern) => pattern.exec(withoutStacks)?.[1]).find(Boolean) ?? "It logged nothing.";
  const step = leftOut.length > 0 ? `If it needs ${leftOut.join(" or ")}, pass --as-installed. ` : "";
  return (
    // A fork may log a missing table and carry on, so what ended it comes first.
    knownCauseIn(log.slice(Math.max(0, log.search(UNHANDLED)))) ??
    `ACE ${problem}: ${complaint.slice(0, LONGEST_QUOTE)}\n${step}A run keeps the whole log, as server.log in its folder.`
  );
}
