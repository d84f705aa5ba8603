import { setFlagsFromString } from "node:v8";

/**
 * A command lives for seconds and shares the cores with ACE. Inlining costs the compiler more than it then saves, and
 * helper threads for so small a heap cost more than they save.
 */
export function tuneForAShortLife(): void {
  setFlagsFromString("--no-turbo-inlining");
  setFlagsFromString("--no-parallel-scavenge");
}
