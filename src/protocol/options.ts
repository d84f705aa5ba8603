import { bytes, type Codec, f32, f64, ifBit, list, Reader, struct, text, u16, u32, u64, when } from "./codec.js";
import { position } from "./objects.js";
import type { Body } from "./server-messages.js";
import { table } from "./tables.js";

const unread = (size: number) => bytes(() => size);
const enchantment = struct({
  spell: unread(6),
  isOfASet: u16,
  effect: unread(52),
  set: when(({ isOfASet }) => isOfASet !== 0, u32),
});

/** What a PlayerDescription holds after its integers, as far as the first word of options. */
const layoutFor = (flags: number) => {
  const properties = <T>(bit: number, value: Codec<T>) => when(() => (flags & bit) !== 0, table(value));
  return struct({
    int64s: properties(0x80, u64),
    bools: properties(0x2, u32),
    floats: properties(0x4, f64),
    strings: properties(0x10, text),
    dataIds: properties(0x8, u32),
    guids: properties(0x40, u32),
    positions: properties(0x20, position),
    flags: u32,
    hasHealth: u32,
    attributes: ifBit(0x1, unread(124)),
    skills: ifBit(0x2, table(unread(28))),
    spells: ifBit(0x100, table(f32)),
    enchantments: ifBit(
      0x200,
      struct({
        flags: u32,
        multiplying: ifBit(0x1, list(enchantment)),
        adding: ifBit(0x2, list(enchantment)),
        cooldowns: ifBit(0x8, list(enchantment)),
        vitae: ifBit(0x4, enchantment),
      }),
    ),
    optionFlags: u32,
    options: u32,
  });
};

const OptionBit = { AllowGifts: 0x40, IgnoreTrades: 0x20000 } as const;

/** No command reports a character's options. They come once, at login. */
export function optionsIn({ flags, data }: Body<"PlayerDescription">) {
  const { options } = layoutFor(flags).read(new Reader(data), {});
  return {
    ignoresTrades: (options & OptionBit.IgnoreTrades) !== 0,
    allowsGifts: (options & OptionBit.AllowGifts) !== 0,
  };
}
