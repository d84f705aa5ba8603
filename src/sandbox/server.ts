import { readFileSync, statSync } from "node:fs";
import { UserError } from "../errors.js";
import { writeFile } from "../files.js";
import { SERVER_DLL } from "./build.js";
import { whyNotStarted } from "./causes.js";
import type { Child, Workspace } from "./processes.js";

const START_LIMIT_MS = 180_000;
const CONSOLE_LIMIT_MS = 10_000;
const PROMPT = "ACE >> ";
const OPEN = /World is now open/i;
/** After these, ACE neither opens nor ends. */
const STUCK = /Network Socket has thrown|Attempting to reconnect to|abort startup/;

const RUNTIME_SETTINGS = {
  DOTNET_RUNNING_IN_CONTAINER: "false",
  DOTNET_ROLL_FORWARD: "Major",
  DOTNET_EnableDiagnostics: "0",
  // The server lives for seconds: it collects late, and optimises only its hottest code, but at once. Numbers are hex.
  DOTNET_gcServer: "0",
  DOTNET_gcConcurrent: "0",
  DOTNET_GCgen0size: "4000000",
  DOTNET_TC_CallCountingDelayMs: "0",
  DOTNET_TC_CallCountThreshold: "400",
  DOTNET_TieredPGO: "0",
  // Otherwise each page of compiled code is mapped twice, which is slow, and crashes under Wine.
  DOTNET_EnableWriteXorExecute: "0",
  // It shares the cores with the database and the bots, so an idle worker must not spin.
  DOTNET_ThreadPool_UnfairSemaphoreSpinLimit: "0",
};

/** ACE's Docker settings and a fork's own may name a live database, and ours hold passwords. */
const NOT_INHERITED = /^(ACE_|BOT_|ASPNETCORE_|(https?|all|no)_proxy$)|SQL|MARIA|DATABASE|(^|_)DB_|CONN(ECTION)?_?STR/i;

/** `deadEnd` is an address that hangs up. As the proxy, it stops web requests that no setting switches off. */
export function environmentFor(deadEnd: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name));
  return { ...Object.fromEntries(inherited), ...RUNTIME_SETTINGS, ALL_PROXY: `http://${deadEnd}` };
}

export class ServerLog {
  private known = { size: 0, text: "" };

  constructor(readonly file: string) {}

  /** It is asked many times a second while ACE starts, and mostly has not grown. */
  raw(): string {
    const size = statSync(this.file, { throwIfNoEntry: false })?.size ?? 0;
    if (size !== this.known.size) this.known = { size, text: readFileSync(this.file, "utf8") };
    return this.known.text;
  }

  read(): string {
    return this.raw().replaceAll(PROMPT, "");
  }

  /** Adds a line of our own, laid out like ACE's. */
  note(text: string): void {
    const date = new Date().toISOString().replace("T", " ").replace(".", ",").slice(0, -1);
    writeFile(this.file, `${date} INFO  [ace-trade] ${text}\n`, "a");
  }
}

export interface Launch {
  dotnet: string;
  folder: string;
  env: NodeJS.ProcessEnv;
  log: ServerLog;
  /** What `--as-installed` would add. */
  leftOut: string[];
}

/** Resolves when the world is open. */
export async function launchServer(
  workspace: Workspace,
  { dotnet, folder, env, log, leftOut }: Launch,
): Promise<Child> {
  const from = log.raw().length;
  const said = () => log.raw().slice(from);
  const child = workspace.start(dotnet, [SERVER_DLL], { cwd: folder, env, log: log.file });
  const hasGotFarEnough = (text: string) => OPEN.test(text) || STUCK.test(text);
  const problem = await child.until(() => hasGotFarEnough(said()), START_LIMIT_MS);
  if (!problem && !STUCK.test(said())) return child;
  await child.kill();
  throw new UserError(whyNotStarted(problem ?? "gave up starting", said(), leftOut));
}

/** Types a command on ACE's console, and gives what it printed. */
export async function askConsole(server: Child, log: ServerLog, command: string): Promise<string> {
  const prompts = () => log.raw().split(PROMPT).length - 1;
  if (await server.until(() => prompts() > 0, CONSOLE_LIMIT_MS)) return "";
  const [from, before] = [log.raw().length, prompts()];
  server.input?.write(`${command}\n`);
  await server.until(() => prompts() > before, CONSOLE_LIMIT_MS);
  return log.raw().slice(from);
}
