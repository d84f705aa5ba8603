import { groupedBy } from "../../assert/judge/findings.js";
import { isARewording } from "../../assert/judge/titles.js";
import { type Effect, type Harm, worstFirst } from "../../record/harm.js";

// How every report speaks of effects and triggers.

interface Wording {
  /** One, and several. */
  nouns: [string, string];
  meaning: string;
  /** What people type when they look for it. */
  keywords: string;
}

const WORDINGS: Record<Effect, Wording> = {
  doubles: {
    nouns: ["way to double items", "ways to double items"],
    meaning: "Items or coins are doubled.",
    keywords: "doubled doubling dupes duped duping duplicates duplicated duplication copy exploit items",
  },
  destroys: {
    nouns: ["way to destroy items", "ways to destroy items"],
    meaning: "Items or coins are destroyed.",
    keywords: "destroyed lost loss loses losing vanishes vanished disappears deleted items",
  },
  alters: {
    nouns: ["way to alter items", "ways to alter items"],
    meaning: "Nothing is doubled or lost, but an item is not as or where it should be.",
    keywords: "altered changed items",
  },
  bypasses: {
    nouns: ["way round a rule", "ways round a rule"],
    meaning: "A player can do what a rule forbids.",
    keywords: "bypassed rules cheat scam exploit",
  },
  sticks: {
    nouns: ["way to leave a player stuck", "ways to leave a player stuck"],
    meaning: "A player is left stuck.",
    keywords: "stuck frozen hangs busy",
  },
  logs: {
    nouns: ["error in the log", "errors in the log"],
    meaning: "The server logs an error.",
    keywords: "logged errors exceptions",
  },
  says: { nouns: ["changed message", "changed messages"], meaning: "Only messages differ.", keywords: "messages" },
};

export const keywordsOf = ({ effect, trigger }: Partial<Harm>) =>
  effect ? `${effect} ${trigger} ${WORDINGS[effect].keywords}` : "";

export const touchesItems = ({ effect }: Partial<Harm>) => effect === "doubles" || effect === "destroys";

/** A player can use it to double items, so it is no matter for a public page. */
export const isExploit = ({ effect, trigger }: Partial<Harm>) => effect === "doubles" && trigger === "player";

export const EXPLOIT_WARNING =
  "A player can use this to double items. Do not post it on a public tracker: tell the server's maintainers in private first.";

export const adminNoteOf = ({ adminChanges }: Partial<Harm>) =>
  adminChanges &&
  `The set-up had an admin change ${adminChanges.join(", ")}, so a player may not be able to get there.`;

export function harmSentenceOf(harm: Partial<Harm>): string {
  if (!harm.effect) return "";
  const trigger = harm.trigger === "crash" ? "It takes a crash of the server." : "A player can set it off.";
  return [WORDINGS[harm.effect].meaning, harm.effect !== "says" && trigger, adminNoteOf(harm)]
    .filter(Boolean)
    .join(" ");
}

export interface Counted extends Partial<Harm> {
  edits?: readonly string[];
  changesTheOutcome?: boolean;
}

const TEXTS: Wording["nouns"] = ["changed text", "changed texts"];
const OUTCOMES: Wording["nouns"] = ["move that ends otherwise", "moves that end otherwise"];

function nounsOf({ effect = "says", edits, changesTheOutcome }: Counted): Wording["nouns"] {
  if (effect !== "says") return WORDINGS[effect].nouns;
  if (changesTheOutcome) return OUTCOMES;
  return edits?.every(isARewording) ? TEXTS : WORDINGS.says.nouns;
}

function triggersOf(harms: readonly Counted[]): string {
  const byCrash = harms.filter(({ trigger }) => trigger === "crash").length;
  if (byCrash === 0) return " that a player can set off";
  return byCrash === harms.length ? " in a crash" : ` (${harms.length - byCrash} by a player, ${byCrash} in a crash)`;
}

/** Such as "2 new ways to double items that a player can set off; 1 changed text". */
export function tallyOfHarms(harms: readonly Counted[], adjective = ""): string {
  const phrases = [...groupedBy(harms.toSorted(worstFirst), nounsOf)].map(([[one, several], group]) => {
    const effect = group[0]?.effect ?? "says";
    const triggers = touchesItems({ effect }) ? triggersOf(group) : "";
    const words = [group.length, effect !== "says" && adjective, group.length === 1 ? one : several];
    return words.filter(Boolean).join(" ") + triggers;
  });
  return phrases.join("; ");
}
