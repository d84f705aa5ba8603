import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../src/files.js";
import * as library from "../src/index.js";
import { Actor } from "../src/script/actor.js";
import { givenIn } from "../src/script/given.js";

const read = (...path) => readFileSync(packageFile(...path), "utf8");
const pages = readdirSync(packageFile("docs")).filter((name) => ["scenarios.md", "moves.md"].includes(name));
const code = pages.flatMap((name) => read("docs", name).match(/```ts.*?```|`[^`\n]+`/gs)).join("\n");
const found = (text, pattern) => [...new Set([...text.matchAll(pattern)].map(([, name]) => name))];

/** What the manual and the examples of 87884bf show, and what its `explore` prints. */
const RELEASED = `AddToTrade Appraisal Burden CreateObject DeclineTrade Heritage LoginFailed Message RawEvent RawMessage
  SaveFailed Transient Turn WeenieError accepted acceptedAlone atOnce changedStance closed closedByCombat createCharacter
  declined dropped duringTransfer enterWorld gave inOneTick inTurn login moved notTradable noting offered opened patiently
  pickedUp putAway rawAction rawMessage refused request reset scenario sold to toAlice traded unpacked`.split(/\s+/);

test("the manual shows every name that the package exports", () => {
  const source = read("src", "index.ts");
  const types = [
    ...found(source, /\btype (\w+)/g),
    ...found(source, /export type \{([^}]*)\}/g).flatMap((names) => names.match(/\w+/g)),
  ];
  const isShown = (name) => new RegExp(`(?<![\\w.])${name}\\b`).test(code);
  expect([...Object.keys(library), ...types].filter((name) => !isShown(name))).toEqual([]);
});

test("every word that the manual calls exists", () => {
  const called = found(read("docs", "scenarios.md"), /`(\w+)\(/g);
  expect(called.filter((name) => !(name in library))).toEqual([]);
  const given = givenIn({ actors: [], seats: {} });
  expect(found(code, /\bgiven\.(\w+)/g).filter((name) => !(name in given))).toEqual([]);
  const actor = new Actor("alice", { view: {} });
  expect(found(code, /\b(?:alice|bob)\.(\w+)/g).filter((name) => !(name in actor))).toEqual([]);
});

test("the names that users were shown are still exported", () => {
  expect(Object.keys(library)).toEqual(expect.arrayContaining(RELEASED));
});
