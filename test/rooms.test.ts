import { expect, test } from "vitest";
import { importFaults } from "../tools/rooms.js";

test.each([
  ["bot/bot.ts", 'import { a } from "../cli/main.js";', /comes after it/],
  ["bot/bot.ts", 'import type {\n  A,\n} from "../record/run.js";', /comes after it/],
  ["assert/expect/item.ts", 'export * from "../judge/compare.js";', /comes after it/],
  ["files.ts", 'await import("./protocol/codec.js");', /comes after it/],
  ["assert/pins/pins.ts", 'import { a } from "node:fs/promises";', /may not import/],
  ["scenarios/document/open.ts", 'import "../../bot/bot.js";', /may not import/],
  ["attic/a.ts", "", /does not list/],
])("%s is refused for %s", (path, source, fault) => {
  expect(importFaults(path, source)).toEqual([expect.stringMatching(fault)]);
});

test("a room may import itself, the rooms above it, loose files and packages", () => {
  const source = ["./b.js", "../judge/a.js", "../../errors.js", "zod"].map((each) => `import { a } from "${each}";`);
  expect(importFaults("assert/pins/a.ts", source.join("\n"))).toEqual([]);
});
