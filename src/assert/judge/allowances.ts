import type { ServerMessage } from "../../protocol/server-messages.js";
import type { SetUpRule, Test } from "./set-up.js";

const passes = (test: Test, message: ServerMessage) =>
  typeof test === "string" ? message.name === test : test(message);

/** What one player may still receive in one stretch of set-up. */
export class Allowances {
  private readonly once: { rule: SetUpRule; test: Test }[] = [];
  private readonly many: { rule: SetUpRule; test: Test }[] = [];

  grant(rule: SetUpRule, isSender: boolean): void {
    for (const allowance of [...((isSender && rule.sender) || []), ...(rule.anyone ?? [])]) {
      if (typeof allowance === "object") this.many.push(...allowance.many.map((test) => ({ rule, test })));
      else this.once.push({ rule, test: allowance });
    }
  }

  /** Uses up an allowance for the message, and names its rule. */
  take(message: ServerMessage): string | undefined {
    // What is allowed any number of times must not use up another request's one reply.
    const unlimited = this.many.find(({ test }) => passes(test, message));
    const index = unlimited ? -1 : this.once.findIndex(({ test }) => passes(test, message));
    const [found] = index >= 0 ? this.once.splice(index, 1) : [unlimited];
    return found?.rule.what;
  }
}
