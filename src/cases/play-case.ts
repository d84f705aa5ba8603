import { bodiesOf, waitUntil } from "../bot/bot.js";
import type { Move, Seen } from "../moves/move.js";
import { type Row, slotOf } from "../moves/row.js";
import { atOnce, during } from "../moves/together.js";
import type { Actor } from "../script/actor.js";
import { type Scenario, type Stage, scenario } from "../script/scenario.js";
import { type Case, needsBob, turns, WITHOUT_A_TURN } from "./case.js";
import { Layout, type Players, SHOP_TERMS } from "./layout.js";

/** ACE's timers differ by more than this, so a second move that comes this soon always ends in the same order. */
const PROMPTLY_SECONDS = 0.42;
/** An ordinary case lays out, plays and counts in about this time. */
const SECONDS = { plain: 4, kill: 5 };
const DEAR = 2 ** 30;

export async function limitRoom({ given }: Players, { moves: [first], room }: Case, layout: Layout) {
  const [by, other] = layout.pair(first.byBob);
  const receiver = slotOf(first.row) === "other" ? other : by;
  if (room === "no burden") await given.roomForBurden(receiver, 0);
  else if (room === "no slot" && first.row.to === "chest")
    await given.properties(by, await layout.provide("chest", first), { ItemSlots: 0 });
  else if (room === "one slot and a side pack") {
    await layout.provide("pack", { ...first, byBob: receiver !== layout.pair()[0] });
    await given.withoutItemSlots(receiver, { spare: 1, sidePacks: false });
  } else if (room) await given.withoutItemSlots(receiver, { spare: room === "one slot" ? 1 : 0 });
}

/** Makes the moves that have to follow, and lets all come to rest. */
export async function finish({ given }: Players, { moves }: Case, layout: Layout): Promise<void> {
  const last = moves.findLast(({ row }) => row.finish);
  if (last?.row.finish && layout.pair().every(({ presence }) => presence === "playing")) {
    if (moves.length > 1) await given.raceRests();
    await given.race(last.row.finish(layout.settingOf(last)), "over");
  }
  await given.raceEnds();
}

async function applyRule({ given, alice }: Stage, { moves: [move], rule }: Case, layout: Layout): Promise<void> {
  const [item] = layout.itemsOf(move.subject);
  if (!rule || !item) return;
  const [receiver] = layout.pair(move.row.to === "other");
  if (rule.needsATwin) await layout.provide("twin", { ...move, byBob: receiver !== alice });
  const held = given.unitsWith(receiver, item.classId);
  if (rule.marks) await given.properties(alice, item, rule.marks(held));
  if (rule.shopMarks) await given.properties(alice, await layout.provide("shop", move), rule.shopMarks);
  const bound =
    rule.demands(move.row.to) === "kept"
      ? { holders: [alice.role], least: given.unitsWith(alice, item.classId) }
      : move.row.to === "shop"
        ? { holders: ["shop"], most: 0 }
        : { holders: [receiver.role], most: held };
  given.bound({ rule: rule.id, classId: item.classId, ...bound });
}

/** ACE closes a container whose viewer is far away, on a timer. A move that is refused for that has missed its walk. */
function unlessClosedSince(start: number, walker: Actor, move: Move): Move {
  const wasClosed = (seen: Seen) =>
    walker.bot.since(start, "CloseContainer").length > 0 && bodiesOf(seen(walker), "SaveFailed").length > 0;
  return {
    ...move,
    missed: (seen) => (wasClosed(seen) ? "the container closed before the walk" : move.missed?.(seen)),
  };
}

/** ACE takes a gift from the giver a tick after the request, which can be after the barrier. */
function untilItHasLeft({ bot }: Actor, gift: Move): Move {
  const start = bot.received.length;
  const hasLeft = () => bot.since(start, "ContainId").length > 0 || bot.since(start, "PickupEvent").length > 0;
  const afterwards = async () => void (await waitUntil([bot], hasLeft, PROMPTLY_SECONDS * 1000));
  return { ...gift, parts: gift.parts.map((part) => ({ ...part, afterwards })) };
}

/** A walk lasts until the player's client has walked, so it has room for the whole of the second move. */
async function duringTheWalk({ given }: Stage, walker: Actor, first: Move, second: Move): Promise<void> {
  await given.race(first);
  await given.race(second, "over");
  if (walker.presence === "playing") await given.race(walker.walksBack(), "over");
}

async function playCase(stage: Stage, plan: Case, table: readonly Row[]): Promise<void> {
  const { alice, given } = stage;
  const { moves, moment, dearCopies, endsInAKill } = plan;
  const layout = new Layout(stage, plan, table);
  given.judgedByTheCountAlone();
  await layout.layOut(async () => {
    await applyRule(stage, plan, layout);
    for (const item of dearCopies ? layout.itemsOf(moves[0].subject) : []) {
      const value = Math.ceil(DEAR / SHOP_TERMS.sellRate);
      await given.properties(alice, item, { Value: value });
      item.sample = { ...item.sample, value };
    }
  });
  await limitRoom(stage, plan, layout);
  if (endsInAKill) await given.savedWithTheGround();
  await given.countedByClass();

  const hasHadAnEffect = plan.mayBeRefused ? undefined : await given.watchForAnEffect(moves.length > 1);
  // A chest would close during the pause if the player had walked off already.
  await layout.pause(moves);
  const facesAway = turns(moves[0]) && moment && !WITHOUT_A_TURN.some((each) => each === moment);
  const beforeLeaving = alice.bot.received.length;
  if (moment === "walk" || facesAway)
    await given.race(moment === "walk" ? alice.walksFarAway() : alice.facesAway(), "over");
  const [first, second] = moves.map((move) => move.row.play(layout.settingOf(move))) as [Move, Move?];
  if (!second || !moment) {
    await given.race(first, "over");
    if (second) await given.raceRests().then(() => given.race(second, "over"));
  } else if (moment === "walk")
    await duringTheWalk(stage, alice, unlessClosedSince(beforeLeaving, alice, first), second);
  else if (moment === "same-packet" || moment === "no-turn") await given.race(atOnce(first, second), "over");
  else {
    const begun = moment === "flight" ? untilItHasLeft(alice, first) : first;
    await given.race(during(moment, PROMPTLY_SECONDS, begun, second), "over");
  }

  await finish(stage, plan, layout);
  if (hasHadAnEffect && !(await hasHadAnEffect())) {
    const named = moves.map(({ row }) => row.id).join(" and ");
    throw new Error(
      `The server refused ${named} outright, so the case shows nothing. Its row does not fit this server.`,
    );
  }
  if (endsInAKill) await given.crash();
}

export function scenarioOf(plan: Case, table: readonly Row[]): Scenario {
  const rows = plan.moves.map(({ row }) => row);
  const waits = Math.max(plan.endsInAKill ? SECONDS.kill : SECONDS.plain, ...rows.map((row) => row.waits ?? 0));
  const options = {
    players: needsBob(plan) ? (2 as const) : (1 as const),
    waits,
    crashes: plan.endsInAKill,
    racesAStoop: rows.length > 1,
    leaves: "things made from nothing",
  };
  return {
    ...scenario(plan.id, [], options, (stage) => playCase(stage, plan, table)),
    case: { moves: [...rows.map(({ id }) => id), ...(plan.endsInAKill ? ["kill"] : [])] },
    file: rows.find(({ file }) => file)?.file,
  };
}
