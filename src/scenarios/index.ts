import type { Scenario } from "../script/scenario.js";
import accept from "./accept.js";
import busy from "./busy.js";
import capacity from "./capacity.js";
import chest from "./chest.js";
import close from "./close.js";
import crash from "./crash.js";
import decline from "./decline.js";
import defects from "./defects.js";
import duringTransfer from "./during-transfer.js";
import gift from "./gift.js";
import leaving from "./leaving.js";
import money from "./money.js";
import noTrade from "./no-trade.js";
import offer from "./offer.js";
import offerRefused from "./offer-refused.js";
import offeredItem from "./offered-item.js";
import open from "./open.js";
import openRefused from "./open-refused.js";
import packs from "./packs.js";
import relog from "./relog.js";
import reset from "./reset.js";
import shop from "./shop.js";
import thirdPlayer from "./third-player.js";
import transfer from "./transfer.js";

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
  ...relog,
  ...crash,
  ...defects,
];
