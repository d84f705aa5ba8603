import {
  atOnce,
  CloseContainer,
  Emote,
  type Expected,
  inTurn,
  type Lists,
  lookedInto,
  nobodyActs,
  patiently,
  SaveFailed,
  type Stage,
  scenario,
  Transient,
  takenOut,
  to,
  toAlice,
} from "../../script/vocabulary.js";
import { ONE_DEATH, ONE_LOGOUT, tooBusyFor } from "../common.js";

/** A chest looks for its viewer at each heartbeat, and these are 5 s apart. */
const HEARTBEAT = { waits: 6 };

/** Both players reach it from their seats, and one who has walked away does not. */
const SHORT_REACH = { UseRadius: 3 };

/** Alice has the chest open, with her dagger in it and a cap in her pack. */
async function atTheChest({ alice, given }: Stage) {
  const chest = await given.chest(alice);
  await given.properties(alice, chest, SHORT_REACH);
  const [dagger, cap] = await given.oneOfEach(alice, "dagger", "cap");
  await given.chestOpened(alice, chest);
  await given.putInto(alice, dagger, chest);
  return { chest, dagger, cap };
}
type Things = Awaited<ReturnType<typeof atTheChest>>;

async function aliceIsShutOut({ alice, step, testing }: Stage, { chest, dagger, cap }: Things, ...noWayIn: Expected[]) {
  testing("CHEST.8");
  await step(alice.moves(dagger), toAlice(Transient("Source item not found!"), SaveFailed(dagger)));
  await step(alice.moves(cap, chest), toAlice(...noWayIn));
}

/** `unseen` takes away what alice is no longer there to see. */
async function bobTakesOver({ alice, bob, step, testing }: Stage, { chest, dagger }: Things, unseen: Lists = {}) {
  testing("CHEST.9");
  await step(patiently(bob.uses(chest)), { ...lookedInto(bob, alice, chest, [dagger]), ...unseen });
  await step(patiently(bob.moves(dagger)), { ...takenOut(bob, alice, dagger), ...unseen });
  await bob.mustHold(dagger);
}

export default [
  ...(
    [
      ["walks-away", "walksAway"],
      ["is-teleported-out-of-reach", "stepsOutOfReach"],
    ] as const
  ).map(([what, leaves]) =>
    scenario(`chest/viewer-${what}`, ["CHEST.5", "CHEST.8", "CHEST.9"], HEARTBEAT, async (stage) => {
      const { alice, step, testing } = stage;
      const things = await atTheChest(stage);
      testing("CHEST.5");
      await step(patiently({ ...alice[leaves](), ...HEARTBEAT }), toAlice(CloseContainer(things.chest)));
      await aliceIsShutOut(stage, things, SaveFailed(things.cap, "ContainerClosed"));
      await bobTakesOver(stage, things);
    }),
  ),

  scenario("chest/viewer-is-teleported-far-away", ["CHEST.6", "CHEST.8", "CHEST.9"], HEARTBEAT, async (stage) => {
    const { alice, given, step, testing } = stage;
    const things = await atTheChest(stage);
    testing("CHEST.6");
    await step(alice.teleportsFarAway(), toAlice());
    await aliceIsShutOut(stage, things, Transient("Target container not found!"), SaveFailed(things.cap));
    testing("CHEST.6");
    await step(nobodyActs(HEARTBEAT.waits), toAlice());
    await bobTakesOver(stage, things);
    await given.move(alice.comesBack());
  }),

  scenario("chest/viewer-logs-out", ["CHEST.7", "CHEST.9"], ONE_LOGOUT, async (stage) => {
    const { alice, bob, given, step, testing } = stage;
    const things = await atTheChest(stage);
    testing("CHEST.7");
    await step(
      alice.logsOut(),
      inTurn(to(alice, CloseContainer(things.chest)), to([alice, bob], Emote(alice, "LogOut"))),
    );
    await given.offline(alice);
    await bobTakesOver(stage, things, to(alice));
  }),

  scenario("chest/viewer-dies", ["CHEST.8", "CHEST.10"], ONE_DEATH, async (stage) => {
    const { alice, bob, given, step, testing } = stage;
    const { chest, dagger, cap } = await atTheChest(stage);
    await given.move(bob.smites(alice));
    testing("CHEST.8");
    await step(atOnce(alice.moves(dagger), alice.moves(cap, chest)), toAlice(...[dagger, cap].flatMap(tooBusyFor)));
    await given.revived(alice);
    testing("CHEST.10");
    await step(patiently(alice.moves(dagger)), takenOut(alice, bob, dagger));
    await alice.mustHold(dagger, cap);
  }),
];
