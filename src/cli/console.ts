import { UserError } from "../errors.js";
import { safeLines } from "../report/text/terminal.js";

export const say = (text: string) => void process.stdout.write(`${text}\n`);
/** For progress and errors, so that a result can be piped. */
export const warn = (text: string) => void process.stderr.write(`${safeLines(text)}\n`);

/** The first Ctrl-C winds down, and the second exits at once. A sandbox ends with this process either way. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(name, () => {
      if (controller.signal.aborted) process.exit(2);
      controller.abort(new UserError("The run was interrupted."));
    });
  }
  return controller.signal;
}
