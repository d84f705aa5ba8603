import fc from "fast-check";
import { expect, test } from "vitest";
import { listMatches } from "../src/assert/judge/compare.js";
import { editedList, listEdits } from "../src/assert/pins/list-edits.js";
import { parseMessage } from "../src/record/message.js";

const value = fc.constantFrom("alice", "dagger", "7", "absent", '"2 as expected"');
const message = fc.record({
  name: fc.constantFrom("Sound", "Transient", "Owned"),
  fields: fc.record({ item: value, text: value, stack: value }, { requiredKeys: [], noNullPrototype: true }),
});
const list = fc.array(message, { maxLength: 6 });

test("the edits of two lists turn the one into exactly the other", () => {
  fc.assert(
    fc.property(list, list, (expected, received) => {
      expect(editedList(expected, listEdits(expected, received))).toEqual(received);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("an edit for another kind of message fits neither the list nor what it would leave", () => {
  const expected = ["Sound", "Transient"].map(parseMessage);
  const due = editedList(expected, ["missing Owned"]);
  expect([listMatches(due, expected), listMatches(due, expected.slice(1))]).toEqual([false, false]);
});
