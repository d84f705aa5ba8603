import { UserError } from "../../errors.js";
import type { Table } from "../database.js";

/** No trade is played without these. A fork may well run without its other tables. */
const FOR_TRADING = /^(account|accesslevel|character|biota|weenie|(character|biota|weenie|config)_properties_\w+)$/i;

export const SUPPLY_THE_SCHEMA =
  'Pass your server\'s schema with --sql FILE. "mysqldump --no-data --routines --databases ..." writes it.';

interface Lack {
  table: string;
  /** None if the whole table is missing. */
  columns?: string[];
}

/** What the build's code works with and the databases do not have. */
export function lacksOf(needed: Map<string, string[]>, tables: Table[]): Lack[] {
  return [...needed].flatMap(([table, wanted]): Lack[] => {
    const namesakes = tables.filter(({ name }) => name.toLowerCase() === table.toLowerCase());
    const held = new Set(namesakes.flatMap(({ columns }) => columns.map(({ name }) => name.toLowerCase())));
    const columns = wanted.filter((column) => !held.has(column.toLowerCase()));
    if (namesakes.length === 0) return [{ table }];
    return columns.length > 0 ? [{ table, columns }] : [];
  });
}

export const described = (lacks: Lack[]) =>
  lacks
    .map(({ table, columns }) => `  ${columns ? `in ${table}: ${columns.join(", ")}` : `the table ${table}`}`)
    .join("\n");

/** `hasFailed` says that ACE has already stumbled over a table or a column. */
export function checkNoneIsNeeded(lacks: Lack[], hasFailed: boolean, hasOwnSql: boolean): void {
  if (!lacks.some(({ table }) => hasFailed || FOR_TRADING.test(table))) return;
  const step = hasOwnSql
    ? "The build's update scripts do not add them. Add them in a further --sql FILE."
    : SUPPLY_THE_SCHEMA;
  throw new UserError(
    `The build's code needs tables or columns that the databases lack:\n${described(lacks)}\n${step}`,
  );
}
