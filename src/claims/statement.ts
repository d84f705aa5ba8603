/** By id. An id is never given to another claim, since users' files cite it. */
export type Claims = Record<string, string | Statement>;

export interface Statement {
  text: string;
  /** What it rests on, if that is neither its part of the document nor the sight of a running ACE. */
  place?: string;
  /** Why no client can see whether it holds. */
  invisible?: string;
  /** It forbids something, so a player who does that all the same has bypassed it. */
  isRule?: boolean;
}

export const stated = (claim: string | Statement): Statement => (typeof claim === "string" ? { text: claim } : claim);

export const rule = (text: string): Statement => ({ text, isRule: true });

export const at = (place: string, claim: string | Statement): Statement => ({ ...stated(claim), place });
export const safe = (claim: string | Statement) => at("The safe behaviour, which ACE lacks", claim);
export const thread = (path: string, claim: string | Statement) =>
  at(`https://github.com/ACEmulator/ACE/${path}`, claim);
