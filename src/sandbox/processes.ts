import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, statfsSync, writeSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { messageOf, UserError } from "../errors.js";
import { MEGABYTE, packageFile } from "../files.js";

const POLL_MS = 25;
/** A database on a full disk waits for room, and says nothing. */
const LEAST_FREE_MB = 300;
const CHOOSE_ANOTHER = "Set TMPDIR (on Windows, TEMP) to another folder.";

export interface ChildOptions {
  log: string;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export class Child {
  /** Resolves to the exit code, or to what else ended it. */
  readonly ended: Promise<number | string>;
  isRunning = true;
  wasKilled = false;
  private readonly process: ChildProcess;

  constructor(
    program: string,
    args: string[],
    private readonly options: ChildOptions,
  ) {
    const { log, cwd, env } = options;
    const file = openSync(log, "a");
    // The program must be out of reach of Ctrl-C. On Windows a detached one has no console, and ACE crashes without
    // one. There it gets a hidden console of its own, which Node gives only to a program that has nothing but pipes.
    const [detached, output] = process.platform === "win32" ? [false, "pipe" as const] : [true, file];
    this.process = spawn(program, args, { cwd, env, detached, windowsHide: true, stdio: ["pipe", output, output] });
    for (const pipe of [this.process.stdout, this.process.stderr]) pipe?.on("data", (bytes) => writeSync(file, bytes));
    this.process.on("close", () => closeSync(file));
    // A program that has ended reads no more, and `ended` tells of that.
    this.process.stdin?.on("error", () => {});
    this.ended = new Promise<number | string>((end) => {
      this.process.on("close", (code, signal) => end(code ?? String(signal)));
      this.process.on("error", (error) => end(error.message));
    }).finally(() => {
      this.isRunning = false;
    });
  }

  get pid(): number | undefined {
    return this.process.pid;
  }

  /** Standard input, which stays open: ACE spins on one that has ended. */
  get input() {
    return this.process.stdin;
  }

  readLog(): string {
    return readFileSync(this.options.log, "utf8");
  }

  /** Resolves to nothing once the condition holds, or else to why it never will. */
  async until(isMet: () => boolean | Promise<boolean>, limitMs: number): Promise<string | undefined> {
    for (const deadline = performance.now() + limitMs; !(await isMet()); await pause(POLL_MS)) {
      if (!this.isRunning) return `ended while starting (${await this.ended})`;
      if (performance.now() > deadline) return `did not start in ${limitMs / 1000} s`;
    }
    return undefined;
  }

  async kill(): Promise<void> {
    this.wasKilled = true;
    // Node ends a process at once under this name, on Windows too.
    this.process.kill("SIGKILL");
    // A program that it started may hold the pipes open.
    for (const pipe of this.process.stdio) pipe?.destroy();
    await this.ended;
  }
}

function makeTemporaryFolder(): string {
  const parent = resolve(tmpdir());
  const unusable = (why: string) => new UserError(`The temporary folder ${parent} ${why}.\n${CHOOSE_ANOTHER}`);
  if (parent.includes(delimiter)) throw unusable(`has a "${delimiter}" in its path, and .NET cannot run from there`);
  try {
    const { bavail, bsize } = statfsSync(parent);
    const freeMb = Math.floor((bavail * bsize) / MEGABYTE);
    if (freeMb < LEAST_FREE_MB) throw unusable(`has ${freeMb} MB free, and the sandbox needs ${LEAST_FREE_MB} MB`);
    return mkdtempSync(join(parent, "ace-trade-"));
  } catch (error) {
    throw error instanceof UserError ? error : unusable(`cannot be written: ${messageOf(error)}`);
  }
}

/** A temporary folder and the processes that work in it. Neither outlives this process. */
export class Workspace {
  readonly folder = makeTemporaryFolder();
  private readonly keeper = spawn(process.execPath, [packageFile("dist", "sandbox", "keeper.js"), this.folder], {
    detached: true,
    windowsHide: true,
    env: { ...process.env, NODE_OPTIONS: "" },
    stdio: ["pipe", "ignore", "ignore"],
  });
  private readonly children = new Set<Child>();
  private isDisposed = false;

  constructor() {
    this.keeper.stdin.on("error", () => {});
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  start(program: string, args: string[], options: ChildOptions): Child {
    if (this.isDisposed) throw new Error("The sandbox has been stopped.");
    const child = new Child(program, args, { cwd: this.folder, ...options });
    this.children.add(child);
    this.tellKeeper();
    void child.ended.then(() => {
      // The system may give its id to another process.
      this.children.delete(child);
      this.tellKeeper();
    });
    return child;
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    await Promise.all([...this.children].map((child) => child.kill()));
    // What a virus scanner still holds open is left to the keeper, and must not hide how the run went.
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
    this.keeper.stdin.end();
  }

  private tellKeeper(): void {
    this.keeper.stdin.write(`${JSON.stringify([...this.children].flatMap(({ pid }) => pid ?? []))}\n`);
  }
}
