import { z } from "zod";
import { viewState } from "../bot/view.js";
import { ledger, storedRow } from "./ledger.js";
import { message } from "./message.js";
import { question } from "./question.js";
import type { Entry } from "./transcript.js";

// What playing a scenario yields. It holds no judgement.

export const STEP_KINDS = [
  /** A move that the scenario is about. */
  "step",
  /** A move that prepares for one. */
  "given",
  /** Admin commands and logins. */
  "set-up",
  /** Something that the suite asked the server. */
  "question",
  "ledger",
  /** The sandbox's log or database. */
  "evidence",
] as const;

export const sentRequests = z.array(z.object({ who: z.string(), requests: z.array(z.string()) }));

const expectedLists = z.record(z.string(), z.array(message.extend({ queue: z.enum(["ui", "world"]) })));
export type ExpectedLists = z.infer<typeof expectedLists>;

const playedStep = z.object({
  title: z.string(),
  kind: z.enum(STEP_KINDS),
  /** The claims that it tests, where the scenario tells them apart. */
  claims: z.array(z.string()).optional(),
  /** The step owns the messages from the previous `end` up to this `order`. A question owns none. */
  end: z.number().optional(),
  sent: sentRequests.optional(),
  /** Each outcome that will do, by role. */
  expected: z.array(expectedLists).optional(),
  /** The players whose connection ended during the step. */
  leavers: z.array(z.string()).optional(),
  /** Set-up rules that apply although no request of this step calls for them. */
  rules: z.array(z.string()).optional(),
  asked: z.object({ who: z.string(), question }).optional(),
  /** The server is killed in it. */
  kills: z.boolean().optional(),
  /** The move came too late. The messages before `until` were still on time. */
  missed: z.object({ reason: z.string(), until: z.number() }).optional(),
  /** A server timer that the step relies on may have run out. */
  late: z.string().optional(),
  /** A trade event that the scenario needs did not come, so it stopped here. */
  blocks: z.boolean().optional(),
});
export type PlayedStep = z.infer<typeof playedStep>;

export const recordFile = z.object({
  /** Where the players stood and what they knew when their transcripts began. */
  start: z.object({
    spot: z.object({ landblock: z.int().min(0).max(0xffff), x: z.number(), y: z.number() }),
    /** Nobody else acts there. */
    isPrivate: z.boolean(),
    /** It is the sandbox, whose database can be read. */
    isAudited: z.boolean(),
    views: z.array(viewState).max(3),
  }),
  roles: z.array(z.string().regex(/^\w+$/)).max(3),
  /** The role of each guid, the placeholder of each name, and the guids of the scenario's items. */
  naming: z.object({
    guids: z.array(z.tuple([z.int(), z.string()])),
    names: z.array(z.tuple([z.string(), z.string()])),
    items: z.array(z.int()),
    /** By role. Items of one look are held against the same first description. */
    looks: z.array(z.tuple([z.string(), z.string()])).optional(),
    /** By guid, the order of the message after which an item has the properties that the scenario gave it. */
    altered: z.array(z.tuple([z.int(), z.int()])).optional(),
  }),
  steps: z.array(playedStep),
  ledger: ledger.optional(),
  /** The exceptions that the scenario causes on purpose, by sending a broken request. */
  provoked: z.array(z.string()).optional(),
  /** False if the scenario broke off, leaving its last stretch without an end. */
  isClosed: z.boolean(),
});

export interface PlayRecord extends Omit<z.infer<typeof recordFile>, "roles"> {
  players: { role: string; transcript: Entry[]; capture?: Buffer }[];
}

/** What the sandbox's log and database hold about one scenario, or about none. */
export const evidence = z.object({
  logged: z.array(
    z.object({
      /** The exception's type, or else the message without its names and numbers. */
      exception: z.string().optional(),
      error: z.string().optional(),
      /** The method or logger, with no line number. */
      place: z.string(),
      text: z.string(),
    }),
  ),
  /** The rows that have no holder, and that no bot was ever shown. */
  stored: z.array(storedRow),
});
export type Evidence = z.infer<typeof evidence>;
