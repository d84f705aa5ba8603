import { type ClaimGroup, SAFE } from "./group.js";

export const RACE_CLAIMS: ClaimGroup[] = [
  {
    place: SAFE,
    claims: {
      "RACE.1": "A crash does not destroy the part of a stack that stayed behind when the rest changed hands.",
      "RACE.2": "A crash does not destroy a stack that was merged into another.",
      "RACE.3": "A player who logs out while being approached does not keep the asker from trading afterwards.",
      "RACE.4": "A gift is not destroyed when the receiver's last slot is taken meanwhile and the giver has none.",
      "RACE.5": "A request to merge a stack into itself does not destroy it.",
    },
  },
];
