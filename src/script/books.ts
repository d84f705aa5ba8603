import type { Item } from "../assert/expect/item.js";
import type { Holder } from "../holders/holder.js";
import type { Count, Ledger } from "../record/ledger.js";

/** What a scenario notes as it plays, for the ledger that closes it. */
export class Books {
  /** The holders besides the players and the ground. */
  readonly holders: Holder[] = [];
  /** What those had at the start, where that need not be nothing. */
  readonly before: Count[] = [];
  /** The wares that a shop had from the start, of which it has any number. */
  readonly stock = new Map<number, number>();
  readonly conversions: Ledger["conversions"] = [];
  readonly bounds: Ledger["bounds"] = [];
  /** The players whom a race has left busy, or in a trade that will not close. */
  readonly stuck = new Set<string>();
  /** Nothing is predicted of the messages, and only what the server holds is judged. */
  isByCountAlone = false;
  private readonly units = new Map<Item, number>();
  /** The units that a pooled item stands for. */
  private readonly pooled = new Map<Item, number>();
  private readonly deletions = new Set<Item>();

  /** A command has made the item, or given it its size. */
  made(item: Item): void {
    this.units.set(item, item.count);
  }

  /** A command deletes it, with so many units. What was split off it without the scenario's saying so is still about. */
  deleted(item: Item, units: number): void {
    this.units.set(item, (this.units.get(item) ?? 0) - units);
    this.deletions.add(item);
    if (units !== item.count) this.pooled.set(item, item.count - units);
  }

  pool(item: Item): void {
    if (!item.isGone) this.pooled.set(item, item.count);
  }

  entriesFor(items: readonly Item[]): Ledger["items"] {
    return items.map((item) => ({
      role: item.role,
      kind: item.kind,
      classId: item.classId,
      guid: item.guid,
      isStack: item.sample.isStackable,
      made: this.units.get(item) ?? 0,
      stated: this.pooled.get(item) ?? (item.isGone ? 0 : item.count),
      isPooled: this.pooled.has(item) || undefined,
      isDeleted: this.deletions.has(item) || undefined,
    }));
  }
}
