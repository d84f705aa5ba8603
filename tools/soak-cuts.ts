import pLimit from "p-limit";
import { NO_PINS } from "../src/assert/pins/pins.js";
import { Bot, waitUntil } from "../src/bot/bot.js";
import { teleport } from "../src/bot/commands.js";
import { ServerLost } from "../src/bot/link.js";
import type { SeenObject } from "../src/bot/view.js";
import { play } from "../src/engine/play.js";
import { request } from "../src/protocol/client-messages.js";
import { ClassId, hex } from "../src/protocol/numbers.js";
import { positionAt, townSpot } from "../src/sandbox/land.js";
import { startSandbox } from "../src/sandbox/sandbox.js";
import { scenario } from "../src/script/scenario.js";
import { inspectAccount } from "../src/targets/inspection.js";
import { labelOf } from "../src/targets/leftovers.js";
import { openServerTarget, SIGHT_CLEARS_MS } from "../src/targets/server-target.js";
import {
  asOwner,
  credentialsOf,
  differences,
  furnish,
  make,
  type Portrait,
  portraitOf,
  type Server,
} from "./owners.js";
import type { Soak } from "./soak-conditions.js";
import { report } from "./tool.js";

// A run that ends after each of its packets in turn, from the first login to the last putting back.

const PAIRS_AT_ONCE = 10;
const OUTING = { landblock: 0xa9b4, x: 30, y: 150 };

/** It leaves something of every kind: items, a part, a gift, a worn cap, a loose item, a chest and small packs. */
const untidy = scenario("soak/untidy", [], async ({ alice, bob, given }) => {
  const pack = await given.item(alice, "pack");
  const arrows = await given.item(alice, "arrows", { count: 50, inside: pack });
  await given.move(alice.splits(arrows, (await given.awaited(alice, "arrows", 20)).count));
  arrows.count -= 20;
  await given.gift(alice, await given.equipped(alice, "cap"), bob);
  await given.dropped(bob, await given.item(bob, "dagger"));
  await given.chest(alice);
  await given.withoutItemSlots(bob);
  await given.mayRecall(alice);
  await given.move(bob.ignoresRequests());
});

/** For each account, the run that uses it: how many more packets that may send, and its bots. */
const fuses = new Map<string, { left: number; bots: Set<Bot> }>();

function withFuses<T>(work: () => Promise<T>): Promise<T> {
  const { send } = Bot.prototype;
  Bot.prototype.send = function (...requests) {
    const fuse = fuses.get(this.view.account);
    fuse?.bots.add(this);
    if (fuse && fuse.left-- <= 0) {
      for (const bot of fuse.bots) bot.abandon(new ServerLost("The run was cut off."));
    }
    // This one is sent from the socket's handler, where nothing would catch the error.
    if (!this.lost || requests[0]?.name !== "LoginComplete") send.apply(this, requests);
  };
  return work().finally(() => (Bot.prototype.send = send));
}

/** Returns how many packets it sent, and what it named. */
async function run(server: Server, numbers: number[], { packets = Number.MAX_SAFE_INTEGER, plays = true }) {
  const accounts = numbers.map(credentialsOf);
  const fuse = { left: packets, bots: new Set<Bot>() };
  const told: string[] = [];
  for (const { account } of accounts) fuses.set(account, fuse);
  try {
    const target = await openServerTarget({ ...server, accounts, notify: (text) => told.push(text) });
    if (plays) await play(untidy, target, { pins: NO_PINS });
    await target.stop();
  } catch (error) {
    if (fuse.left >= 0) throw error;
  } finally {
    for (const { account } of accounts) fuses.delete(account);
  }
  return { sent: packets - fuse.left, told: told.join("\n") };
}

/** Gets new things, splits a stack of its own, adds to and packs the suite's leftovers, and walks off. */
async function playsOn(bot: Bot, before: Portrait): Promise<number[]> {
  const { view } = bot;
  const isOwn = (guid: number) => before.belongings.some((each) => each.guid === guid);
  const leftover = (classId: number) => view.belongings.find((each) => each.classId === classId && !isOwn(each.guid));
  const [heap, pack] = [leftover(ClassId.arrows), leftover(ClassId.pack)];
  const [coins, arrows, cap] = [
    await make(bot, ClassId.coins),
    await make(bot, ClassId.arrows),
    await make(bot, ClassId.cap),
  ];
  const size = heap?.units;
  const known = view.belongings.map(({ guid }) => guid);
  await bot.exchange(request("SplitToContainer", { stack: arrows, container: view.guid, slot: 0, amount: 20 }));
  const parts = view.belongings.map(({ guid }) => guid).filter((guid) => !known.includes(guid));
  if (heap && arrows) await bot.exchange(request("Merge", { from: arrows, to: heap.guid, amount: 5 }));
  if (pack) await bot.exchange(request("PutInContainer", { item: cap, container: pack.guid, slot: 0 }));
  await teleport(bot, positionAt(OUTING));
  const added = heap && heap.units !== size ? [heap.guid] : [];
  return [coins, arrows, cap, ...parts, ...added].filter(Boolean);
}

