import { expect, test } from "vitest";
import { Item } from "../src/assert/expect/item.js";
import { recorded } from "../src/assert/expect/lists.js";
import { textOf } from "../src/assert/expect/notation.js";
import { blameIn } from "../src/assert/judge/blame.js";
import { listMatches } from "../src/assert/judge/compare.js";
import { CLAIMS, claimById } from "../src/claims/catalogue.js";
import { MESSAGES_OF } from "../src/claims/messages.js";
import {
  accepted,
  Chat,
  declined,
  inTurn,
  offered,
  refused,
  SaveFailed,
  Transient,
  to,
  toAlice,
  traded,
} from "../src/index.js";
import { parseMessage } from "../src/record/message.js";
import { DOCUMENT_SCENARIOS } from "../src/scenarios/document/index.js";

const [alice, bob] = [{ role: "alice" }, { role: "bob" }];
const dagger = new Item("dagger", "dagger", { value: 40, burden: 135 });
const transfer = traded([alice, [dagger]], [bob, []]);

/** A step of alice's, as it is judged when the players hear `heard`. */
function step(claims, expected, heard = expected, kind = "step") {
  const [due, got] = [recorded(expected), recorded(heard)];
  const lists = ["alice", "bob"].map((who) => {
    const [wanted = [], received = []] = [due[who], got[who]];
    return { who, queue: "ui", expected: wanted, received, isNew: !listMatches(wanted, received) };
  });
  return {
    kind,
    claims,
    sent: [{ who: "alice" }],
    lists,
    outcome: lists.some(({ isNew }) => isNew) ? "new" : "agrees",
  };
}

const edited = (lists, from, into, roles = ["alice", "bob"]) => ({
  ...lists,
  ...Object.fromEntries(
    roles.map((role) => [
      role,
      lists[role].map((each) => ({ ...each, ...parseMessage(textOf(each).replace(from, into)) })),
    ]),
  ),
});

/** Each argument is the steps of one scenario. */
function blamed(...scenarios) {
  const results = scenarios.map((steps) => ({ claims: steps.flatMap(({ claims = [] }) => claims), steps }));
  const blames = results.flatMap((result) => result.steps.map((each) => blameIn(results)(each, result)));
  const all = (key) => [...new Set(blames.flatMap((blame) => blame[key]))];
  return { broken: all("broken"), inDoubt: all("inDoubt") };
}
const only = (...broken) => ({ broken, inDoubt: [] });

test("a reworded text breaks the claim about it and no other, wherever it shows", () => {
  const reworded = (claims, lists, kind) => step(claims, lists, edited(lists, "You have accepted", "You took"), kind);
  const elsewhere = [[reworded(["HAPPY.8"], accepted(alice, bob))], [reworded(["DECLINE.5", "HAPPY.21"], transfer)]];
  expect(blamed([reworded(["T1.5", "T2.7", "HAPPY.13", "HAPPY.14"], accepted(alice, bob))], ...elsewhere)).toEqual(
    only("HAPPY.13"),
  );
  expect(blamed(...elsewhere)).toEqual(only("HAPPY.13"));
  expect(blamed([reworded(undefined, accepted(alice, bob), "given")])).toEqual(only("HAPPY.13"));
});

test("one text has a claim for each of its recipients", () => {
  const lists = declined(alice, bob);
  expect(blamed([step(["T1.7", "DECLINE.3", "DECLINE.4"], lists, edited(lists, "failed", "off", ["bob"]))])).toEqual(
    only("DECLINE.4"),
  );
});

test("a text that no claim is about breaks only a claim of the user's own", () => {
  const [due, heard] = ["Item not found!", "No such item"].map((text) => toAlice(Transient(text), SaveFailed(dagger)));
  expect(blamed([step(["GUARD.5"], due, heard)])).toEqual(only());
  expect(blamed([step(["GUARD.5"], due, inTurn(due, to(alice, Chat("Welcome"))))])).toEqual(only());
  expect(blamed([step(["FORK.1"], due, heard)])).toEqual(only("FORK.1"));
});

test("another field breaks the claim about that field", () => {
  const slotted = (claims) =>
    step(claims, offered(alice, bob, dagger), edited(offered(alice, bob, dagger), "slot=0", "slot=1"));
  expect(blamed([slotted(["T1.3", "QUIRK.7"])], [slotted(["HAPPY.8"])])).toEqual(only("QUIRK.7"));
});

test("another outcome breaks the step's claim, and none about the messages that it lacks", () => {
  expect(blamed([step(["DECLINE.5"], transfer, accepted(alice, bob))])).toEqual(only("DECLINE.5"));
  expect(blamed([step(["HAPPY.8"], accepted(alice, bob), transfer)])).toEqual(only("HAPPY.8"));
  expect(blamed([step(["HAPPY.16"], refused("busy", alice, bob), refused("burden", alice, bob))])).toEqual(
    only("HAPPY.16"),
  );
});

test("what differs after another outcome is in doubt, and so is one of several claims that no step names", () => {
  const steps = [step(["HAPPY.8"], accepted(alice, bob), transfer), step(["QUIRK.12"], transfer, accepted(alice, bob))];
  expect(blamed(steps)).toEqual({ broken: ["HAPPY.8"], inDoubt: ["QUIRK.12"] });
  const result = { claims: ["FORK.1", "FORK.2"], steps: [step(undefined, transfer, accepted(alice, bob))] };
  expect(blameIn([result])(result.steps[0], result)).toEqual({ broken: [], inDoubt: result.claims });
});

test("the table of messages names only claims of the catalogue", () => {
  expect(Object.keys(MESSAGES_OF).filter((id) => !claimById(id))).toEqual([]);
});

test("the document's folder tests every claim of the document that a client can see", () => {
  const cited = DOCUMENT_SCENARIOS.flatMap(({ claims }) => claims);
  const visible = CLAIMS.filter(({ origin, invisible }) => origin === "document" && !invisible);
  expect(visible.filter(({ id }) => !cited.includes(id))).toEqual([]);
});
