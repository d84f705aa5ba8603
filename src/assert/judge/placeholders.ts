import { ClassId } from "../../protocol/numbers.js";
import type { Value } from "../../record/message.js";

// PLAYER, ITEM and N stand for what varies from one scenario to the next, so that one pin or cause serves them all.

export const ROLES = ["alice", "bob", "carol"] as const;

/** Each level replaces more than the one before. */
export const Level = { exact: 0, players: 1, items: 2, numbers: 3 } as const;

const WORDS = [
  ["PLAYER", ROLES.join("|")],
  ["ITEM", `(?:${Object.keys(ClassId).join("|")})\\d*`],
] as const;
const IN_A_NAME = [
  ...WORDS.map(([placeholder, words]) => [new RegExp(`\\b(?:${words})\\b`, "g"), placeholder] as const),
  [/(?<![\w.])[+-]?\d[\d.]*\b/g, "N"] as const,
];
/** Inside a server's text, only what the notation put in braces is a player or an item. */
const IN_A_TEXT = [
  ...WORDS.map(([placeholder, words]) => [new RegExp(`(?<=\\{)(?:${words})\\b`, "g"), placeholder] as const),
  [/\b\d[\d,.]*\b/g, "N"] as const,
];

/** For a field's value or a step's title. */
export function generalised(value: Value, level: number): string {
  const text = typeof value === "string" ? value : value.join("|");
  const replacements = (text.startsWith('"') ? IN_A_TEXT : IN_A_NAME).slice(0, level);
  const general = replacements.reduce((result, [pattern, placeholder]) => result.replace(pattern, placeholder), text);
  return typeof value === "string" ? general : [...new Set(general.split("|"))].join("|");
}

const HOLDS_A_PLACEHOLDER = /\b(PLAYER|ITEM|N)\b/;
const LEVELS = [Level.players, Level.items, Level.numbers];

/** It fits nothing but itself. */
export const isExact = (pattern: Value) => typeof pattern === "string" && !HOLDS_A_PLACEHOLDER.test(pattern);

export function fits(pattern: Value, value: Value): boolean {
  if (pattern === value) return true;
  if (typeof pattern !== "string") return [value].flat().every((each) => pattern.includes(each));
  // A number that had no name when the pin was written may have one now.
  if (pattern.startsWith("0x") && typeof value === "string") return value.endsWith(`(${pattern})`);
  return HOLDS_A_PLACEHOLDER.test(pattern) && LEVELS.some((level) => generalised(value, level) === pattern);
}