/** Returns what is wrong after the next run, and how many things were left and named. */
async function cutAfter(server: Server, numbers: number[], packets: number, isPlayedBetween: boolean) {
  const each = <T>(play: (bot: Bot, seat: number) => Promise<T>) =>
    Promise.all(numbers.map((number, seat) => asOwner(server, number, (bot) => play(bot, seat))));
  await each((bot) => furnish(bot));
  const before = await each(portraitOf);
  await run(server, numbers, { packets });
  const gains = isPlayedBetween ? await each((bot, seat) => playsOn(bot, before[seat] as Portrait)) : [[], []];
  if (isPlayedBetween) for (const number of numbers) await inspectAccount({ ...server, ...credentialsOf(number) });
  const { told } = await run(server, numbers, { plays: false });
  const after = await each(portraitOf);
  let unproven = 0;
  const faults = after.flatMap((portrait, seat) => {
    const was = before[seat] as Portrait;
    const gained = gains[seat] ?? [];
    const held = portrait.belongings.map(({ guid }) => guid);
    const holdsAGain = (guid: number) =>
      portrait.belongings.some((it) => it.holder === guid && gained.includes(it.guid));
    const mayStay = (guid: number) => gained.includes(guid) || holdsAGain(guid) || told.includes(hex(guid, 8));
    const isOld = (guid: number) => was.belongings.some((it) => it.guid === guid);
    unproven += held.filter((guid) => !isOld(guid) && !gained.includes(guid) && !holdsAGain(guid)).length;
    const outing = portrait.place[1] === OUTING.x * 10 && portrait.place[2] === OUTING.y * 10;
    return [
      ...differences(isPlayedBetween && outing ? { ...was, place: portrait.place } : was, portrait, mayStay),
      ...(isPlayedBetween && !outing ? ["it is not where its owner left it"] : []),
      ...gained.filter((guid) => !held.includes(guid)).map((guid) => `the owner's ${hex(guid, 8)} is gone`),
    ];
  });
  for (const fault of faults) console.log(`cut after ${packets} packets: ${fault}`);
  return { faults: faults.length, unproven };
}

/** The loose items and chests where the bots have met. */
async function litterInTown(bot: Bot): Promise<string[]> {
  await teleport(bot, positionAt(townSpot(0)));
  await waitUntil([bot], () => false, SIGHT_CLEARS_MS);
  const isLitter = ({ isLoose, classId }: SeenObject) => isLoose || classId === ClassId.chest;
  return [...bot.view.objects.values()].filter(isLitter).map(labelOf);
}

/** `stride` thins the cuts out, and `first` is the first account number that it may use. */
export function cutEverywhere(server: Server, { stride = 1, first = 1 } = {}): Promise<void> {
  return withFuses(async () => {
    let next = first;
    const pair = () => [next++, next++];
    const whole = pair();
    await Promise.all(whole.map((number) => asOwner(server, number, (bot) => furnish(bot))));
    const { sent } = await run(server, whole, {});
    const cuts = Array.from({ length: Math.ceil(sent / stride) }, (_, index) => index * stride);
    for (const isPlayedBetween of [false, true]) {
      const outcomes = await pLimit(PAIRS_AT_ONCE).map(cuts, (cut) => cutAfter(server, pair(), cut, isPlayedBetween));
      const litter = await asOwner(server, next++, litterInTown);
      for (const thing of litter) console.log(`in the town: ${thing}`);
      const faulty = outcomes.filter(({ faults }) => faults > 0).length;
      const littered = outcomes.filter(({ unproven }) => unproven > 0).length;
      report(
        faulty === 0 && litter.length === 0,
        `${cuts.length} runs cut off among ${sent} packets${isPlayedBetween ? ", with the owner playing before the next" : ""}: ` +
          `${faulty} changed a character, ${littered} left something unproven and named it, ${litter.length} things left in the town`,
      );
    }
  });
}

export const CUTS = {
  async "cut-off"({ build }: Soak): Promise<void> {
    const sandbox = await startSandbox({ build });
    await cutEverywhere({ host: sandbox.host, port: sandbox.port }).finally(() => sandbox.stop());
  },
};
