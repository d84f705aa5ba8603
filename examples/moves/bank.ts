// The bank of the fork ACECustom. Play it with: ace-trade run --build PATH --exhaustive --scenarios bank.ts
import { balance, command, move } from "ace-trade-conformance";

const bank = balance("bank", { of: "coins", property: "PropertyInt64.BankedPyreals", pause: 5 });

move("deposit", { takes: "coins", from: "carried", to: bank, send: ({ amount }) => command("bank d p", amount) });

move("withdraw", { takes: "coins", from: bank, to: "pack", send: ({ amount }) => command("bank w p", amount) });

move("transfer", {
  takes: "coins",
  from: bank,
  to: "other",
  send: ({ amount, other }) => command("bank t p", amount, `"${other.name}"`),
});
