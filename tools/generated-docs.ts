import { Excuse } from "../src/assert/judge/account.js";
import { AMBIENT_RULES, OTHER_QUEUES } from "../src/assert/judge/ambient.js";
import { NO_RULE, SET_UP_RULES } from "../src/assert/judge/set-up.js";
import { UNJUDGED_FIELDS } from "../src/assert/judge/unjudged.js";
import { sourceOf } from "../src/cli/show.js";
import { articleMarkdown, text, title } from "../src/report/text/article.js";
import { inline, paragraphs, table } from "../src/report/text/markdown.js";
import { correctionBlocks } from "../src/report/text/show.js";

const generatedFrom = (source: string) => `<!-- Generated from ${source} by "npm run docs". -->`;

function divergencesPage(): string {
  const { divergences, target } = sourceOf().run;
  const rows = divergences.map(({ id, effect, trigger, adminChanges, title }) => {
    if (!effect) throw new Error(`The recording does not hold ${id}. Record it again.`);
    return [
      id,
      `\`${effect}\``,
      `\`${trigger}\`${adminChanges && effect !== "says" ? ", after an admin's change" : ""}`,
      inline(title),
    ];
  });
  const errata = divergences
    .filter(({ errata }) => errata)
    .sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }))
    .map((entry) => {
      const source = `Claims: ${entry.claims.join(", ")}. Source: ${entry.source}`;
      const blocks = [
        title(`${entry.id}: ${entry.title}`),
        ...text(entry.reason),
        ...text(source),
        ...correctionBlocks(entry),
      ];
      return articleMarkdown(blocks, 3).trimEnd();
    });
  return paragraphs(
    generatedFrom("divergences.yaml"),
    "# Known divergences",
    `Where ACE ${target.serverVersion?.split(".", 3).join(".")} looks wrong (B), and where the research document is wrong about it (D), worst
[effect](red.md#effects-and-triggers) first. \`ace-trade show ID\` prints an entry's cause, steps and place in ACE's source.
[Your own divergence file](divergence-file.md) can add to these.`,
    table(["Id", "Effect", "Trigger", "What"], rows),
    "## Errata to the research document",
    "Sources are lines of ACEmulator/ACE at the commit that [divergences.yaml](../divergences.yaml) names.",
    ...errata,
  );
}

function notJudged(): string {
  const rows = (rules: readonly { what: string; reason: string }[]) => rules.map(({ what, reason }) => [what, reason]);
  return paragraphs(
    generatedFrom("src/assert/judge/ambient.ts, set-up.ts and unjudged.ts"),
    "# What is not judged",
    "A step compares every field of every message that each player receives, except for what this page lists.",
    "## Ambient messages",
    "These are left out of a step's lists, and kept in the transcripts. A trade event is never ambient.",
    table(["What", "Why"], rows([...AMBIENT_RULES, OTHER_QUEUES])),
    "## Set-up",
    "A `given` must bring the messages that it lists. Each request of the set-up may also bring the kinds of message that one of these rules names, and their fields are not compared. Anything else is a divergence.",
    table(
      ["Rule", "Applies to"],
      [...SET_UP_RULES, NO_RULE].map(({ what, on }) => [what, on.map((cause) => `\`${cause}\``).join(", ")]),
    ),
    "A message is also left uncompared if:",
    Object.values(Excuse)
      .map((excuse) => `- ${excuse}.`)
      .join("\n"),
    "## Fields",
    table(["What", "Why"], rows(UNJUDGED_FIELDS)),
    "## What is never played",
    "Houses, with their hooks, storage and rent, are left out. So are shooting ammunition, burning spell components, a shop's spells, item sets, and changing weapons in combat. [The table of moves](moves.md#the-bounds) has its own bounds.",
    "## Judged in another way",
    table(
      ["What", "How"],
      [
        ["Order across queues or players", "Not at all: ACE flushes each queue and each client on its own."],
        [
          "The fixed part of an item's description, an appraisal and a shop's stock",
          "They come from the world database, so they are held against the first copy in the scenario. `diff` compares the items' first descriptions between runs.",
        ],
        ["The guid of an object that no player was ever shown", "Only as a guid that has no role in the scenario."],
        ["Burden and coin totals", "As the change from the last total, since a character's own gear is unknown."],
        [
          "Which trader stands in which field of RegisterTrade",
          "In `open/registers-both` and `open/both-at-once`, so that one wrong claim does not show everywhere. Elsewhere each field may name either trader, and `diff` still sees a change.",
        ],
      ],
    ),
  );
}

export const generatedDocs = () => ({ "divergences.md": divergencesPage(), "not-judged.md": notJudged() });
