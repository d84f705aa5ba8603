import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import which from "which";
import { UserError } from "../errors.js";

export interface ProgramSettings {
  /** The `dotnet` program, when it is not on PATH. */
  dotnet?: string;
  /** MariaDB's `mariadbd` or MySQL's `mysqld`, when it is not on PATH. */
  mariadb?: string;
}

const PATH = () => (process.env.PATH ?? "").split(delimiter);

function find(names: string[], folders: string[], missing: string): string {
  const found = names.map((name) => which.sync(name, { nothrow: true, path: folders.join(delimiter) })).find(Boolean);
  if (!found) throw new UserError(missing);
  return realpathSync(found);
}

export function findDotnet({ dotnet }: ProgramSettings): string {
  const missing = dotnet
    ? `ACE_DOTNET names ${dotnet}, which is not a program.`
    : "dotnet is not on PATH: install the .NET runtime that your ACE build needs, or set ACE_DOTNET to it.";
  return find([dotnet ?? "dotnet"], PATH(), missing);
}

export interface DatabaseProgram {
  server: string;
  /** The script that makes MariaDB's own tables. MySQL has none, and makes them itself. */
  systemTables?: string;
}

export function findDatabase({ mariadb }: ProgramSettings): DatabaseProgram {
  const missing = mariadb
    ? `ACE_MARIADB names ${mariadb}, which is not a program.`
    : 'mariadbd is not on PATH: install MariaDB (on Debian, "apt install mariadb-server") or MySQL, or set ACE_MARIADB to its mariadbd or mysqld.';
  // Debian puts the server in /usr/sbin, which only root has on PATH.
  const folders = PATH().flatMap((folder) => [folder, folder.replace(/\/bin$/, "/sbin")]);
  const server = find(mariadb ? [mariadb] : ["mariadbd", "mysqld"], folders, missing);
  const scripts = ["", "mariadb", "mysql"].flatMap((folder) =>
    ["mariadb", "mysql"].map((name) => join(dirname(server), "..", "share", folder, `${name}_system_tables.sql`)),
  );
  return { server, systemTables: scripts.find((script) => existsSync(script)) };
}
