import { type Document, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import { z } from "zod";
import { messageOf, UserError } from "../../errors.js";
import { erratum } from "../../record/run.js";

// The text of a divergence file, read into values.

export const DIVERGENCES_FORMAT = 3;

const text = z.string().trim();
const optionalText = text.nullish().transform((value) => value ?? "");
const identifier = z.union([text.min(1), z.number().transform(String)]);
const flag = z.union([z.boolean(), z.stringbool()], "it is true or false").optional();
const listOf = <T extends z.ZodType>(item: T) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const listsOf = (list: z.ZodType<string[]>) =>
  z
    .record(z.string().regex(/^\S+ (ui|world|other|asked)$/), list)
    .refine((lists) => Object.keys(lists).length > 0, "it must hold at least one list");
const edits = z.array(text).min(1, 'it needs at least one edit, such as "missing AcceptTrade"');

/** One step. `received` gives its lists whole, and `edits` what sets them apart from the expected ones. */
export interface WrittenStep {
  scenario: string;
  step: string;
  received?: Record<string, string[]>;
  edits?: Record<string, string[]>;
  /** The step may just as well go as expected. */
  sometimes?: boolean;
  /** Where it stands in its entry. */
  path?: [form: "seen" | "steps" | "cases", ...(string | number)[]];
}

const seen = z.strictObject({
  scenario: text.min(1),
  step: text.min(1),
  sometimes: flag,
  received: listsOf(listOf(text)),
});
const editsByScenarioAndStep = z
  .record(text, z.record(text, listsOf(edits)))
  .nullish()
  .transform((scenarios): WrittenStep[] =>
    Object.entries(scenarios ?? {}).flatMap(([scenario, steps]) =>
      Object.entries(steps).map(([step, edits]) => ({ scenario, step, edits, path: ["steps", scenario, step] })),
    ),
  );

/** The same steps in each of several scenarios. */
const cases = z
  .strictObject({
    in: z.union([text.min(1).transform((id) => [id]), z.array(text.min(1)).min(1, "it needs a scenario")]),
    sometimes: flag,
    steps: z.record(text, listsOf(edits)).refine((steps) => Object.keys(steps).length > 0, "it needs a step"),
  })
  .transform(({ in: scenarios, sometimes, steps }): WrittenStep[] =>
    scenarios.flatMap((scenario) =>
      Object.entries(steps).map(([step, edits]) => ({ scenario, step, edits, ...(sometimes && { sometimes }) })),
    ),
  );

const change = z
  .strictObject({
    at: text.min(1).optional(),
    expected: text.min(1).optional(),
    received: z.union([text.min(1).transform((line) => [line]), listOf(text.min(1))]),
  })
  .refine(({ expected, received }) => expected || received.length > 0, "it needs a message, expected or received");
export type WrittenChange = z.infer<typeof change>;

const divergence = z
  .strictObject({
    id: identifier,
    title: optionalText,
    /** `document`: the research document is wrong. `defect`: the server looks wrong. `fork`: changed on purpose. */
    kind: text
      .toLowerCase()
      .pipe(z.enum(["document", "defect", "fork"]))
      .default("fork"),
    claims: listOf(text),
    reason: optionalText,
    source: optionalText,
    /** Each of its pins may or may not occur. */
    sometimes: flag,
    errata: z.array(erratum).optional(),
    seen: listOf(seen),
    steps: editsByScenarioAndStep,
    cases: listOf(cases),
    changes: listOf(change),
  })
  .transform(({ seen, steps, cases, ...entry }) => ({
    ...entry,
    seen: [
      ...seen.map((pin, index): WrittenStep => ({ ...pin, path: ["seen", index] })),
      ...steps,
      ...cases.flatMap((pins, index) => pins.map((pin): WrittenStep => ({ ...pin, path: ["cases", index] }))),
    ],
  }));
export type Divergence = z.infer<typeof divergence>;

const narrowAbsence = z.strictObject({
  id: identifier,
  scenario: text.min(1).optional(),
  step: text.min(1).optional(),
  /** It is absent only sometimes. */
  sometimes: flag,
});
const absence = z.union([identifier.transform((id): z.infer<typeof narrowAbsence> => ({ id })), narrowAbsence]);
export type Absence = z.infer<typeof absence>;

const divergenceFile = z.strictObject({
  format: z
    .literal(
      [1, 2, DIVERGENCES_FORMAT].flatMap((format) => [format, String(format)]),
      `this release reads formats 1 to ${DIVERGENCES_FORMAT}`,
    )
    .transform(Number),
  divergences: listOf(divergence),
  /** Bundled divergences that this server does not show. */
  absent: listOf(absence),
  skip: listOf(z.strictObject({ match: text.min(1), reason: text.min(1) })),
});

export type Contents = Pick<DivergenceFile, "divergences" | "absent">;

export interface DivergenceFile extends z.infer<typeof divergenceFile> {
  /** Keeps the comments and the layout. */
  document: Document;
  /** An error that names the line of this part of the file. */
  mistake(path: readonly PropertyKey[], problem: string): UserError;
}

/** Text copied from a web page has no-break spaces. From a line's first quote on, one may be the server's own. */
const tidied = (source: string) =>
  source.replace(/\r\n?/g, "\n").replace(/^[^"\n]+/gm, (start) => start.replaceAll("\u00a0", " "));

/** Checks the shape alone, so that `pin` can open a file whose reasons are still to be written. */
export function parseDivergences(source: string, file: string): DivergenceFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(tidied(source), { lineCounter, prettyErrors: false, uniqueKeys: false });
  const at = (offset: number, problem: string) =>
    new UserError(`${file}, line ${Math.max(1, lineCounter.linePos(offset).line)}: ${problem}`);
  const mistake = (path: readonly PropertyKey[], problem: string): UserError => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return at(node.range[0], problem);
    return path.length > 0 ? mistake(path.slice(0, -1), problem) : at(0, problem);
  };
  const [syntax] = document.errors;
  if (syntax) throw at(syntax.pos[0], syntax.message);
  // The library's own check for this takes time with the square of a map's size.
  visit(document, {
    Map(_, { items }) {
      const keys = new Set<unknown>();
      for (const key of items.map((item) => item.key).filter(isScalar)) {
        if (keys.has(key.value)) throw at(key.range?.[0] ?? 0, `the key "${key.value}" is used twice.`);
        keys.add(key.value);
      }
    },
  });
  let content: unknown;
  try {
    content = document.toJS();
  } catch (error) {
    throw at(0, messageOf(error));
  }
  if (content === null)
    throw at(0, `the file is empty. One that pins nothing holds the line "format: ${DIVERGENCES_FORMAT}".`);
  const parsed = divergenceFile.safeParse(content);
  if (parsed.success) return { document, mistake, ...parsed.data };
  // A misspelt key also makes a required one missing, and the spelling is the cause.
  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = [...(issue?.path ?? []), ...(issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])];
  throw mistake(path, `${String(path.findLast((key) => typeof key === "string") ?? "the file")}: ${issue?.message}`);
}
