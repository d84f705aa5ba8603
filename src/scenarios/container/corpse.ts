import { NO_ROLE } from "../../assert/judge/roles.js";
import {
  atOnce,
  Bond,
  CloseContainer,
  lookedInto,
  patiently,
  SaveFailed,
  scenario,
  Transient,
  takenOut,
  toAlice,
  UseDone,
} from "../../script/vocabulary.js";
import { ONE_DEATH, turnsTo } from "../common.js";

const LAST_FREE_LEVEL = 5;
/** A death costs one item for every twenty levels, and up to two more by chance. */
const LEVEL_FOR_TWO_ITEMS = 40;
const BONDED = { Bonded: Bond.Bonded };
const A_DEATH = { ...ONE_DEATH, waits: 4 };

/** A corpse rots when it pleases, so it gets no role, and its coming and going is ambient. */
const seen = { role: NO_ROLE };

export default [
  scenario("corpse/who-may-open", ["CORPSE.2", "CORPSE.3"], A_DEATH, async ({ alice, bob, given, step, testing }) => {
    const dagger = await given.item(alice, "dagger", { properties: { Bonded: Bond.Slippery } });
    const cap = await given.item(alice, "cap");
    await given.race(alice.smites(alice));
    await given.revived(alice);
    const corpse = await given.corpse(alice);
    testing("CORPSE.2");
    const barred = Transient("You do not yet have the right to loot the Corpse of {alice}.");
    await step(patiently(bob.uses(corpse)), turnsTo(bob, alice, seen, barred, UseDone()));
    await step(patiently(alice.uses(corpse)), lookedInto(alice, bob, seen, [dagger]));
    testing("CORPSE.3");
    await step(alice.moves(cap, corpse), toAlice(Transient(`You cannot put ${cap} in that.`), SaveFailed(cap)));
    testing("CORPSE.2");
    await step(patiently(alice.stopsViewing(corpse)), toAlice(CloseContainer(seen)));
    await step(patiently(bob.uses(corpse)), lookedInto(bob, alice, seen, [dagger]));
    await step(patiently(bob.moves(dagger)), takenOut(bob, alice, dagger));
  }),

  scenario("corpse/what-is-left-on-it", ["CORPSE.4"], A_DEATH, async ({ alice, bob, given, step }) => {
    // The barrier asks about something that the player wears, so that must stay on.
    for (const { guid } of alice.bot.view.belongings) await given.properties(alice, { role: "its gear", guid }, BONDED);
    const dear = await given.item(alice, "dagger", { as: "dear", properties: { Value: 9000 } });
    const worn = await given.equipped(alice, "cap", { properties: { Value: 300 } });
    const bonded = await given.item(alice, "dagger", { as: "bonded", properties: { ...BONDED, Value: 99_000 } });
    await given.properties(alice, alice, { Level: LEVEL_FOR_TWO_ITEMS });
    await given.race(alice.smites(alice));
    await given.revived(alice);
    worn.liesIn();
    await step(patiently(alice.uses(await given.corpse(alice))), lookedInto(alice, bob, seen, [dear, worn]));
    await alice.mustHold(bonded);
  }),

  scenario("corpse/cost-in-coins", ["CORPSE.1"], A_DEATH, async ({ alice, bob, given }) => {
    await given.item(alice, "coins", { count: 1000 });
    const halved = await given.item(bob, "coins", { count: 301 });
    await given.properties(alice, alice, { Level: LAST_FREE_LEVEL });
    await given.properties(bob, bob, { Level: LAST_FREE_LEVEL + 1 });
    await given.race(atOnce(alice.smites(alice), bob.smites(bob)));
    await given.raceEnds();
    halved.count -= Math.floor(halved.count / 2);
  }),
];
