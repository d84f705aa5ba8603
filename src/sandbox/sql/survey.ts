import type { Script } from "./files.js";
import { statementsIn } from "./statements.js";

// Says what a script works on, before any of it is run.

export const NAME = "(?:`([^`]+)`|([\\w$]+))";
const USE = new RegExp(`^USE\\s*${NAME}\\s*$`, "i");
const VERBS = String.raw`(?:CREATE(?:\s+OR\s+REPLACE)?|ALTER|DROP|TRUNCATE)\s+TABLE(?:\s+IF(?:\s+NOT)?\s+EXISTS)?|(?:INSERT|REPLACE)(?:\s+(?:IGNORE|DELAYED))*\s+INTO|UPDATE|DELETE\s+FROM`;
const TABLE = new RegExp(`^(?:${VERBS})\\s+${NAME}(?:\\.${NAME})?`, "i");
const COLUMN = /[(,]\s*(?!(?:PRIMARY|UNIQUE|KEY|INDEX|CONSTRAINT|FOREIGN|FULLTEXT|CHECK)\b)`?(\w+)`?\s+[a-z]/gi;
/** A dump of one database has no USE, but its first lines name the database. */
const HEADING = /^-- Host: .*\sDatabase: (\S+)/m;

export const ROWS = /^(INSERT|REPLACE)\b/i;
export const DEFINITION = /^CREATE(\s+OR\s+REPLACE)?\s+TABLE\b/i;
/** What comes before the first USE. */
export const UNNAMED = "";

export function databaseUsedBy(statement: string): string | undefined {
  const [, quoted, bare] = USE.exec(statement) ?? [];
  return quoted ?? bare;
}

export function tableIn(statement: string): { table?: string; database?: string } {
  const [table, database] = (TABLE.exec(statement)?.slice(1).filter(Boolean) ?? []).reverse();
  return { table, database };
}

interface TableUse {
  /** In lower case, if the script defines the table. */
  columns?: string[];
  isDefinedOnlyIfNew?: boolean;
  hasRows?: boolean;
}
export type Part = Map<string, TableUse>;

export interface Survey {
  /** The tables under each database that the script names. */
  parts: Map<string, Part>;
  heading?: string;
  deletes: boolean;
}

export async function surveyOf(script: Script): Promise<Survey> {
  const survey: Survey = { parts: new Map(), deletes: false };
  let [current, start] = [UNNAMED, ""];
  async function* pieces() {
    for await (const piece of script.read()) {
      start ||= piece;
      yield piece;
    }
  }
  for await (const { text } of statementsIn(pieces())) {
    current = databaseUsedBy(text) ?? current;
    const { table, database = current } = tableIn(text);
    const part: Part = survey.parts.get(database) ?? new Map();
    survey.parts.set(database, part);
    if (!table) continue;
    const use = part.get(table) ?? {};
    part.set(table, use);
    if (ROWS.test(text)) use.hasRows = true;
    else if (/^DELETE/i.test(text)) survey.deletes = true;
    else if (DEFINITION.test(text)) {
      use.columns = [...text.replace(/'[^']*'/g, "").matchAll(COLUMN)].map(([, name = ""]) => name.toLowerCase());
      use.isDefinedOnlyIfNew = /^CREATE\s+TABLE\s+IF\b/i.test(text);
    }
  }
  return { ...survey, heading: HEADING.exec(start)?.[1] };
}
