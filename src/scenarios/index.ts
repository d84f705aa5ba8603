import type { Scenario } from "../script/scenario.js";
import chestBrokenOff from "./container/broken-off.js";
import chest from "./container/chest.js";
import corpse from "./container/corpse.js";
import containerRoom from "./container/room.js";
import converting from "./converting.js";
import { DOCUMENT_SCENARIOS } from "./document/index.js";
import giftOvertaken from "./gift/overtaken.js";
import giftToACreature from "./gift/to-a-creature.js";
import giftToAPlayer from "./gift/to-a-player.js";
import ground from "./ground.js";
import intact from "./intact.js";
import crash from "./saving/crash.js";
import relog from "./saving/relog.js";
import shopBrokenOff from "./shop/broken-off.js";
import buying from "./shop/buying.js";
import selling from "./shop/selling.js";
import stackCarried from "./stack/carried.js";
import stackLyingAbout from "./stack/lying-about.js";
import duringTransfer from "./trade/during-transfer.js";
import leaving from "./trade/leaving.js";
import limits from "./trade/limits.js";
import money from "./trade/money.js";
import noTrade from "./trade/no-trade.js";
import offeredItem from "./trade/offered-item.js";
import offering from "./trade/offering.js";
import opening from "./trade/opening.js";
import packs from "./trade/packs.js";
import thirdPlayer from "./trade/third-player.js";
import untradable from "./trade/untradable.js";
import wielding from "./wielding.js";

/** Those of the document, and then what it leaves out, by mechanism. */
export const SCENARIOS: readonly Scenario[] = [
  DOCUMENT_SCENARIOS,
  opening,
  noTrade,
  offering,
  untradable,
  offeredItem,
  duringTransfer,
  leaving,
  thirdPlayer,
  packs,
  money,
  limits,
  giftToAPlayer,
  giftOvertaken,
  giftToACreature,
  stackCarried,
  stackLyingAbout,
  chest,
  containerRoom,
  chestBrokenOff,
  corpse,
  ground,
  selling,
  buying,
  shopBrokenOff,
  wielding,
  converting,
  intact,
  relog,
  crash,
].flat();
