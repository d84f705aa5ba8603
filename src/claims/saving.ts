import { type ClaimGroup, SEEN } from "./group.js";

export const SAVING_CLAIMS: ClaimGroup[] = [
  { place: SEEN, claims: { "SAVED.1": "After both have logged out and in, each holds what it got in a trade." } },
];
