/** Claims with one source, by id. An id is never given to another claim, since users' files cite it. */
export interface ClaimGroup {
  /** The part of the document, or what else the claims rest on. */
  place: string;
  /** `invisible` says why no client can see whether the claim holds. */
  claims: Record<string, string | { text: string; invisible: string }>;
}

export const SEEN = "Seen on a running ACE";
export const SAFE = "The safe behaviour, which ACE lacks";
export const thread = (path: string) => `https://github.com/ACEmulator/ACE/${path}`;
