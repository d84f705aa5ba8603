import { type Document, isNode, LineCounter, parseDocument } from "yaml";
import { z } from "zod";
import { isMisspeltClaim } from "../../claims/catalogue.js";
import { messageOf, UserError } from "../../errors.js";
import { plainTitle } from "../../record/results.js";
import { erratum } from "../../record/run.js";

// The text of a divergence file, read and checked.

export const DIVERGENCES_FORMAT = 3;

const text = z.string().trim();
const optionalText = text.nullish().transform((value) => value ?? "");
const identifier = z.union([text.min(1), z.number().transform(String)]);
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
}

const seen = z.strictObject({ scenario: text.min(1), step: text.min(1), received: listsOf(listOf(text)) });
const editsByScenarioAndStep = z
  .record(text, z.record(text, listsOf(edits)))
  .nullish()
  .transform((scenarios): WrittenStep[] =>
    Object.entries(scenarios ?? {}).flatMap(([scenario, steps]) =>
      Object.entries(steps).map(([step, edits]) => ({ scenario, step, edits })),
    ),
  );

/** The same steps in each of several scenarios. */
const cases = z
  .strictObject({
    in: z.union([text.min(1).transform((id) => [id]), z.array(text.min(1)).min(1, "it needs a scenario")]),
    sometimes: z.boolean().optional(),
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
    errata: z.array(erratum).optional(),
    seen: listOf(seen),
    steps: editsByScenarioAndStep,
    cases: listOf(cases),
    changes: listOf(change),
  })
  .transform(({ seen, steps, cases, ...entry }) => ({
    ...entry,
    seen: [...seen, ...steps, ...cases.flat()] as WrittenStep[],
  }))
  .refine(
    (entry) => entry.seen.length + entry.changes.length > 0,
    "an entry needs pins under changes, steps, cases or seen",
  );
export type Divergence = z.infer<typeof divergence>;

const absence = z.union([
  identifier.transform((id) => ({ id, scenario: undefined })),
  z.strictObject({ id: identifier, scenario: text.min(1).optional() }),
]);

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

export interface DivergenceFile extends z.infer<typeof divergenceFile> {
  /** Keeps the comments and the layout. */
  document: Document;
  /** An error that names the line of this part of the file. */
  mistake(path: readonly PropertyKey[], problem: string): UserError;
}

/** Checks the shape alone, so that `pin` can open a file whose reasons are still to be written. */
export function parseDivergences(source: string, file: string): DivergenceFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false });
  const at = (offset: number, problem: string) =>
    new UserError(`${file}, line ${Math.max(1, lineCounter.linePos(offset).line)}: ${problem}`);
  const mistake = (path: readonly PropertyKey[], problem: string): UserError => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return at(node.range[0], problem);
    return path.length > 0 ? mistake(path.slice(0, -1), problem) : at(0, problem);
  };
  const [syntax] = document.errors;
  if (syntax) throw at(syntax.pos[0], syntax.message);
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

export interface Known {
  scenarioIds: readonly string[];
  bundledIds: readonly string[];
  matchesAScenario(pattern: string): boolean;
}

/** What a run needs beyond the shape: every entry explained, and every name known. Returns the warnings. */
export function checkDivergences(
  { format, divergences, absent, skip, mistake }: DivergenceFile,
  known: Known,
): string[] {
  const warnings: string[] = [];
  const pinned = new Set<string>();
  const checkScenario = (path: PropertyKey[], scenario?: string) => {
    if (scenario && !known.scenarioIds.includes(scenario)) throw mistake(path, `there is no scenario ${scenario}.`);
  };
  for (const [index, { id, reason, seen, claims }] of divergences.entries()) {
    const entry = ["divergences", index];
    if (reason === "") throw mistake([...entry, "reason"], `${id} has no reason. Write why the server differs there.`);
    if (divergences.findIndex((other) => other.id === id) < index) throw mistake(entry, `the id ${id} is used twice.`);
    for (const [place, claim] of claims.entries()) {
      if (!isMisspeltClaim(claim)) continue;
      const unknown = mistake(
        [...entry, "claims", place],
        `there is no claim ${claim}. "ace-trade claims" lists them.`,
      );
      if (format === DIVERGENCES_FORMAT) throw unknown;
      warnings.push(unknown.message);
    }
    for (const [place, { scenario, step, edits, sometimes }] of seen.entries()) {
      const path = [...entry, ...(edits ? ["steps", scenario, step] : ["seen", place])];
      checkScenario(path, scenario);
      if (sometimes) continue;
      if (pinned.has(`${scenario} ${step}`)) {
        throw mistake(
          path,
          `this step of ${scenario} is pinned twice. A namesake is written "${plainTitle(step)} (2)".`,
        );
      }
      pinned.add(`${scenario} ${step}`);
    }
  }
  for (const [index, { id, scenario }] of absent.entries()) {
    if (!known.bundledIds.includes(id)) throw mistake(["absent", index], `no bundled divergence has the id ${id}.`);
    checkScenario(["absent", index], scenario);
  }
  for (const [index, { match }] of skip.entries()) {
    if (!known.matchesAScenario(match)) throw mistake(["skip", index], `"${match}" matches no scenario or claim.`);
  }
  return warnings;
}
