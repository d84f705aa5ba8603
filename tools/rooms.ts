import { posix } from "node:path";

const IO = ["node:fs", "node:net", "node:dgram", "node:timers", "node:child_process", "files.js", "zip.js"];

/** The folders of `src`. Each may import only those above it, and never what stands beside its name. */
const ROOMS: Record<string, string[]> = {
  "protocol/": IO,
  "capture/": [],
  "bot/": [],
  "claims/": [],
  "record/": [],
  "assert/expect/": [...IO, "bot/"],
  "assert/judge/": [...IO, "bot/"],
  "assert/pins/": [...IO, "bot/"],
  "assert/pinning/": [...IO, "bot/"],
  "assert/": [...IO, "bot/"],
  "sandbox/": ["bot/"],
  "targets/": [],
  "holders/": [],
  "moves/": [],
  "script/": [],
  "engine/": [],
  "scenarios/": ["node:", "bot/", "engine/"],
  "cases/": [],
  "explore/": [],
  "report/": [],
  "index.": [],
  "cli/": [],
};

const ORDER = Object.keys(ROOMS);
const IMPORT = /^(?:import|export|\})[^"\n]*from "([^"]+)"|\bimport[ (]"([^"]+)"/gm;

/** The loose files of `src` are in no room, and so come before them all. */
const roomOf = (path: string) => ORDER.find((room) => path.startsWith(room)) ?? "";

/** Says how a file breaks the order. Its path is from `src`, with forward slashes. */
export function importFaults(path: string, source: string): string[] {
  const room = roomOf(path);
  if (!room && path.includes("/")) return [`src/${path} is in a folder that tools/rooms.ts does not list.`];
  return [...source.matchAll(IMPORT)].flatMap(([, from, alone]) => {
    const written = from ?? alone ?? "";
    const target = written.startsWith(".") ? posix.join(posix.dirname(path), written) : written;
    if (ROOMS[room]?.some((barred) => target.startsWith(barred))) return `src/${path} may not import ${target}.`;
    if (ORDER.indexOf(roomOf(target)) <= ORDER.indexOf(room)) return [];
    return `src/${path} imports ${target}, which comes after it in tools/rooms.ts.`;
  });
}
