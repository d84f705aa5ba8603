import { existsSync } from "node:fs";
import { type Document, isNode, LineCounter, parseDocument } from "yaml";
import { z } from "zod";
import { messageOf, UserError } from "../errors.js";
import { packageFile, readText, SizeLimit } from "../files.js";

export const BUNDLED_DIVERGENCES = packageFile("divergences.yaml");
export const OWN_DIVERGENCES = "divergences.yaml";
export const divergenceFileFor = (flag?: string) =>
  flag ?? (existsSync(OWN_DIVERGENCES) ? OWN_DIVERGENCES : BUNDLED_DIVERGENCES);
const FORMAT = 1;

const text = z.string().trim();
const optionalText = text.nullish().transform((value) => value ?? "");
const listOf = <T extends z.ZodType>(item: T) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const pin = z.strictObject({
  scenario: text.min(1),
  step: text.min(1),
  received: z
    .record(z.string().regex(/^\S+ (ui|world|asked)$/), listOf(text))
    .refine((lists) => Object.keys(lists).length > 0, "it must hold at least one list"),
});

const divergence = z.strictObject({
  id: z.union([text.min(1), z.number().transform(String)]),
  title: optionalText,
  /** `document`: the research document is wrong. `defect`: the server looks wrong. `fork`: changed on purpose. */
  kind: text
    .toLowerCase()
    .pipe(z.enum(["document", "defect", "fork"]))
    .default("fork"),
  claims: listOf(text),
  reason: optionalText,
  source: optionalText,
  seen: z.array(pin).min(1),
});
export type Divergence = z.infer<typeof divergence>;

const divergenceFile = z.strictObject({
  format: z.literal([FORMAT, String(FORMAT)], `this release reads format ${FORMAT}`),
  divergences: listOf(divergence),
});

export interface DivergenceFile {
  /** Keeps the comments and the layout. */
  document: Document;
  divergences: Divergence[];
  /** An error that names the line of this part of the file. */
  mistake(path: readonly PropertyKey[], problem: string): UserError;
}

/** Checks the file's shape alone, so that `pin` can open a file whose reasons are still to be written. */
export function openDivergences(file: string): DivergenceFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(readText(file, SizeLimit.divergences), { lineCounter, prettyErrors: false });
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
  if (content === null) throw at(0, `the file is empty. One that pins nothing holds the line "format: ${FORMAT}".`);
  const parsed = divergenceFile.safeParse(content);
  if (parsed.success) return { document, divergences: parsed.data.divergences, mistake };
  // A misspelt key also makes a required one missing, and the spelling is the cause.
  const { issues } = parsed.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = [...(issue?.path ?? []), ...(issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [])];
  throw mistake(path, `${String(path.findLast((key) => typeof key === "string") ?? "the file")}: ${issue?.message}`);
}

/** Reads the file for a run, which needs every entry explained and every pin to name a scenario. */
export function loadDivergences(file: string, scenarioIds: readonly string[]): Divergence[] {
  const { divergences, mistake } = openDivergences(file);
  const pinned = new Set<string>();
  for (const [index, { id, reason, seen }] of divergences.entries()) {
    const entry = ["divergences", index];
    if (reason === "") throw mistake([...entry, "reason"], `${id} has no reason. Write why the server differs there.`);
    if (divergences.findIndex((other) => other.id === id) < index) throw mistake(entry, `the id ${id} is used twice.`);
    for (const [place, { scenario, step }] of seen.entries()) {
      const path = [...entry, "seen", place];
      if (!scenarioIds.includes(scenario)) throw mistake(path, `there is no scenario ${scenario}.`);
      if (pinned.has(`${scenario} ${step}`)) throw mistake(path, `this step of ${scenario} is pinned twice.`);
      pinned.add(`${scenario} ${step}`);
    }
  }
  return divergences;
}
