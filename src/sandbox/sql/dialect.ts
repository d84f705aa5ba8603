import { escapeId } from "mysql2";
import type { Column } from "../database.js";
import { NAME, ROWS } from "./survey.js";

// Makes a statement from another server fit the sandbox's.

const DEFINER = /\bDEFINER\s*=\s*(`[^`]*`|'[^']*'|\w+)@(`[^`]*`|'[^']*'|[\w.%]+)/gi;
/** It would put the table's file among those of the live server. */
const DIRECTORY = /\b(DATA|INDEX)\s+DIRECTORY\s*=?\s*'[^']*'/gi;
const COLLATION = /(\bCOLLATE[\s=]+['`]?|\bcollation_\w+\s*=\s*'?)(utf8(?:mb[34])?)_(\w+)/gi;
const QUALIFIER = /(?<=^|[\s(,=])(?:`([^`]+)`|(\w+))\.(?=[`a-z])/gi;
/** Rows are data, so only the name of their table is looked at. */
const HEAD_OF_ROWS = /^[^('"]*/;

export function adapted(text: string, routes: Map<string, string>, collations: Set<string>): string {
  const renamed = (sql: string) =>
    sql.replace(QUALIFIER, (whole, quoted?: string, bare?: string) => {
      const route = routes.get(quoted ?? String(bare));
      return route ? `${escapeId(route, true)}.` : whole;
    });
  if (ROWS.test(text) && !/\bSELECT\b/i.test(text.slice(0, 1000))) return text.replace(HEAD_OF_ROWS, renamed);
  return renamed(text)
    .replace(DEFINER, "")
    .replace(DIRECTORY, "")
    .replace(/,NO_AUTO_CREATE_USER|NO_AUTO_CREATE_USER,?/g, "")
    .replace(COLLATION, (whole, before: string, charset: string, kind: string) => {
      if (collations.has(`${charset}_${kind}`.toLowerCase()) || /^(general_ci|unicode_ci|bin)$/.test(kind))
        return whole;
      return `${before}${charset}_${/(bin|cs)$/.test(kind) ? "bin" : "general_ci"}`;
    });
}

/** As ACE's File.ReadAllText reads it: a byte that is no UTF-8 becomes the replacement character. */
export const asText = (bytes: string) => Buffer.from(Buffer.from(bytes, "latin1").toString()).toString("latin1");

const ROUTINE = new RegExp(
  `^(?:/\\*!\\d+\\s*)?CREATE\\b[^(]*?\\b(PROCEDURE|FUNCTION|TRIGGER|EVENT|VIEW)\\s+(?:IF\\s+NOT\\s+EXISTS\\s+)?(${NAME}(?:\\.${NAME})?)`,
  "i",
);

/** The statement that makes room for the routine, trigger or view that this one creates, if it does. */
export function roomForRoutine(text: string): string[] {
  const [, kind, name] = (!/^CREATE\s+TABLE\b/i.test(text) && ROUTINE.exec(text)) || [];
  return kind ? [`DROP ${kind} IF EXISTS ${name}`] : [];
}

/** A key's name is unique in its database, and an older server may have it on a table that has since been renamed. */
export const withoutKeyNames = (text: string, taken: string[]) =>
  text.replace(/\bCONSTRAINT\s+`?(\w+)`?\s+(?=FOREIGN\b)/gi, (whole, name: string) =>
    taken.includes(name) ? "" : whole,
  );

const HEAD_OF_VALUES = /^[^(]*?(?:\(([^)]*)\)\s*)?\bVALUES?\b/i;
const LANDMARK = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|[(),]/gs;

/** MariaDB dumps the values of generated columns, and MySQL takes only DEFAULT for one. */
export function withoutGeneratedValues(text: string, columns: Column[]): string {
  const generated = columns.filter(({ isGenerated }) => isGenerated).map(({ name }) => name.toLowerCase());
  const head = generated.length > 0 && HEAD_OF_VALUES.exec(text);
  if (!head) return text;
  const order = head[1]?.match(/[\w$]+/g) ?? columns.map(({ name }) => name);
  const kept: string[] = [];
  let [depth, column, valueStart, copied] = [0, 0, 0, 0];
  for (const { 0: mark, index } of text.matchAll(LANDMARK)) {
    if (index < head[0].length || mark.length > 1) continue;
    if (mark === "(") {
      if (depth++ === 0) [column, valueStart] = [0, index + 1];
      continue;
    }
    if (depth === 1) {
      if (generated.includes(order[column++]?.toLowerCase() ?? "")) {
        kept.push(text.slice(copied, valueStart), "DEFAULT");
        copied = index;
      }
      valueStart = index + 1;
    }
    if (mark === ")") depth--;
  }
  return kept.join("") + text.slice(copied);
}
