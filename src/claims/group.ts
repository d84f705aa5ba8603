/** Claims with one source, by id. An id is never given to another claim, since users' files cite it. */
export interface ClaimGroup {
  /** The part of the document, or what else the claims rest on. */
  place: string;
  claims: Record<string, string | Statement>;
}

export interface Statement {
  text: string;
  /** Why no client can see whether it holds. */
  invisible?: string;
  /** It forbids something, so a player who does that all the same has bypassed it. */
  isRule?: boolean;
}

export const rule = (text: string): Statement => ({ text, isRule: true });

export const SEEN = "Seen on a running ACE";
export const SAFE = "The safe behaviour, which ACE lacks";
export const thread = (path: string) => `https://github.com/ACEmulator/ACE/${path}`;
