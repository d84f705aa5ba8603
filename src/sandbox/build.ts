import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { chmod, copyFile, mkdir, readdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { UserError } from "../errors.js";
import { isFolder, SizeLimit, writeFailure, writeFile } from "../files.js";
import { Zip } from "../zip.js";

export const SERVER_DLL = "ACE.Server.dll";
const OWNER_MAY_DO_ALL = 0o700;

const notABuild = (path: string) => new UserError(`${path} is not an ACE build: it holds no ${SERVER_DLL}.`);

/** The server's folder itself, or a folder that holds it. */
function serverFolderIn(folder: string): string {
  const candidates = [folder, ...readdirSync(folder).map((name) => join(folder, name))];
  const found = candidates.filter((each) => existsSync(join(each, SERVER_DLL)));
  if (found.length > 1 && found[0] !== folder)
    throw new UserError(`${folder} holds several ACE builds. Name one: ${found.join(", ")}.`);
  if (!found[0]) throw notABuild(folder);
  return found[0];
}

function openRelease(path: string): { zip: Zip; server: string } {
  const zip = new Zip(path, SizeLimit.build);
  const [server] = zip.foldersWith(SERVER_DLL);
  if (server === undefined) throw notABuild(path);
  return { zip, server };
}

export function checkBuild(path: string): void {
  if (isFolder(path)) serverFolderIn(path);
  else openRelease(path);
}

/** Gives the folder of a build's server, which is only to be read. A release zip is unpacked in `scratch`. */
export async function openBuild(path: string, scratch: string): Promise<string> {
  if (isFolder(path)) return serverFolderIn(path);
  const { zip, server } = openRelease(path);
  const needed = zip.names.filter((name) => !/\.dat$/i.test(name));
  await zip.unpack(scratch, needed);
  return join(scratch, server);
}

/** Lets `look` see the server's folder. Of a release zip, only the settings files that match `needed` are there. */
export function glanceAt<T>(path: string, needed: RegExp, look: (folder: string) => T): T {
  if (isFolder(path)) return look(serverFolderIn(path));
  const { zip, server } = openRelease(path);
  const scratch = mkdtempSync(join(tmpdir(), "ace-trade-"));
  try {
    for (const name of zip.names.filter((each) => needed.test(each))) {
      mkdirSync(dirname(join(scratch, name)), { recursive: true });
      writeFile(join(scratch, name), zip.bytes(name, SizeLimit.settings));
    }
    return look(join(scratch, server));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The copy can be changed and removed, even if the original is read-only. `leftBehind` is tried on paths within it. */
export async function copyFolder(source: string, destination: string, leftBehind?: RegExp, within = ""): Promise<void> {
  await mkdir(destination, { recursive: true });
  const names = (await readdir(source)).filter((name) => !leftBehind?.test(within + name));
  for (const name of names) {
    const [from, to] = [join(source, name), join(destination, name)];
    if (isFolder(from)) await copyFolder(from, to, leftBehind, `${within}${name}/`);
    else if (existsSync(from))
      await copyFile(from, to).then(
        () => chmod(to, OWNER_MAY_DO_ALL),
        (error) => Promise.reject(error.code === "EACCES" ? error : writeFailure(to, error)),
      );
  }
}
