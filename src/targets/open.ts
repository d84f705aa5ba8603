import { openRecordingTarget } from "./recording-target.js";
import { openSandboxTarget, type SandboxTargetOptions } from "./sandbox-target.js";
import { openServerTarget, type ServerTargetOptions } from "./server-target.js";
import type { Target } from "./target.js";

export type BuildChoice = { kind: "build" } & SandboxTargetOptions;
export type ServerChoice = { kind: "server" } & ServerTargetOptions;
export type TargetChoice = BuildChoice | ServerChoice | { kind: "recording"; path?: string };

export async function openTarget(choice: TargetChoice, signal?: AbortSignal): Promise<Target> {
  if (choice.kind === "recording") return openRecordingTarget(choice.path);
  return choice.kind === "build" ? openSandboxTarget({ ...choice, signal }) : openServerTarget({ ...choice, signal });
}

export function nameOf(choice: TargetChoice): string {
  if (choice.kind === "recording") return choice.path ?? "the bundled recording";
  return choice.kind === "build" ? choice.build : `${choice.host}:${choice.port}`;
}
