import { type Direction, type LayoutRow, layoutOf } from "../../protocol/layout.js";
import { hex } from "../../protocol/numbers.js";
import type { PlayRecord } from "../../record/record.js";
import type { ScenarioResult, StepResult } from "../../record/results.js";

export interface SentRequest {
  who: string;
  name: string;
  bytes?: Buffer;
}

const BARRIER_REQUESTS = ["Ping", "DescribeObject"];

/** A transcript names a raw request by what its bytes decode as. */
const isRecordedAs = (request: string, recorded: string) =>
  request.startsWith("Raw") ? !BARRIER_REQUESTS.includes(recorded) : request === recorded;

/** The bytes of one scenario. Without its record, requests have none and guids have no roles. */
export class Wire {
  private readonly roles: Map<string, string>;

  constructor(
    private readonly result: ScenarioResult,
    private readonly record?: PlayRecord,
  ) {
    const guids = record?.naming.guids.filter(([guid]) => guid !== 0);
    this.roles = new Map(guids?.map(([guid, role]) => [hex(guid, 8), role]));
  }

  /** A step's share of a transcript also holds the bot's barriers, which come after the move's own requests. */
  requestsOf(step: StepResult): SentRequest[] {
    const played = this.record?.steps.slice(0, this.result.steps.indexOf(step) + 1) ?? [];
    const [start = 0, end = 0] = [played.slice(0, -1).findLast(({ end }) => end)?.end, played.at(-1)?.end];
    const taken = new Set<number>();
    return step.sent.flatMap(({ who, requests }) => {
      const share = this.record?.players
        .find(({ role }) => role === who)
        ?.transcript.filter(({ direction, order }) => direction === "sent" && order >= start && order < end);
      return requests.map((name) => {
        const entry = share?.find((each) => isRecordedAs(name, each.name) && !taken.has(each.order));
        if (entry) taken.add(entry.order);
        return { who, name: entry?.name ?? name, bytes: entry?.bytes };
      });
    });
  }

  layoutOf(bytes: Buffer, direction: Direction): LayoutRow[] {
    return layoutOf(bytes, direction).map((row) => {
      const role = this.roles.get(row.value);
      return role ? { ...row, value: `${row.value} (${role})` } : row;
    });
  }
}
