import { type Claims, safe } from "./statement.js";

export const RACE_CLAIMS: Claims = {
  "RACE.1": safe("A crash does not destroy the part of a stack that stayed behind when the rest changed hands."),
  "RACE.2": safe("A crash does not destroy a stack that was merged into another."),
  "RACE.3": safe("A player who logs out while being approached does not keep the asker from trading afterwards."),
  "RACE.4": safe("A gift is not destroyed when the receiver's last slot is taken meanwhile and the giver has none."),
  "RACE.5": safe("A request to merge a stack into itself does not destroy it."),
};
