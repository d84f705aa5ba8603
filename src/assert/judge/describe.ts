import type { Field } from "../../protocol/codec.js";
import { MotionCommand, PICK_UP_GESTURES } from "../../protocol/numbers.js";
import { PhysicsFlag, WeenieFlag } from "../../protocol/objects.js";
import { fieldsOf } from "../../protocol/server-messages.js";
import { type Fields, type Message, messageWith } from "../../record/message.js";
import { ALTERED } from "../expect/item.js";
import { lineOf, named, quoted, signed } from "../expect/notation.js";
import { type Arrived, queueOf } from "./ambient.js";
import type { Roles } from "./roles.js";
import { isJudged } from "./unjudged.js";

/** The fields of an item's description that change as it is moved and split, under their names in the notation. */
const CHANGEABLE = {
  container: "weenie.container",
  wielder: "weenie.wielder",
  location: "weenie.location",
  parent: "physics.parent.object",
  heldAt: "physics.parent.location",
  placement: "physics.placement",
  stack: "weenie.stack",
  value: "weenie.value",
  burden: "weenie.burden",
} as const;
/** The bits that only say whether one of those is present. */
const CHANGEABLE_BITS: Record<string, number> = {
  "weenie.flags": WeenieFlag.Container | WeenieFlag.Wielder | WeenieFlag.Location,
  "physics.flags": PhysicsFlag.Parent | PhysicsFlag.Position | PhysicsFlag.Velocity | PhysicsFlag.Acceleration,
};
const SHOP_TERMS = ["shop", "itemTypes", "buyRate", "sellRate"];
/** How high a player reaches follows from the sizes in the DAT files, so every height is shown as the plain gesture. */
const PICK_UP = named(MotionCommand, MotionCommand.PickUp);
const REACHES: Fields[string][] = PICK_UP_GESTURES.map((name) => named(MotionCommand, MotionCommand[name]));

const pick = (fields: Fields, isWanted: (path: string) => boolean): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([path]) => isWanted(path)));
const renamed = (fields: Fields, rename: (path: string) => string): Fields =>
  Object.fromEntries(Object.entries(fields).map(([path, value]) => [rename(path), value]));

/**
 * Turns received messages into fields. What a dagger looks like is up to the world's database, so an item, an
 * appraisal and a shop's stock are held against their first description in the scenario, and only changes are spelt out.
 */
export class Describer {
  private readonly firsts = new Map<string, Fields>();
  private readonly stockSizes = new Map<number, number>();

  constructor(
    private readonly roles: Roles,
    private readonly looks = new Map<string, string>(),
  ) {}

  describe(entry: Arrived, recipient: number): Message {
    const { frame, leftover, name } = entry.message;
    return messageWith(name, {
      ...this.bodyOf(entry),
      "frame.recipient": frame && frame.recipient !== recipient ? this.roles.show(frame.recipient) : undefined,
      "frame.sequence": entry.sequenceError ? signed(entry.sequenceError) : undefined,
      leftover: leftover || undefined,
      queue: queueOf(entry) === "other" ? entry.queue : undefined,
    });
  }

  /** The first description of each class of item as the world has it, in full. */
  get firstDescriptions(): string[] {
    return [...this.firsts].flatMap(([key, fields]) =>
      key.startsWith("class") && !key.endsWith(ALTERED) ? [lineOf("Description", fields)] : [],
    );
  }

  private bodyOf({ message: { name, body }, bytes, change }: Arrived): Fields {
    if (name === "Unknown") return { id: body.id, size: body.data.length };
    if (name === "Malformed") return { problem: quoted(body.problem) };
    const fields: Fields = {};
    for (const field of fieldsOf(bytes)) {
      const { path, kind } = field;
      if (kind !== "count" && !path.startsWith("frame.") && isJudged(name, path)) fields[path] = this.show(field);
    }
    switch (name) {
      case "PrivateInt":
        return change === undefined ? fields : { property: fields.property, change: signed(change) };
      case "Motion":
        return REACHES.includes(fields["state.forward"] ?? "") ? { ...fields, "state.forward": PICK_UP } : fields;
      case "CreateObject":
        return this.item(fields);
      case "Appraisal": {
        const { item, success, ...findings } = fields;
        return { item, success, ...(body.success ? this.changes(`appraisal ${item}`, findings) : findings) };
      }
      case "Wares":
        return this.wares(fields, body.shop, body.wares.length);
      default:
        return fields;
    }
  }

  private show({ kind, value, names }: Field): string | number {
    if (kind === "text") return quoted(this.roles.mask(String(value)));
    if (typeof value === "string") return value;
    if (kind === "guid") return this.roles.show(value);
    if (kind === "float") return Number(value.toPrecision(7));
    return names ? named(names, value) : value;
  }

  private changes(key: string, fields: Fields): Fields {
    const first = this.firsts.get(key) ?? fields;
    this.firsts.set(key, first);
    const paths = Object.keys({ ...first, ...fields }).filter((path) => !Object.is(first[path], fields[path]));
    return Object.fromEntries(paths.map((path) => [path, fields[path] ?? "absent"]));
  }

  private item({ object, ...fields }: Fields, within = ""): Fields {
    const changeable = Object.entries(CHANGEABLE);
    const lasting = pick(fields, (path) => !changeable.some(([, each]) => each === path));
    for (const [path, bits] of Object.entries(CHANGEABLE_BITS)) {
      if (path in lasting) lasting[path] = (Number(lasting[path]) & ~bits) >>> 0;
    }
    const kind = this.looks.get(String(object)) ?? String(object).replace(/\d+$/, "");
    const known = this.firsts.get(`class ${kind}`);
    // A shop lists only the weenie half of a description.
    const otherHalf = within ? pick(known ?? {}, (path) => !path.startsWith("weenie.")) : {};
    if (known && !("physics.flags" in known))
      Object.assign(
        known,
        pick(lasting, (path) => !path.startsWith("weenie.")),
      );
    const changes = this.changes(`class ${kind}`, { ...otherHalf, ...lasting });
    const shown = { object, ...Object.fromEntries(changeable.map(([key, path]) => [key, fields[path]])), ...changes };
    return renamed(shown, (path) => within + path);
  }

  /** What players have sold comes after the shop's own stock. */
  private wares(fields: Fields, shop: number, count: number): Fields {
    const stockSize = this.stockSizes.get(shop) ?? count;
    this.stockSizes.set(shop, stockSize);
    const isSold = (path: string) => Number(/^wares\.(\d+)/.exec(path)?.[1]) >= stockSize;
    const stock = pick(fields, (path) => !isSold(path) && !SHOP_TERMS.includes(path));
    const shown = { ...pick(fields, (path) => SHOP_TERMS.includes(path)), ...this.changes(`shop ${shop}`, stock) };
    for (let index = stockSize; index < count; index++) {
      const prefix = `wares.${index}.`;
      const own = pick(fields, (path) => path.startsWith(prefix));
      const { supply, ...ware } = renamed(own, (path) => path.slice(prefix.length));
      const within = `sold.${index - stockSize}.`;
      Object.assign(shown, this.item(ware, within), { [`${within}supply`]: supply });
    }
    return shown;
  }
}
