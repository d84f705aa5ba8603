import { type ClassId, IN_SIGHT, IN_THE_HANDS } from "../../protocol/numbers.js";

export type Kind = keyof typeof ClassId;

/** A player, an item or a fixture, as expectations name it. */
export interface Named {
  readonly role: string;
}

/** What one unit of a kind is like, as the server first described it. */
export interface Sample {
  classId: number;
  value: number;
  burden: number;
  isStackable: boolean;
  maxStack?: number;
  isPack: boolean;
  /** It lies among the packs without being one, as a focus does. */
  isFocus?: boolean;
  placement?: number;
}

/** Ends the look of an item whose properties the scenario has set. */
export const ALTERED = " as altered";

/** What the scenario holds to be true of an item. Playing a step updates it, and the server's messages never do. */
export class Item implements Named {
  /** 0 until the server has made it. */
  guid = 0;
  /** The pack that holds it. */
  inside?: Item;
  /** Where it is equipped. */
  slot?: number;
  contents: Item[] = [];
  /** Set once it is rightly eaten, spent or deleted. */
  isGone = false;
  /** When the scenario set its properties, by the order of messages. It no longer looks like others of its class. */
  alteredAt?: number;
  /** The item that the server is to make it a copy of. */
  looksLike?: Item;

  constructor(
    readonly role: string,
    /** One of the stock kinds, or the class as the scenario named it. */
    readonly kind: string,
    public sample: Sample,
    public count = 1,
  ) {}

  get classId(): number {
    return this.sample.classId;
  }

  /** Items of one look are held against the same first description. */
  get look(): string {
    return this.looksLike?.look ?? (this.alteredAt ? this.role + ALTERED : this.kind);
  }

  get value(): number {
    return this.sample.value * this.count + total(this.contents, "value");
  }

  get burden(): number {
    return this.sample.burden * this.count + total(this.contents, "burden");
  }

  get coins(): number {
    return (this.kind === "coins" ? this.count : 0) + total(this.contents, "coins");
  }

  get isHeld(): boolean {
    return ((this.slot ?? 0) & IN_THE_HANDS) !== 0;
  }

  get isInSight(): boolean {
    return ((this.slot ?? 0) & IN_SIGHT) !== 0;
  }

  /** The name of several, as the notation shows it inside a text. */
  get plural(): string {
    return `{${this.kind} plural}`;
  }

  /** Notes that it now lies in this pack, or in no side pack. */
  liesIn(pack?: Item): void {
    if (this.inside) this.inside.contents = this.inside.contents.filter((each) => each !== this);
    this.inside = pack;
    this.slot = undefined;
    pack?.contents.push(this);
  }

  /** The item as a later message of the step will describe it. This one stays as it is. */
  but(changes: Partial<Pick<Item, "count" | "inside" | "slot" | "contents">>): Item {
    return Object.assign(new Item(this.role, this.kind, this.sample), this, changes);
  }

  /** Its name, as the notation shows it inside a text. */
  toString(): string {
    return `{${this.kind}}`;
  }
}

/** Each item, and after a pack all that is in it. */
export const withContents = (...items: Item[]) => items.flatMap((item) => [item, ...item.contents]);

export const total = (items: readonly Item[], measure: "value" | "burden" | "coins"): number =>
  items.reduce((sum, item) => sum + item[measure], 0);
