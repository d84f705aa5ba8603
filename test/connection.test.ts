import { createSocket } from "node:dgram";
import { pEvent } from "p-event";
import { expect, onTestFinished, test } from "vitest";
import { Connection } from "../src/bot/connection.js";
import { login } from "../src/bot/login.js";
import { decodePacket } from "../src/protocol/packet.js";
import { recordedSession } from "./support.js";

async function silentSocket() {
  const socket = createSocket("udp4");
  await pEvent(socket.bind(0, "127.0.0.1"), "listening");
  onTestFinished(() => void socket.close());
  return socket;
}

test("datagrams from another address are ignored, and the password is not captured", async () => {
  const { bytes: greeting } = recordedSession().datagrams.find(({ bytes }) => decodePacket(bytes).connectRequest);
  const [peer, stranger] = [await silentSocket(), await silentSocket()];
  const connection = new Connection({ address: "127.0.0.1", port: peer.address().port });
  onTestFinished(() => connection.close({ silently: true }));
  const arrival = pEvent(peer, "message", { multiArgs: true });
  await connection.open("account", "hunter2");
  const [sent, { port }] = await arrival;

  await new Promise((done) => stranger.send(greeting, port, "127.0.0.1", done));
  peer.send(Buffer.from("noise"), port, "127.0.0.1");
  const heard = () => connection.datagrams.filter(({ fromServer }) => fromServer).map(({ bytes }) => String(bytes));
  await expect.poll(heard).toEqual(["noise"]);
  expect(connection.wasAnswered).toBe(false);
  expect(sent.includes("hunter2")).toBe(true);
  expect(connection.datagrams.some(({ bytes }) => bytes.includes("hunter2"))).toBe(false);
});

test("a port where nobody answers is named as that", async () => {
  const { port } = (await silentSocket()).address();
  const attempt = login({ host: "127.0.0.1", port, account: "a", password: "b", timeoutScale: 0.02 });
  await expect(attempt).rejects.toMatchObject({
    fault: "no-answer",
    message: expect.stringContaining(`127.0.0.1:${port}`),
  });
});
