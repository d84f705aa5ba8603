import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AdmZip from "adm-zip";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Inbox } from "../src/bot/reliability.js";
import { UserError } from "../src/errors.js";
import { MEGABYTE, SizeLimit } from "../src/files.js";
import { DecodeError } from "../src/protocol/codec.js";
import { Assembler } from "../src/protocol/fragments.js";
import { decodePacket } from "../src/protocol/packet.js";
import { decodeServerMessage, fieldsOf } from "../src/protocol/server-messages.js";
import { SavedRun } from "../src/record/saved-run.js";
import { runPage } from "../src/report/html/run-page.js";
import { folderWith, recordedSession, recordOf, runOf } from "./support.js";

/** Real bytes with some overwritten, often by a huge count, and perhaps cut short. */
const damaged = (samples) =>
  fc
    .tuple(
      fc.constantFrom(...samples),
      fc.array(
        fc.tuple(fc.nat(), fc.oneof(fc.uint8Array({ minLength: 1, maxLength: 2 }), fc.constant([255, 255, 255, 127]))),
        { maxLength: 4 },
      ),
      fc.option(fc.nat(), { freq: 2 }),
    )
    .map(([sample, edits, end]) => {
      const bytes = Buffer.from(sample);
      for (const [place, patch] of edits) Buffer.from(patch).copy(bytes, place % bytes.length);
      return bytes.subarray(0, end === null ? undefined : end % bytes.length);
    });

/** Runs the property, and counts the inputs that were refused with that kind of error. */
function refusals(kind, inputs, read, numRuns = 3000) {
  let count = 0;
  const attempt = (input) => {
    try {
      read(input);
    } catch (error) {
      expect(error).toBeInstanceOf(kind);
      count++;
    }
  };
  fc.assert(fc.property(inputs, attempt), { numRuns });
  return count;
}

test("a damaged packet is read or refused by name", () => {
  const samples = recordedSession().datagrams.map(({ bytes }) => bytes);
  expect(refusals(DecodeError, damaged(samples), decodePacket)).toBeGreaterThan(500);
});

test("a damaged message is read or called malformed, with no more fields than bytes", () => {
  const ids = ["shop/sells-back-what-it-bought", "chest/passes-an-item-on", "transfer/wielded-item", "leaving/logout"];
  const entries = ids
    .flatMap((id) => recordOf(id).players[0].transcript)
    .filter(({ direction }) => direction === "received");
  const samples = new Map(entries.map(({ name, bytes }) => [`${name} ${bytes.length}`, bytes]));
  const problems = [];
  fc.assert(
    fc.property(damaged([...samples.values()]), (bytes) => {
      const { name, body } = decodeServerMessage(bytes);
      if (name === "Malformed") problems.push(body.problem);
      return fieldsOf(bytes).length <= bytes.length;
    }),
    { numRuns: 5000 },
  );
  expect(problems.length).toBeGreaterThan(500);
  expect(problems.filter((problem) => !/ at byte \d+: /.test(problem))).toEqual([]);
});

test("any fragments are joined or refused by name", () => {
  const number = fc.oneof(fc.nat({ max: 3 }), fc.nat({ max: 0xffff }));
  const fragment = fc.record({
    sequence: number,
    count: number,
    index: number,
    queue: number,
    data: fc.constant(Buffer.alloc(8)),
  });
  const joinAll = (fragments) => {
    const assembler = new Assembler();
    for (const each of fragments) assembler.add(each);
  };
  expect(refusals(DecodeError, fc.array(fragment), joinAll)).toBeGreaterThan(500);
});

test("fragments and packets that wait for one that never comes are bounded", () => {
  const assembler = new Assembler();
  const flood = () => {
    for (let sequence = 1; sequence < 100_000; sequence++)
      assembler.add({ sequence, count: 1, index: 0, queue: 9, data: Buffer.alloc(1) });
  };
  expect(flood).toThrow(/waiting for message 0/);
  const inbox = new Inbox(1);
  inbox.accept({ sequence: 0xfffffff0, id: 0, key: 1 });
  expect(inbox.missing()).toEqual([]);
  inbox.accept({ sequence: 2000, id: 0, key: 1 });
  expect(inbox.missing()).toHaveLength(100);
});

const ID = "decline/keeps-the-offer";

function readAll(path) {
  const saved = SavedRun.open(path);
  runPage(saved.whole(), saved);
  for (const summary of saved.run.scenarios) saved.record(summary);
}

test.each(["run.json", `scenarios/${ID}/scenario.json`, `scenarios/${ID}/record.json`, `scenarios/${ID}/bob.jsonl`])(
  "a damaged %s is read or refused by name",
  (name) => {
    const { out } = runOf(undefined, ID);
    const read = (bytes) => {
      writeFileSync(join(out, name), bytes);
      readAll(out);
    };
    expect(refusals(UserError, damaged([readFileSync(join(out, name))]), read, 150)).toBeGreaterThan(50);
  },
);

test("a damaged zip of a run is read or refused by name", () => {
  const [zip, path] = [new AdmZip(), join(folderWith(), "run.zip")];
  zip.addLocalFolder(runOf(undefined, ID).out, "", (name) => /\.jsonl?$/.test(name));
  const read = (bytes) => {
    writeFileSync(path, bytes);
    readAll(path);
  };
  expect(refusals(UserError, damaged([zip.toBuffer()]), read, 300)).toBeGreaterThan(50);
});

test("a run file past its limit, of a later format, or with an id that leaves the folder is refused", () => {
  const { out } = runOf(undefined, ID);
  const file = join(out, "run.json");
  const original = readFileSync(file, "utf8");
  writeFileSync(file, original.replace(`"${ID}",\n      "claims"`, '"../../x",\n"claims"'));
  expect(() => SavedRun.open(out)).toThrow(/is not a scenario id/);
  writeFileSync(file, original.replace(/"format": \d+/, '"format": 99'));
  expect(() => SavedRun.open(out)).toThrow(/this release reads formats 1 /);
  truncateSync(file, SizeLimit.runFile * MEGABYTE + 1);
  expect(() => SavedRun.open(out)).toThrow(/larger than the limit of 32 MB/);
});
