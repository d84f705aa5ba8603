import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const parent = mkdtempSync(join(tmpdir(), "ace-trade-test-"));
afterAll(() => rmSync(parent, { recursive: true }));

export function folderWith(files = {}) {
  const folder = mkdtempSync(join(parent, "t"));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}
