import { existsSync, readdirSync } from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import type AdmZip from "adm-zip";
import { UserError } from "../errors.js";
import { isFolder, openZip, SizeLimit } from "../files.js";

export const SERVER_DLL = "ACE.Server.dll";
const SCHEMAS = ["Authentication", "Shard", "World"].map((name) =>
  join("DatabaseSetupScripts", "Base", `${name}Base.sql`),
);
/** A folder in use holds settings that point at a live shard, and much else that the copy must not or need not have. */
const LEFT_BEHIND = /^(Config\.js|log4net\.config|Mods|Logs|Content|Dats)$|\.(dat|log|zip)$/i;

export const schemaScripts = (folder: string) => SCHEMAS.map((script) => join(folder, script));

/** A release unpacks to the server's folder itself, or to a folder that holds it. */
function serverFolderIn(folder: string): string | undefined {
  const candidates = [folder, ...readdirSync(folder).map((name) => join(folder, name))];
  const found = candidates.filter((each) => existsSync(join(each, SERVER_DLL)));
  if (found.length > 1 && found[0] !== folder)
    throw new UserError(`${folder} holds several ACE builds. Name one: ${found.join(", ")}.`);
  return found[0];
}

const notABuild = (path: string) => new UserError(`${path} is not an ACE build: it holds no ${SERVER_DLL}.`);

function openRelease(path: string): { zip: AdmZip; server: string } {
  const zip = openZip(path, SizeLimit.build);
  const names = zip.getEntries().map(({ entryName }) => entryName.replaceAll("\\", "/"));
  const dll = names.filter((name) => `/${name}`.endsWith(`/${SERVER_DLL}`)).sort((a, b) => a.length - b.length)[0];
  if (!dll) throw notABuild(path);
  return { zip, server: dirname(dll) };
}

export function checkBuild(path: string): void {
  if (!isFolder(path)) openRelease(path);
  else if (!serverFolderIn(path)) throw notABuild(path);
}

/** Copies a build, a folder or a release zip, and returns the folder of the copy's server. The original is only read. */
export async function copyBuild(path: string, destination: string): Promise<string> {
  let copy = destination;
  if (isFolder(path)) {
    const source = serverFolderIn(path);
    if (!source) throw notABuild(path);
    const filter = (file: string) => !LEFT_BEHIND.test(relative(source, file));
    await cp(source, destination, { recursive: true, dereference: true, filter });
  } else {
    const { zip, server } = openRelease(path);
    zip.extractAllTo(destination);
    copy = join(destination, server);
  }
  const missing = SCHEMAS.find((script) => !existsSync(join(copy, script)));
  if (missing) throw new UserError(`${path} is not a whole ACE build: it lacks ${missing}.`);
  return copy;
}
