import { spawnSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { expectationsFor, loadScenarios } from "../src/cli/selection.js";
import { BUNDLED_DIVERGENCES } from "../src/engine/divergence-files.js";
import { packageFile } from "../src/files.js";
import { decodeServerMessage, encodeServerMessage } from "../src/protocol/server-messages.js";
import { RunFolder } from "../src/record/run-folder.js";
import { SavedRun } from "../src/record/saved-run.js";
import { BUNDLED_RECORDING } from "../src/targets/recording-target.js";
import { playWith, renumbered } from "../tools/seeded-faults.js";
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

export const rewording = (text, original = "Trade confirmation failed...") =>
  editing("Transient", (body) => (body.text === original ? { text } : undefined));

/** Drops the received messages that `isDropped` picks, and numbers the events as a server that never sent them would. */
export const without = (isDropped) => (transcript) =>
  renumbered(
    transcript,
    transcript.filter((entry) => entry.direction === "sent" || !isDropped(decodeServerMessage(entry.bytes), entry)),
  );

/** A server that answers no offer of a dagger. */
export const ignoringDaggers = (transcript, _role, id) => {
  const daggers = recordOf(id).naming.guids.flatMap(([guid, role]) => (role === "dagger" ? [guid] : []));
  return without(({ name, body }) => name === "AddToTrade" && daggers.includes(body.item))(transcript);
};

export { folderWith };

/** A recording of the matching scenarios alone, as a folder. `alter` gets each transcript, its role and its scenario. */
export function alteredRecording(pattern, alter = (transcript) => transcript) {
  const results = recording.run.scenarios.filter(({ id }) => pattern.test(id)).map((each) => recording.result(each));
  const folder = new RunFolder(folderWith(), { ...recording.run, scenarios: results });
  for (const result of results) {
    const record = recording.record(result);
    const players = record.players.map((each) => ({
      ...each,
      transcript: alter(each.transcript, each.role, result.id),
    }));
    folder.add(result, { ...record, players });
  }
  return folder.path;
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
