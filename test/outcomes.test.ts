import { expect, it } from "vitest";
import { hasAllOfOne } from "../src/script/outcomes.js";

const outcomes = ["Motion Motion Sound PickupEvent", "Motion Sound PickupEvent"].map((names) => ({
  bob: names.split(" ").map((name) => ({ name })),
}));

it.each([
  ["Motion Motion Sound", false],
  ["Motion Motion Sound PickupEvent", true],
  ["Motion Sound PickupEvent", true],
  ["Chat Chat", false],
  ["Chat Chat Chat", true],
])("a step with a long and a short outcome, after %s, has all that it waits for: %s", (names, hasAll) => {
  expect(hasAllOfOne(outcomes, [["bob", names.split(" ")]])).toBe(hasAll);
});
