import { expect, test, vi } from "vitest";
import { SandboxControl } from "../src/targets/sandbox-control.js";

vi.mock("../src/bot/character.js", () => ({ enterWorld: async () => {} }));

/** Stands in for the process and the database, and notes what is done to them. No server takes part. */
function controlWith({ isSaving = true, restart = async () => {} } = {}) {
  const events = [];
  const ended = new AbortController();
  const sandbox = {
    async query(_database, sql, values) {
      if (/^\s*SELECT/.test(sql)) return isSaving ? [{ guid: 1, units: 1 }] : [];
      events.push(`${sql.split(" ")[0]} ${values.flat(2)[0]}`);
    },
    kill: async () => void events.push("kill"),
    restart: () => restart().then(() => events.push("restart")),
  };
  const clerk = {
    view: { belongings: [] },
    exchange: async () => [{ message: { name: "ContainId", body: { item: 1 } } }],
    need: async () => {},
    clearTranscript() {},
  };
  const population = {
    online: new Set(),
    finished: [7],
    takeShown: () => [9],
    signal: ended.signal,
    timeoutScale: 0.0005,
    newPlayer: async () => clerk,
    logInAgain: async () => {},
    end: (reason) => ended.abort(reason),
  };
  return { control: new SandboxControl(sandbox, {}, population), events };
}

async function crash(control) {
  await control.untilAllAreReady();
  await control.kill();
  await control.untilRunning();
}

test("scenarios share one kill, once every other has left, and guids are reserved before the restart", async () => {
  const { control, events } = controlWith();
  for (let members = 0; members < 3; members++) await control.join();
  const crashes = [crash(control), crash(control)];
  await new Promise(setImmediate);
  events.push("the third leaves");
  control.leave();
  await Promise.all(crashes);
  expect(events).toEqual(["the third leaves", "kill", "UPDATE 7", "INSERT 9", "restart"]);
});

test("no scenario is seated between the agreement on a kill and the restart", async () => {
  const { control, events } = controlWith();
  await control.join();
  await control.untilAllAreReady();
  const late = control.join().then(() => events.push("seated"));
  await control.kill();
  await late;
  expect(events.slice(-2)).toEqual(["restart", "seated"]);
});

test("a database that gets no saves stops the kill", async () => {
  const { control, events } = controlWith({ isSaving: false });
  await control.join();
  await expect(crash(control)).rejects.toThrow("did not reach the shard database");
  expect(events).toEqual([]);
});

test("a restart that fails ends the run with its cause", async () => {
  const { control } = controlWith({ restart: () => Promise.reject(new Error("The port is taken.")) });
  await control.join();
  await expect(crash(control)).rejects.toThrow("The port is taken.");
});
