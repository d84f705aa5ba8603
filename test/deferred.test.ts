import { expect, test } from "vitest";
import { View } from "../src/bot/view.js";
import { isGearChangeUnderWay } from "../src/moves/signs.js";
import { EquipSlot } from "../src/protocol/numbers.js";

const [ALICE, BOB] = [0x50000001, 0x50000002];
const alice = { guid: ALICE, holder: 0, location: 0 };
const worn = (guid, slot) => ({ guid, holder: ALICE, location: EquipSlot[slot] });
const [cap, wand, arrows] = [worn(1, "Head"), worn(2, "Wand"), worn(3, "Ammunition")];

test.each([
  ["has not been shown a new wand", [wand], [alice], true],
  ["has not been shown a new quiver", [wand, arrows], [alice, wand], true],
  ["still sees a wand that is gone", [], [alice, wand], true],
  ["has been shown both, in either order", [wand, arrows], [alice, arrows, wand], false],
  ["is never shown a cap", [cap], [alice], false],
  ["does not see the wielder at all", [wand], [], false],
])("a step waits only for gear that an onlooker is still owed: one who %s", (_, belongings, surroundings, waits) => {
  const wielder = View.restore({ guid: ALICE, belongings, surroundings: [alice] });
  const onlooker = View.restore({ guid: BOB, belongings: [], surroundings });
  expect(isGearChangeUnderWay(wielder, [wielder, onlooker])).toBe(waits);
});
