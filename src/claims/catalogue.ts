import { CONVERTING_CLAIMS } from "./converting.js";
import { DOCUMENT_CLAIMS } from "./document.js";
import { GUARD_CLAIMS } from "./guards.js";
import { INTERRUPTION_CLAIMS } from "./interruptions.js";
import { OBSERVED_CLAIMS } from "./observed.js";
import { RACE_CLAIMS } from "./races.js";
import { SAVING_CLAIMS } from "./saving.js";
import { type Claims, type Statement, stated } from "./statement.js";

export interface Claim extends Statement {
  id: string;
  /** `observed` claims are not the document's: they say what a running ACE does, or safely should. */
  origin: "document" | "observed";
  place: string;
}

const expand = (claims: Claims, origin: Claim["origin"], place: string): Claim[] =>
  Object.entries(claims).map(([id, claim]) => ({ id, origin, place, ...stated(claim) }));

const DOCUMENTED = Object.entries(DOCUMENT_CLAIMS).flatMap(([part, claims]) => expand(claims, "document", part));
const OBSERVED = [
  OBSERVED_CLAIMS,
  GUARD_CLAIMS,
  INTERRUPTION_CLAIMS,
  SAVING_CLAIMS,
  RACE_CLAIMS,
  CONVERTING_CLAIMS,
].flatMap((claims) => expand(claims, "observed", "Seen on a running ACE"));

export const CLAIMS: readonly Claim[] = [...DOCUMENTED, ...OBSERVED];

const BY_ID = new Map(CLAIMS.map((claim) => [claim.id, claim]));
export const claimById = (id: string) => BY_ID.get(id);

const groupOf = (id: string) => id.replace(/\.\d+$/, "");
/** Users' scenarios and files were free to use any other group before the suite took it, so only these are checked. */
const RESERVED_GROUPS = [
  ...DOCUMENTED.map(({ id }) => groupOf(id)),
  ...["SILENT", "FIXED", "MONEY", "SHOP", "CHEST", "GIFT"],
];

/** An id outside the catalogue's groups, such as `FORK.1`, is its author's own. */
export const isMisspeltClaim = (id: string) =>
  !BY_ID.has(id) && id !== groupOf(id) && RESERVED_GROUPS.includes(groupOf(id));

/** What `--quick` covers: the document, and the outline of all else. The limits, guards and saves are left to a whole run. */
export const QUICK_CLAIMS = new Set([...DOCUMENTED.map(({ id }) => id), ...Object.keys(OBSERVED_CLAIMS)]);
