import { delimiter, dirname } from "node:path";
import which from "which";
import { UserError } from "../errors.js";

export interface ProgramSettings {
  /** The `dotnet` program, when it is not on PATH. */
  dotnet?: string;
  /** The `mariadbd` program, when it is not on PATH. Its client and installer are looked for beside it too. */
  mariadb?: string;
}

function find(name: string, folders: string[], missing: string): string {
  const found = which.sync(name, { nothrow: true, path: folders.join(delimiter) });
  if (!found) throw new UserError(missing);
  return found;
}

const PATH = () => (process.env.PATH ?? "").split(delimiter);

export function findDotnet({ dotnet }: ProgramSettings): string {
  const missing = dotnet
    ? `ACE_DOTNET names ${dotnet}, which is not a program.`
    : "dotnet is not on PATH: install the .NET runtime that your ACE build needs, or set ACE_DOTNET to it.";
  return find(dotnet ?? "dotnet", PATH(), missing);
}

export interface MariaDbPrograms {
  server: string;
  installer: string;
  client: string;
}

export function findMariaDb({ mariadb }: ProgramSettings): MariaDbPrograms {
  const missing = (name: string) =>
    `${name} is not on PATH: install MariaDB (on Debian, "apt install mariadb-server"), or set ACE_MARIADB to its mariadbd.`;
  // Debian puts the server in /usr/sbin, which only root has on PATH.
  const onPath = PATH().flatMap((folder) => [folder, folder.replace(/\/bin$/, "/sbin")]);
  const server = find(
    mariadb ?? "mariadbd",
    onPath,
    mariadb ? `ACE_MARIADB names ${mariadb}, which is not a program.` : missing("mariadbd"),
  );
  const nearby = [dirname(server), `${dirname(server)}/../bin`, `${dirname(server)}/../scripts`, ...onPath];
  const beside = (name: string) => find(name, nearby, missing(name));
  return { server, installer: beside("mariadb-install-db"), client: beside("mariadb") };
}
