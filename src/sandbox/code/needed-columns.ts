import type { Assembly } from "./assembly.js";

/** The tables that a build's code works with, each with its columns, as it describes them to Entity Framework. */
export function neededColumns(code: Assembly[]): Map<string, string[]> {
  const tables = new Map<string, string[]>();
  for (const assembly of code.filter((each) => each.typesCalledWith("ToTable").length > 0)) {
    for (const { owner, steps } of assembly.methods()) {
      // A migration describes the schema of its own day.
      if (/Migration|Snapshot/.test(owner)) continue;
      let columns: string[] = [];
      let last = "";
      for (const { text, method } of steps) {
        if (method === "ToTable" && last) tables.set(last, columns);
        if (method === "HasColumnName" && last) columns.push(last);
        if (method === "Entity") columns = [];
        if (method !== "new") last = text ?? "";
      }
    }
  }
  return tables;
}
