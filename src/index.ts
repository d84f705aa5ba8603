export { Bot, NoAnswer, type Received } from "./bot/bot.js";
export { createCharacter, enterWorld, leaveWorld } from "./bot/character.js";
export { command } from "./bot/commands.js";
export { ServerLost } from "./bot/link.js";
export { LoginFailed, type LoginOptions, login } from "./bot/login.js";
export { decodeRequest, type Request, rawAction, rawMessage, request } from "./protocol/client-messages.js";
export { Heritage } from "./protocol/numbers.js";
export { decodeServerMessage, type ServerMessage } from "./protocol/server-messages.js";
export * from "./script/vocabulary.js";
