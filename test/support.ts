import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expectationsFor, loadScenarios } from "../src/cli/selection.js";
import { BUNDLED_DIVERGENCES } from "../src/engine/divergence-files.js";
import { openZip, packageFile } from "../src/files.js";
import { decodeServerMessage, encodeServerMessage } from "../src/protocol/server-messages.js";
import { folderOf } from "../src/record/run.js";
import { SavedRun } from "../src/record/saved-run.js";
import { linesOf } from "../src/record/transcript.js";
import { BUNDLED_RECORDING } from "../src/targets/recording-target.js";
import { playWith } from "../tools/seeded-faults.js";
import { folderWith } from "./folders.js";

fc.configureGlobal({ seed: 20261226, numRuns: 300 });

export const scenarios = await loadScenarios();
export const { pins } = expectationsFor(scenarios, BUNDLED_DIVERGENCES);
export const recording = SavedRun.open(BUNDLED_RECORDING);
export const recordOf = (id) => recording.record(recording.run.scenarios.find((each) => each.id === id));

/** Replays one scenario with one player's transcript altered. */
export const replay = (id, role, alter, judgedWith = pins) =>
  playWith(
    { role, alter },
    scenarios.find((each) => each.id === id),
    recordOf(id),
    judgedWith,
  );

/** Alters a transcript: `edit` gets the body of each message of that kind, and may return another. */
export const editing = (name, edit) => (transcript) =>
  transcript.map((entry) => {
    if (entry.direction === "sent" || entry.name !== name) return entry;
    const message = decodeServerMessage(entry.bytes);
    return { ...entry, bytes: encodeServerMessage({ ...message, body: edit(message.body) ?? message.body }) };
  });

export const rewording = (text) =>
  editing("Transient", (body) => (body.text === "Trade confirmation failed..." ? { text } : undefined));

export { folderWith };

/** The bundled recording as a folder, with the transcripts of the matching scenarios altered. */
export function alteredRecording(pattern, alter) {
  const folder = folderWith();
  openZip(BUNDLED_RECORDING, 256).extractAllTo(folder);
  for (const summary of recording.run.scenarios.filter(({ id }) => pattern.test(id))) {
    for (const { role, transcript } of recording.record(summary).players) {
      writeFileSync(join(folder, folderOf(summary), `${role}.jsonl`), linesOf(alter(transcript)));
    }
  }
  return folder;
}

/** Runs the built command in a folder of its own, with none of this machine's settings. */
export function cli(args, { cwd = folderWith(), env = {} } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [packageFile("dist", "cli", "main.js"), ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    encoding: "utf8",
  });
  return { status, stdout, stderr, cwd };
}

/** Plays a recording through the command, and returns its result with the run folder. */
export function runOf(path, ...args) {
  const out = join(folderWith(), "run");
  return { ...cli(["run", ...args, "--out", out, ...(path ? ["--recording", path] : [])]), out };
}

const [FILE_HEADER, RECORD_HEADER, FRAME_HEADERS, SOURCE_PORT] = [24, 16, 42, 34];

export function datagramsIn(pcap) {
  const datagrams = [];
  for (let offset = FILE_HEADER; offset < pcap.length; ) {
    const start = offset + RECORD_HEADER;
    offset = start + pcap.readUInt32LE(offset + 8);
    const port = pcap.readUInt16BE(start + SOURCE_PORT);
    datagrams.push({ fromServer: port === 9000 || port === 9001, bytes: pcap.subarray(start + FRAME_HEADERS, offset) });
  }
  return datagrams;
}

/** One player's whole session with a real ACE, from the login on. */
export function recordedSession() {
  const [{ capture, transcript }] = recordOf("transfer/carried-item").players;
  return { datagrams: datagramsIn(capture), transcript };
}
