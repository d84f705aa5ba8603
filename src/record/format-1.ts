import { Closing } from "./results.js";

export const LEDGER_TITLE = Closing.ledger;
