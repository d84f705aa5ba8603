import type { Item, Kind } from "../assert/expect/item.js";
import { STANDING } from "../holders/in-the-world.js";
import type { Thing } from "../moves/move.js";
import { isOfATrade, type Place, type Prop, type Row, type Setting } from "../moves/row.js";
import { Bond, ItemType, OwnClassId } from "../protocol/numbers.js";
import type { Actor } from "../script/actor.js";
import type { Stage } from "../script/scenario.js";
import { type Case, type CaseMove, isStack, needsBob, partOf, routeTo, type Subject } from "./case.js";

/** No sum or difference of these is another, so a wrong count tells where it came from. */
const SIZES: Partial<Record<Kind, number[]>> = { coins: [1000, 1, 5300, 20, 10_000], arrows: [97, 7, 31, 3] };
const SMALL_SIZES = [13, 2, 5, 1];
const TOOLS = 9;
const [SUBJECT, TWIN, SECOND_SUBJECT, HEAP, PURSE] = [0, 1, 2, 3, 4];

const CONTAINERS = new Map<Place, Prop>([
  ["chest", "chest"],
  ["corpse", "corpse"],
  ["dropped-pack", "pack"],
]);

export const SHOP_TERMS = { itemTypes: ItemType.Weapon | ItemType.Missile, buyRate: 5, sellRate: 5 };

export type Players = Pick<Stage, "alice" | "bob" | "given">;

/** The objects, holders and tools of one case. Each is made when it is first asked for. */
export class Layout {
  private readonly objects = new Map<Subject, Item[]>();
  private readonly opened = new Map<Thing, Actor>();
  private readonly props = new Map<string, Thing>();

  constructor(
    private readonly stage: Players,
    private readonly plan: Case,
    private readonly table: readonly Row[],
  ) {}

  /** The owner of the object, or the player who makes the move, and then the other. */
  pair(isBob?: boolean): [Actor, Actor] {
    const { alice } = this.stage;
    // A case that has no use for bob does without him.
    const bob = needsBob(this.plan) ? this.stage.bob : alice;
    return isBob ? [bob, alice] : [alice, bob];
  }

  itemsOf(subject: Subject): Item[] {
    return this.objects.get(subject) ?? [];
  }

  settingOf({ row, subject, byBob, portion, amount: amountOf, namesTwice }: CaseMove): Setting {
    const [by, other] = this.pair(byBob);
    const items = this.itemsOf(subject);
    const item = items[0] as Item;
    const part = amountOf?.(item.count) ?? (portion === "part" ? partOf(item.count) : undefined);
    const isSwapped = namesTwice && !row.takesSeveral;
    return {
      by,
      other: isSwapped ? by : other,
      item,
      items: namesTwice ? [item, item] : items,
      amount: part ?? item.count,
      part,
      prop: (name) => (isSwapped && row.needs?.includes(name) ? item : this.known(name, by, subject)),
    };
  }

  /** Makes all that the moves need. The trade comes last, since an offered item can no longer be moved. */
  async layOut(beforeTheTrade?: () => Promise<void>): Promise<void> {
    const { moves } = this.plan;
    const { given } = this.stage;
    const places = moves.flatMap(({ row, subject }) => [subject.place, row.to]);
    for (const place of places) if (typeof place === "object") await given.balanceOpened(place);
    for (const [index, { subject }] of moves.entries()) {
      if (this.objects.has(subject)) continue;
      await this.make(subject, index === 0 ? SUBJECT : SECOND_SUBJECT);
      // A deposit takes from any stack, so it must be made before there is another.
      if (typeof subject.place === "object") await this.bring(subject, subject.place);
    }
    for (const subject of this.objects.keys()) {
      if (typeof subject.place !== "object") await this.bring(subject, subject.place);
    }
    const needs = moves.flatMap((move) => (move.row.needs ?? []).map((name) => ({ name, move })));
    for (const { name, move } of needs) if (!isOfATrade(name)) await this.provide(name, move);
    for (const move of moves) await this.open(move);
    for (const move of moves) await this.mark(move);
    await beforeTheTrade?.();
    for (const { name, move } of needs) if (isOfATrade(name)) await this.provide(name, move);
  }

  private async closeAll(): Promise<void> {
    for (const [container, viewer] of this.opened) await this.stage.given.race(viewer.stopsViewing(container));
    this.opened.clear();
  }

  /** A holder in the world serves both players, and all else is each one's own. */
  private keyOf(name: Prop, by: Actor, subject: Subject): string {
    if (name in STANDING || name === "trade") return name;
    if (["twin", "heap", "offer"].includes(name)) return `${name} ${by.role} ${subject.good}`;
    const isThePackItLiesIn = name === "pack" && ["side-pack", "dropped-pack"].includes(String(subject.place));
    return `${name} ${isThePackItLiesIn ? this.pair(subject.isBobs)[0].role : by.role}`;
  }

