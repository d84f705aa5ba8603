import type { WholeMessage } from "../protocol/fragments.js";

export interface Arrival extends WholeMessage {
  /** Milliseconds, on a clock shared by all links. */
  time: number;
  /** The number of the packet that completed it. Messages in one packet left the server in one flush. */
  packet: number;
}

export interface LinkListener {
  onMessage(arrival: Arrival): void;
  onLost(reason: Error): void;
}

/** The seam where whole messages enter and leave a bot: a UDP connection, or a recording. */
export interface Link {
  /** A recording has no clock: what has not arrived by now never will. */
  readonly isLive: boolean;
  now(): number;
  listen(listener: LinkListener): void;
  /** Messages given together travel in one packet where they fit. */
  send(messages: Buffer[]): void;
  /** Ends the connection, by default telling the server so. */
  close(options?: { silently?: boolean }): Promise<void>;
}

/** The server stopped answering or threw the bot out. No other scenario would fare better. */
export class ServerLost extends Error {
  override name = "ServerLost";
}
