import { createSocket } from "node:dgram";
import { pEvent } from "p-event";
import { expect, onTestFinished, test } from "vitest";
import { Connection } from "../src/bot/connection.js";
import { login } from "../src/bot/login.js";
import { decodePacket } from "../src/protocol/packet.js";
import { recordedSession } from "./support.js";

async function silentSocket(port = 0, address = "127.0.0.1") {
  const socket = createSocket("udp4");
  await pEvent(socket.bind(port, address), "listening");
  onTestFinished(() => void socket.close());
  return socket;
}

const { bytes: greeting } = recordedSession().datagrams.find(({ bytes }) => decodePacket(bytes).connectRequest);

test("datagrams from another port are ignored, and the password is not captured", async () => {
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

// macOS has only one loopback address.
test.skipIf(process.platform === "darwin")("an answer from another address of the server is accepted", async () => {
  const asked = await silentSocket(0, "127.0.1.1");
  const { port } = asked.address();
  const answering = await silentSocket(port);
  asked.on("message", (_, from) => answering.send(greeting, from.port, from.address));
  const connection = new Connection({ address: "127.0.1.1", port });
  onTestFinished(() => connection.close({ silently: true }));
  await connection.open("account", "password");
  await expect.poll(() => connection.wasAnswered).toBe(true);
});

test("an answer from another port is explained", async () => {
  const [asked, answering] = [await silentSocket(), await silentSocket()];
  asked.on("message", (_, from) => answering.send(greeting, from.port, from.address));
  const attempt = login({
    host: "0.0.0.0",
    port: asked.address().port,
    account: "a",
    password: "b",
    timeoutScale: 0.3,
  });
  await expect(attempt).rejects.toThrow(`came from 127.0.0.1:${answering.address().port}`);
});
