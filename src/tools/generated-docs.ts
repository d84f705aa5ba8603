import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { AMBIENT_RULES } from "../assert/ambient.js";
import { BUNDLED_DIVERGENCES, type Divergence, openDivergences } from "../assert/divergences.js";
import { differingLists, type ScenarioResult } from "../assert/results.js";
import { UNJUDGED_FIELDS } from "../assert/unjudged.js";
import { claimById } from "../claims/catalogue.js";
import { packageFile } from "../files.js";
import { BUNDLED_RECORDING } from "../harness/recording-target.js";
import { KIND_HEADINGS } from "../report/findings.js";
import { fenced, inline, paragraphs, table } from "../report/markdown.js";
import { SavedRun } from "../report/saved-run.js";
import { comparisonLines } from "../report/terminal.js";

const generatedFrom = (source: string) => `<!-- Generated from ${source} by "npm run docs". -->`;

function sourceOf(scenario: string): string[] {
  const folder = packageFile("src", "scenarios");
  const all = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  const source = new RegExp(`^scenario\\("${scenario}".*?^\\}\\);`, "ms").exec(all.join(""))?.[0];
  if (!source) throw new Error(`The source of ${scenario} was not found.`);
  return source.split("\n");
}

/** The scenario, and what it expects at the pinned step beside what is pinned. */
function showing({ scenario, step, received }: Divergence["seen"][number], results: ScenarioResult[]): string[] {
  const steps = results.find(({ id }) => id === scenario)?.steps ?? [];
  const pinned = steps.find(({ title }) => title === step);
  if (!pinned) throw new Error(`The recording has no step "${step}" in ${scenario}. Record it again.`);
  const lists = differingLists(pinned).map((list) => ({
    ...list,
    received: received[`${list.who} ${list.queue}`] ?? [],
  }));
  return [
    `\`ace-trade run ${scenario}\` shows it:`,
    fenced(sourceOf(scenario), "ts"),
    `At "${inline(step)}":`,
    fenced(comparisonLines(lists)),
  ];
}

function entry({ id, title, claims, reason, source, seen }: Divergence, results: ScenarioResult[]): string[] {
  const others = [...new Set(seen.map(({ scenario }) => `\`${scenario}\``))].slice(1);
  return [
    `### ${id}: ${inline(title)}`,
    claims.map((claim) => `- ${claim}: ${inline(claimById(claim)?.text ?? "")}`).join("\n"),
    inline(reason),
    `Source: \`${source}\``,
    ...seen.slice(0, 1).flatMap((pin) => showing(pin, results)),
    others.length > 0 ? `Also pinned in ${others.join(", ")}.` : "",
  ];
}

function errata(): string {
  const { divergences } = openDivergences(BUNDLED_DIVERGENCES);
  const { scenarios, target } = SavedRun.open(BUNDLED_RECORDING).whole();
  const sections = Object.entries(KIND_HEADINGS).flatMap(([kind, heading]) => {
    const entries = divergences.filter((divergence) => divergence.kind === kind);
    return entries.length > 0 ? [`## ${heading}`, ...entries.flatMap((each) => entry(each, scenarios))] : [];
  });
  return paragraphs(
    generatedFrom("divergences.yaml"),
    "# Known divergences",
    `The errata to the research document, and the places where ACE itself looks wrong, as of ACE ${target.serverVersion}.
Each entry lists the claims that do not hold. Sources are lines of ACEmulator/ACE at the commit that
[divergences.yaml](../divergences.yaml) names. [Your own divergence file](divergence-file.md) can add to these.`,
    ...sections,
  );
}

function notJudged(): string {
  const rows = (rules: readonly { what: string; reason: string }[]) => rules.map(({ what, reason }) => [what, reason]);
  return paragraphs(
    generatedFrom("src/assert/ambient.ts and unjudged.ts"),
    "# What is not judged",
    "A step compares every field of every message that each player receives, except for what this page lists.",
    "## Ambient messages",
    "These are left out of a step's lists, and kept in the transcripts. A trade event is never ambient.",
    table(["What", "Why"], rows(AMBIENT_RULES)),
    "## Fields",
    table(["What", "Why"], rows(UNJUDGED_FIELDS)),
    "## Judged in another way",
    table(
      ["What", "How"],
      [
        ["Order across queues or players", "Not at all: ACE flushes each queue and each client on its own."],
        [
          "The fixed part of an item's description, an appraisal and a shop's stock",
          "They come from the world database, so they are held against the first copy in the scenario. `diff` compares the items' first descriptions between runs.",
        ],
        ["Burden and coin totals", "As the change from the last total, since a character's own gear is unknown."],
        [
          "Which trader stands in which field of RegisterTrade",
          "In `open/registers-both` and `open/both-at-once`, so that one wrong claim does not show everywhere. Elsewhere each field may name either trader, and `diff` still sees a change.",
        ],
        [
          "Set-up (`given`)",
          "It must cause the trade events that it is owed, and no others. Its other messages are not compared.",
        ],
      ],
    ),
  );
}

export const generatedDocs = () => ({ "divergences.md": errata(), "not-judged.md": notJudged() });
