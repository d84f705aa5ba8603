import { request } from "../protocol/client-messages.js";
import { acceptAsDocumented, acceptAsRetail } from "./accept-request.js";
import { does, type Player, type Thing } from "./move.js";
import { isApproachUnderWay } from "./signs.js";

export const APPROACH_SECONDS = 15;
export const ACCEPT_FIXED_BYTES = 28;
const FILLER = 0xa5;

export const opensWith = (by: Player, { role, guid }: Thing) =>
  does(by, `opens a trade with ${role}`, request("OpenTrade", { partner: guid }), {
    waits: APPROACH_SECONDS,
    isOver: (seen) => !isApproachUnderWay(seen(by), by.guid),
  });

/** Opens from out of reach, and leaves the approach pending. */
export const setsOutFor = (by: Player, { role, guid }: Thing) =>
  does(by, `asks ${role} to trade from out of reach`, request("OpenTrade", { partner: guid }), {
    startsTimer: { what: "the approach", seconds: APPROACH_SECONDS },
  });

export const offers = (by: Player, { role, guid }: Thing, { slot = 0 } = {}) =>
  does(by, `offers ${role}${slot ? ` in slot ${slot}` : ""}`, request("AddToTrade", { item: guid, slot }));

export const triesToWithdraw = (by: Player, { role, guid }: Thing) =>
  does(by, `tries to withdraw ${role}`, request("RemoveFromTrade", { item: guid, mode: 1 }));

export const accepts = (by: Player) => does(by, "accepts", acceptAsRetail(by.bot));

export const acceptsAsTheDocumentHasIt = (by: Player) =>
  does(by, "accepts in the document's form", acceptAsDocumented(by.bot));

export const acceptsWithNonsense = (by: Player, size: number) =>
  does(by, `accepts with ${size} bytes of nonsense`, request("RawAcceptTrade", { data: Buffer.alloc(size, FILLER) }), {
    provokes: size < ACCEPT_FIXED_BYTES ? "EndOfStreamException" : undefined,
  });

export function declines(by: Player, { sequence }: { sequence?: number } = {}) {
  const what = sequence === undefined ? "declines" : `declines with the action sequence ${sequence}`;
  return does(by, what, { ...request("DeclineTrade", {}), sequence });
}

export const resets = (by: Player) => does(by, "resets", request("ResetTrade", {}));

export const closes = (by: Player) => does(by, "closes", request("CloseTrade", {}));