  private known(name: Prop, by: Actor, subject: Subject): Thing {
    const thing = this.props.get(this.keyOf(name, by, subject));
    if (!thing)
      throw new Error(`An error in the table of moves: a row uses a ${name} and does not say that it needs one.`);
    return thing;
  }

  private sized(owner: Actor, good: Kind, ordinal: number, copies = 1, size?: number): Promise<Item[]> {
    const count = isStack(good) ? (size ?? (SIZES[good] ?? SMALL_SIZES)[ordinal]) : undefined;
    return this.stage.given.items(owner, good, copies, { count });
  }

  private async make(subject: Subject, ordinal: number): Promise<void> {
    const [owner] = this.pair(subject.isBobs);
    const size = this.plan.moves.find((move) => move.subject === subject && move.row.stackSize)?.row.stackSize;
    this.objects.set(subject, await this.sized(owner, subject.good, ordinal, this.plan.dearCopies, size));
  }

  /** Plays the move that leads there, for each copy. */
  private async bring(subject: Subject, place: Place): Promise<void> {
    const row = routeTo(place, this.table);
    if (place === "pack" || !row) return;
    if (!row.from.includes("pack")) await this.bring(subject, "side-pack");
    const move = { row, subject, byBob: subject.isBobs };
    for (const name of row.needs ?? []) await this.provide(name, move);
    if (place === "chest") await this.open(move);
    await this.mark(move);
    await this.pause([move]);
    if (place === "worn")
      await this.stage.given.freeSlot(this.pair(subject.isBobs)[0], subject.good === "arrows" ? "arrows" : "dagger");
    await this.stage.given.laidOut(row.play(this.settingOf(move)), this.itemsOf(subject), place);
    await this.closeAll();
    if (place === "corpse") this.props.set(place, await this.stage.given.corpse(this.pair(subject.isBobs)[0]));
  }

  /** Waits out the limit that a fork puts on commands for a balance. */
  async pause(moves: readonly CaseMove[]): Promise<void> {
    const places = moves.flatMap(({ row, subject }) => [subject.place, row.to]);
    const seconds = Math.max(0, ...places.map((place) => (typeof place === "object" ? place.pause : 0)));
    if (seconds > 0) await this.stage.given.paused(seconds);
  }

  async provide(name: Prop, { subject, byBob }: Pick<CaseMove, "subject" | "byBob">): Promise<Thing> {
    const [by, other] = this.pair(byBob);
    const key = this.keyOf(name, by, subject);
    const thing = this.props.get(key) ?? (await this.makeProp(name, by, other, subject));
    this.props.set(key, thing);
    return thing;
  }

  private async makeProp(name: Prop, by: Actor, other: Actor, subject: Subject): Promise<Thing> {
    const { given } = this.stage;
    const sized = async (good: Kind, ordinal: number) => (await this.sized(by, good, ordinal))[0] as Item;
    switch (name) {
      case "shop":
        return given.shop(by, SHOP_TERMS);
      case "twin":
        return sized(subject.good, TWIN);
      case "coins":
        return sized(name, PURSE);
      case "heap": {
        const heap = await sized(subject.good, HEAP);
        await given.laidOut(by.drops(heap), [heap], "ground");
        return heap;
      }
      case "trade":
        await given.race(by.opensWith(other), "over");
        return other;
      case "offer":
      case "offer-of-the-pack":
        await this.provide("trade", { subject, byBob: by !== this.stage.alice });
        for (const each of name === "offer" ? this.itemsOf(subject) : [this.known("pack", by, subject)]) {
          await given.race(by.offers(each), "over");
        }
        await given.race(other.accepts());
        return other;
      default:
        if (name in STANDING) return given.standing(by, name as Exclude<keyof typeof STANDING, "shop">);
        // A tool that may break comes as a stack, so that no roll decides whether a slot comes free.
        if (name in OwnClassId) return given.item(by, OwnClassId[name as keyof typeof OwnClassId], { count: TOOLS });
        return given.item(by, name);
    }
  }

  /** The container in the world that the object lies in is open, and so is a chest that it goes to. */
  private async open({ row, subject, byBob }: CaseMove): Promise<void> {
    const [by] = this.pair(byBob);
    const name = row.to === "chest" ? row.to : CONTAINERS.get(subject.place);
    if (!name) return;
    const container = this.known(name, by, subject);
    if (this.opened.has(container)) return;
    this.opened.set(container, by);
    await this.stage.given.chestOpened(by, container);
  }

  private async mark({ row, subject, byBob }: CaseMove): Promise<void> {
    const { given } = this.stage;
    const [[owner], [by]] = [this.pair(subject.isBobs), this.pair(byBob)];
    if (row.marks) for (const item of this.itemsOf(subject)) await given.properties(owner, item, row.marks);
    if (!row.playerMarks) return;
    // The barrier asks about something that the player wears, so that must stay on.
    await given.properties(by, { role: "its shirt", guid: by.bot.view.marker }, { Bonded: Bond.Bonded });
    await given.properties(by, by, row.playerMarks);
  }
}
