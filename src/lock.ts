import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { type AddressInfo, createServer, type Server } from "node:net";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { writeFile } from "./files.js";

// Libraries either leave a killed holder's lock standing for seconds, or need compiled code. Here a holder leaves an
// empty file named after its process and a port that it keeps. The system frees both, and hardly ever reuses both.

const ATTEMPTS = 4;
const MOST_PAUSE_MS = 50;

async function listenOn(port: number): Promise<Server> {
  const server = createServer((visitor) => visitor.destroy()).unref();
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}

async function isAlive(pid: number, port: number): Promise<boolean> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPERM") return false;
  }
  return listenOn(port).then(
    (server) => !server.close(),
    () => true,
  );
}

/** Gives the way to unlock before this process ends, or nothing if another holds the lock. Its files begin with `name`. */
export async function lock(folder: string, name: string): Promise<(() => void) | undefined> {
  const server = await listenOn(0);
  const own = `${name}-${process.pid}-${(server.address() as AddressInfo).port}`;
  const remove = (file: string) => rmSync(join(folder, file), { force: true });
  async function isAlone(): Promise<boolean> {
    for (const file of readdirSync(folder).filter((each) => each.startsWith(name) && each !== own)) {
      const [, pid, port] = /^-(\d+)-(\d+)$/.exec(file.slice(name.length)) ?? [];
      if (!pid) continue;
      if (await isAlive(Number(pid), Number(port))) return false;
      remove(file);
    }
    return true;
  }
  function unlock(): void {
    process.off("exit", unlock);
    remove(own);
    server.close();
  }
  process.on("exit", unlock);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    writeFile(join(folder, own), "");
    if (await isAlone()) return unlock;
    // Two that came at the same moment both step back, and one of them comes first the next time.
    remove(own);
    await pause(Math.random() * MOST_PAUSE_MS);
  }
  unlock();
  return undefined;
}
