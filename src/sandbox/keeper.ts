import { rmSync } from "node:fs";
import { createInterface } from "node:readline";

// A program of its own, which clears a workspace away when its owner cannot. Each line of standard input lists the
// workspace's processes. However the owner ends, that input closes, on every system.

const [folder] = process.argv.slice(2);
let running: number[] = [];
for await (const line of createInterface({ input: process.stdin })) running = JSON.parse(line);
for (const pid of running) {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}
if (folder) rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
