import {
  accepted,
  closed,
  DeleteObject,
  ObjDesc,
  offered,
  opened,
  patiently,
  registered,
  Sound,
  scenario,
  Turn,
  traded,
  WeenieError,
} from "../../script/vocabulary.js";
import { acceptedOrIgnored } from "../common.js";

const THREE = { players: 3 } as const;

export default [
  scenario(
    "third-player/cannot-join",
    ["FAIL.3", "SILENT.7"],
    THREE,
    async ({ alice, bob, carol, given, step, testing }) => {
      await given.trade(alice, bob);
      await step(carol.opensWith(alice), { alice: [], bob: [], carol: [WeenieError("AlreadyTrading")] });
      await step(carol.opensWith(bob), { alice: [], bob: [], carol: [WeenieError("AlreadyTrading")] });
      testing("SILENT.7");
      await step(carol.closes(), { alice: [], bob: [], carol: [] });
      await step(carol.accepts(), ...acceptedOrIgnored(carol, alice, bob));
      await step(alice.accepts(), { ...accepted(alice, bob), carol: [] });
    },
  ),

  scenario(
    "third-player/does-not-become-the-partner",
    ["FAIL.3", "SILENT.7", "FIXED.6"],
    THREE,
    async ({ alice, bob, carol, given, step, testing }) => {
      const dagger = await given.item(alice, "dagger");
      await given.trade(alice, bob);
      testing("FAIL.3");
      await step(alice.opensWith(carol), { alice: [WeenieError("AlreadyTrading")], bob: [], carol: [] });
      testing("SILENT.7", "FIXED.6");
      await step(alice.offers(dagger), { ...offered(alice, bob, dagger), carol: [] });
    },
  ),

  scenario(
    "third-player/sees-only-the-outside",
    ["SILENT.7", "SILENT.24"],
    THREE,
    async ({ alice, bob, given, step, testing }) => {
      const dagger = await given.equipped(alice, "dagger");
      testing("SILENT.7");
      await step(alice.opensWith(bob), { ...opened(alice, bob), carol: [Turn(alice, bob)] });
      await step(alice.offers(dagger), { ...offered(alice, bob, dagger), carol: [] });
      await step(alice.accepts(), { ...accepted(alice, bob), carol: [] });
      const putAway = [Sound(alice, "Unwield"), ObjDesc(alice), DeleteObject(dagger)];
      testing("SILENT.7", "SILENT.24");
      await step(bob.accepts(), { ...traded([bob, []], [alice, [dagger]]), carol: putAway });
      testing("SILENT.7");
      await step(bob.closes(), { ...closed(alice, bob), carol: [] });
    },
  ),

  scenario("third-player/gets-there-first", ["SILENT.6"], THREE, async ({ alice, bob, carol, given, step }) => {
    await given.move(alice.stepsOutOfReach());
    await given.move(alice.setsOutFor(bob));
    await given.trade(carol, bob);
    await step(patiently(alice.comesBack()), {
      alice: [registered(alice, bob)],
      bob: [WeenieError("AlreadyTrading")],
      carol: [],
    });
    await step(bob.accepts(), { ...accepted(bob, carol), alice: [] });
  }),
];
