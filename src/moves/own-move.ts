import type { Kind } from "../assert/expect/item.js";
import { UserError } from "../errors.js";
import type { Request } from "../protocol/client-messages.js";
import { ClassId } from "../protocol/numbers.js";
import { does } from "./move.js";
import { CARRIED, type Place, type Row, type Setting } from "./row.js";
import { TABLE } from "./table.js";

/** A move that only a fork has. */
export interface OwnMove {
  takes: Kind | Kind[];
  /** `carried` is the main pack, a side pack, or the hand. */
  from: Place | "carried" | Place[];
  to?: Place;
  send(setting: Pick<Setting, "by" | "other" | "item" | "amount">): Request | Request[];
  /** Each way in which it may change the units of each kind, such as a fee. By default it changes none. */
  outcomes?(setting: Pick<Setting, "item" | "amount">): Partial<Record<Kind, number>>[];
}

const PLACES = new Set(TABLE.flatMap(({ from, to }) => [...from, to]));

export function rowOf(id: string, { takes, from, to, send, outcomes }: OwnMove): Row {
  const [kinds, places] = [[takes].flat(), from === "carried" ? CARRIED : [from].flat()];
  const isNoPlace = (place?: Place) => !PLACES.has(place) && !(typeof place === "object" && "list" in place);
  const fault = [
    !/^[a-z0-9-]+$/.test(id) && "needs an id in lower case, with no spaces",
    TABLE.some((row) => row.id === id) && "has the id of a move of the suite's own",
    !kinds.every((kind) => Object.hasOwn(ClassId, kind)) && `takes one of: ${Object.keys(ClassId).join(", ")}`,
    (!from || [...places, to].some(isNoPlace)) &&
      `goes from and to a balance or one of: ${[...PLACES].filter(Boolean).join(", ")}`,
    typeof send !== "function" && "needs a function under send",
  ].find(Boolean);
  if (fault) throw new UserError(`The move "${id}" ${fault}.`);
  return {
    id,
    takes: kinds,
    from: places,
    to,
    portions: ["whole", "part"],
    staysPut: true,
    // Nobody knows whether it takes time, so it is played as if it did.
    windows: ["animation"],
    play(setting) {
      const lotsOf = (changes: object) =>
        Object.entries(changes).map(([kind, units]) => ({ classId: ClassId[kind as Kind], units }));
      const conversions = outcomes ? [{ outcomes: outcomes(setting).map(lotsOf) }] : [];
      return does(setting.by, `sends ${id} for ${setting.amount} of ${setting.item.role}`, send(setting), {
        conversions,
      });
    },
  };
}
