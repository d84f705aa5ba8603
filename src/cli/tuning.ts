import { setFlagsFromString } from "node:v8";

/**
 * A command lives for seconds and shares the cores with ACE. Inlining costs the compiler more than it then saves, and so
 * do helper threads for so small a heap. The heap shrinks whenever the bots wait, and must grow again at once.
 */
export function tuneForAShortLife(): void {
  setFlagsFromString("--no-turbo-inlining");
  setFlagsFromString("--no-parallel-scavenge");
  setFlagsFromString("--semi-space-growth-factor=16");
}
