import type { Evidence } from "../record/record.js";

// Finds the errors in ACE's log.

export type LoggedError = Evidence["logged"][number];

interface LogEntry {
  level: string;
  logger: string;
  text: string;
  isBeforeOpening: boolean;
}

const ENTRY_START = /^\d{4}-\d\d-\d\d [\d:,]+ (\w+) +\[([^\]]*)\] ?(.*)$/;
const STACK_FRAME = /^\s+at ([^(\n]+)\(/gm;
const MOST_LINES = 8;

/** Lines with no time stamp, such as a stack trace, belong to the entry above them. */
function entriesOf(log: string): LogEntry[] {
  const entries: LogEntry[] = [];
  let isBeforeOpening = true;
  for (const line of log.split(/\r?\n/)) {
    const [, level, logger = "", text = ""] = ENTRY_START.exec(line) ?? [];
    const last = entries.at(-1);
    if (level && /^Starting ACEmulator/i.test(text)) isBeforeOpening = true;
    if (level) entries.push({ level, logger, text, isBeforeOpening });
    else if (/^(Unhandled exception|[\w.]+Exception\b)/.test(line) && !last?.level.match(/ERROR|FATAL/)) {
      entries.push({ level: "ERROR", logger: "console", text: line, isBeforeOpening });
    } else if (last) last.text += `\n${line}`;
    if (level && /World is now open/i.test(text)) isBeforeOpening = false;
  }
  return entries;
}

const isError = ({ level }: LogEntry) => level === "ERROR" || level === "FATAL";
const framesIn = ({ text }: LogEntry) => [...text.matchAll(STACK_FRAME)].map(([, frame = ""]) => frame);

/** ACE logs what it was doing as one error, and the exception as the next. */
function joined(entries: readonly LogEntry[]): LogEntry[] {
  const errors = entries.filter((entry) => isError(entry) || framesIn(entry).length > 0);
  const introduces = (entry?: LogEntry, next?: LogEntry) =>
    entry &&
    next &&
    entry.logger === next.logger &&
    framesIn(entry).length === 0 &&
    /^[\w.]+Exception\b/.test(next.text);
  return errors.flatMap((entry, index) => {
    if (introduces(entry, errors[index + 1])) return [];
    const earlier = errors[index - 1];
    return introduces(earlier, entry) ? { ...entry, text: `${earlier?.text}\n${entry.text}` } : entry;
  });
}

/** `ACE.Server.WorldObjects.Player.<>c__DisplayClass5_0.<Use>b__0` is `Player.Use`, in every build. */
const methodOf = (frame: string) =>
  frame
    .replace(/\.<>c(__DisplayClass\w+)?/, "")
    .replace(/<(\w+)>[\w|.]*$/, "$1")
    .replace(/`\d+|\[.*\]$|_Patch\d+$/g, "")
    .split(".")
    .slice(-2)
    .join(".");

const withoutParticulars = (text: string) =>
  (text.split("\n", 1)[0] ?? "")
    .replace(/\+?\b[A-Z][a-z]+ Q[a-z]+\b/g, "{PLAYER}")
    .replace(/(?:0x|\b)[0-9A-F]{8}\b|\d+/g, "N")
    .slice(0, 160);

function errorOf(entry: LogEntry): LoggedError {
  const frames = framesIn(entry);
  const exception = frames.length > 0 ? /\b(\w+Exception)\b/.exec(entry.text)?.[1] : undefined;
  const frame = frames.find((each) => !/^(System|Microsoft|MySql\w*)\./.test(each)) ?? frames[0];
  // The folder in which ACE was built says nothing about the error.
  const lines = entry.text
    .trimEnd()
    .replace(/ in \S.*?[\\/](Source[\\/])/g, " in $1")
    .split("\n");
  return {
    exception,
    error: exception ? undefined : withoutParticulars(entry.text),
    place: frame ? methodOf(frame) : (entry.logger.split(".").at(-1) ?? ""),
    text: lines.slice(0, MOST_LINES).join("\n"),
  };
}

export function errorsIn(log: string): { errors: LoggedError[]; beforeOpening: LoggedError[] } {
  const entries = joined(entriesOf(log));
  return {
    errors: entries.filter(({ isBeforeOpening }) => !isBeforeOpening).map(errorOf),
    beforeOpening: entries.filter(({ isBeforeOpening }) => isBeforeOpening).map(errorOf),
  };
}
