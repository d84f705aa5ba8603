import { createReadStream, readdirSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { messageOf, UserError } from "../../errors.js";
import { checkFile, checkSize, isFolder, SizeLimit } from "../../files.js";
import { Zip } from "../../zip.js";

export interface Script {
  name: string;
  /** Its bytes, one to a character, since a dump holds binary values that are no text in any encoding. */
  read(): AsyncIterable<string> | Iterable<string>;
}

const SQL_FILE = /\.sql$/i;
const inPathOrder = (a: string, b: string) => a.localeCompare(b, "en");
const bytesOf = (text: string) => Buffer.from(text).toString("latin1");

export const scriptOf = (name: string, sql: string): Script => ({ name, read: () => [bytesOf(sql)] });

function streamed(name: string, open: () => AsyncIterable<Buffer>): Script {
  async function* read() {
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    let size = 0;
    try {
      for await (const bytes of open()) {
        // PowerShell's > saves a dump as UTF-16.
        const marked = size === 0 && getBOMEncoding(bytes);
        if (marked) decoder = new TextDecoder(marked);
        size += bytes.length;
        checkSize(`${name}, unpacked,`, size, SizeLimit.worldSql);
        yield decoder ? bytesOf(decoder.decode(bytes, { stream: true })) : bytes.toString("latin1");
      }
    } catch (error) {
      throw error instanceof UserError ? error : new UserError(`${name} cannot be read: ${messageOf(error)}`);
    }
  }
  return { name, read };
}

export const scriptAt = (path: string) => streamed(path, () => createReadStream(path));

/** The .sql files of a folder, in the order of their paths. */
export function sqlFilesIn(folder: string, recursive = false): string[] {
  const names = isFolder(folder) ? readdirSync(folder, { recursive, encoding: "utf8" }) : [];
  const paths = names.filter((name) => SQL_FILE.test(name)).map((name) => join(folder, name));
  return paths.filter((path) => !isFolder(path)).sort(inPathOrder);
}

/** The scripts of a .sql file, a .gz, a .zip or a folder, in order. Refuses at once what could never be loaded. */
export function scriptsIn(path: string): Script[] {
  const scripts = isFolder(path) ? sqlFilesIn(path, true).map(scriptAt) : scriptsInFile(path);
  if (scripts.length === 0) throw new UserError(`${path} holds no .sql file.`);
  return scripts;
}

function scriptsInFile(path: string): Script[] {
  checkFile(path, SizeLimit.worldSql);
  if (/\.(7z|rar|xz|bz2|zst|tar|tgz|tar\.gz)$/i.test(path))
    throw new UserError(`${path} is packed in a way that the suite cannot read. Unpack it, or use .zip or .gz.`);
  if (/\.gz$/i.test(path)) return [streamed(path, () => pipeline(createReadStream(path), createGunzip(), () => {}))];
  if (!/\.zip$/i.test(path)) return [scriptAt(path)];
  const zip = new Zip(path, SizeLimit.worldSql);
  const names = zip.names.filter((name) => SQL_FILE.test(name)).sort(inPathOrder);
  return names.map((name) => streamed(join(path, name), () => zip.stream(name)));
}
