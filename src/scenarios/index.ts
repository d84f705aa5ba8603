import type { Scenario } from "../script/scenario.js";
import accept from "./accept.js";
import busy from "./busy.js";
import buying from "./buying.js";
import capacity from "./capacity.js";
import chest from "./chest.js";
import close from "./close.js";
import container from "./container.js";
import crash from "./crash.js";
import decline from "./decline.js";
import defects from "./defects.js";
import defectsOfHandling from "./defects-of-handling.js";
import duringTransfer from "./during-transfer.js";
import gift from "./gift.js";
import giving from "./giving.js";
import ground from "./ground.js";
import intact from "./intact.js";
import leaving from "./leaving.js";
import limit from "./limit.js";
import money from "./money.js";
import noTrade from "./no-trade.js";
import offer from "./offer.js";
import offerRefused from "./offer-refused.js";
import offeredItem from "./offered-item.js";
import open from "./open.js";
import openRefused from "./open-refused.js";
import packs from "./packs.js";
import race from "./race.js";
import relog from "./relog.js";
import reset from "./reset.js";
import selling from "./selling.js";
import shop from "./shop.js";
import stack from "./stack.js";
import stance from "./stance.js";
import thirdPlayer from "./third-player.js";
import transfer from "./transfer.js";
import untradable from "./untradable.js";
import wielding from "./wielding.js";

/** In the order of the document, and then what it leaves out. */
export const SCENARIOS: readonly Scenario[] = [
  ...open,
  ...openRefused,
  ...offer,
  ...offerRefused,
  ...accept,
  ...transfer,
  ...duringTransfer,
  ...decline,
  ...reset,
  ...close,
  ...busy,
  ...capacity,
  ...noTrade,
  ...thirdPlayer,
  ...leaving,
  ...offeredItem,
  ...packs,
  ...money,
  ...shop,
  ...chest,
  ...gift,
  ...intact,
  ...limit,
  ...stance,
  ...untradable,
  ...giving,
  ...stack,
  ...container,
  ...ground,
  ...selling,
  ...buying,
  ...wielding,
  ...relog,
  ...crash,
  ...defects,
  ...defectsOfHandling,
  ...race,
];
