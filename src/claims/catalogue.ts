import { DOCUMENT_CLAIMS } from "./document.js";
import { OBSERVED_CLAIMS } from "./observed.js";

/** Claims that share a prefix, numbered from 1 in their order here. A claim keeps its number for good. */
export interface ClaimGroup {
  prefix: string;
  /** The part of the document, or what else the claims rest on. */
  place: string;
  claims: (string | { text: string; invisible?: string; place?: string })[];
}

export interface Claim {
  id: string;
  text: string;
  /** `observed` claims are not the document's: they say what a running ACE does, or safely should. */
  origin: "document" | "observed";
  place: string;
  /** Why no client can see whether it holds. */
  invisible?: string;
}

const expand = (groups: ClaimGroup[], origin: Claim["origin"]): Claim[] =>
  groups.flatMap(({ prefix, place, claims }) =>
    claims.map((claim, index) => ({
      id: `${prefix}.${index + 1}`,
      origin,
      place,
      ...(typeof claim === "string" ? { text: claim } : claim),
    })),
  );

export const CLAIMS: readonly Claim[] = [
  ...expand(DOCUMENT_CLAIMS, "document"),
  ...expand(OBSERVED_CLAIMS, "observed"),
];

const BY_ID = new Map(CLAIMS.map((claim) => [claim.id, claim]));
export const claimById = (id: string) => BY_ID.get(id);
