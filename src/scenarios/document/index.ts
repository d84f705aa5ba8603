import open from "./01-open.js";
import offer from "./02-offer.js";
import accept from "./03-accept.js";
import transfer from "./04-transfer.js";
import decline from "./05-decline.js";
import reset from "./06-reset.js";
import close from "./07-close.js";
import duringTransfer from "./08-during-transfer.js";
import refusedOpen from "./09-refused-open.js";
import refusedOffer from "./10-refused-offer.js";
import busy from "./11-busy.js";
import capacity from "./12-capacity.js";
import vanishedItem from "./13-vanished-item.js";

/** The scenarios of the research document, in its order. */
export const DOCUMENT_SCENARIOS = [
  open,
  offer,
  accept,
  transfer,
  decline,
  reset,
  close,
  duringTransfer,
  refusedOpen,
  refusedOffer,
  busy,
  capacity,
  vanishedItem,
].flat();
