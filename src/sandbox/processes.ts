import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pEvent } from "p-event";

/**
 * Runs the program beside a shell that waits on a pipe from this process. However this process ends, by SIGKILL too,
 * the pipe closes and the shell kills its own process group, which holds nothing else.
 */
const WITH_LIFELINE = '{ read _ <&3; kill -s KILL 0; } & exec "$@" 3<&-';
const REMOVE_WHEN_ORPHANED = 'read _ <&3; sleep 1; rm -rf -- "$1"';
const LOG_TAIL_LINES = 20;

export interface ChildOptions {
  log: string;
  /** A file to read as standard input. Without one, standard input stays open. */
  input?: string;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export class Child {
  /** Resolves to the exit code, or to the signal that ended it. */
  readonly ended: Promise<number | string>;
  wasKilled = false;
  private readonly process: ChildProcess;

  constructor(
    script: string,
    args: string[],
    private readonly options: ChildOptions,
  ) {
    const { log, input, cwd, env } = options;
    const files = [openSync(log, "a"), ...(input ? [openSync(input, "r")] : [])];
    const [output, stdin = "pipe" as const] = files;
    this.process = spawn("/bin/sh", ["-c", script, "sh", ...args], {
      cwd,
      env,
      detached: true,
      stdio: [stdin, output, output, "pipe"],
    });
    for (const file of files) closeSync(file);
    this.ended = pEvent(this.process, "exit").then(() => this.process.exitCode ?? String(this.process.signalCode));
  }

  get pid(): number | undefined {
    return this.process.pid;
  }

  get isRunning(): boolean {
    return this.process.exitCode === null && this.process.signalCode === null;
  }

  get logFile(): string {
    return this.options.log;
  }

  readLog(): string {
    return readFileSync(this.logFile, "utf8");
  }

  logTail(): string {
    return this.readLog().trimEnd().split("\n").slice(-LOG_TAIL_LINES).join("\n");
  }

  async kill(): Promise<void> {
    this.wasKilled = true;
    this.process.kill("SIGKILL");
    for (const pipe of this.process.stdio) pipe?.destroy();
    await this.ended;
  }
}

/** A temporary folder and the processes that work in it. Neither outlives this process. */
export class Workspace {
  readonly folder = mkdtempSync(join(tmpdir(), "ace-trade-"));
  private readonly janitor = new Child(REMOVE_WHEN_ORPHANED, [this.folder], { log: "/dev/null" });
  private readonly children: Child[] = [];
  private isDisposed = false;

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  start(program: string, args: string[], options: ChildOptions): Child {
    if (this.isDisposed) throw new Error("The sandbox has been stopped.");
    const child = new Child(WITH_LIFELINE, [program, ...args], options);
    this.children.push(child);
    return child;
  }

  async dispose(): Promise<void> {
    this.isDisposed = true;
    await Promise.all(this.children.map((child) => child.kill()));
    await rm(this.folder, { recursive: true, force: true, maxRetries: 5 });
    await this.janitor.kill();
  }
}
