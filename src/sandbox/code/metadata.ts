// The tables of a .NET assembly, as partition II of ECMA-335 lays them out.

/** A column is 2 or 4 bytes, an offset into a #heap, or a row of one of the tables between the bars. */
const TYPE = "TypeDef|TypeRef|TypeSpec";
const METHOD = "MethodDef|MemberRef";
const IMPLEMENTATION = "File|AssemblyRef|ExportedType";
const ATTRIBUTED = `MethodDef|Field|TypeRef|TypeDef|Param|InterfaceImpl|MemberRef|Module|DeclSecurity|Property|Event|StandAloneSig|ModuleRef|TypeSpec|Assembly|AssemblyRef|File|ExportedType|ManifestResource|GenericParam|GenericParamConstraint|MethodSpec`;
/** In the order of their numbers. Compilers write no rows to those without columns. */
const TABLES = {
  Module: "2 #Strings #GUID #GUID #GUID",
  TypeRef: "Module|ModuleRef|AssemblyRef|TypeRef #Strings #Strings",
  TypeDef: `4 #Strings #Strings ${TYPE} Field MethodDef`,
  FieldPtr: "",
  Field: "2 #Strings #Blob",
  MethodPtr: "",
  MethodDef: "4 2 2 #Strings #Blob Param",
  ParamPtr: "",
  Param: "2 2 #Strings",
  InterfaceImpl: `TypeDef ${TYPE}`,
  MemberRef: "TypeDef|TypeRef|ModuleRef|MethodDef|TypeSpec #Strings #Blob",
  Constant: "2 Field|Param|Property #Blob",
  CustomAttribute: `${ATTRIBUTED} ||${METHOD}| #Blob`,
  FieldMarshal: "Field|Param #Blob",
  DeclSecurity: "2 TypeDef|MethodDef|Assembly #Blob",
  ClassLayout: "2 4 TypeDef",
  FieldLayout: "4 Field",
  StandAloneSig: "#Blob",
  EventMap: "TypeDef Event",
  EventPtr: "",
  Event: `2 #Strings ${TYPE}`,
  PropertyMap: "TypeDef Property",
  PropertyPtr: "",
  Property: "2 #Strings #Blob",
  MethodSemantics: "2 MethodDef Event|Property",
  MethodImpl: `TypeDef ${METHOD} ${METHOD}`,
  ModuleRef: "#Strings",
  TypeSpec: "#Blob",
  ImplMap: "2 Field|MethodDef #Strings ModuleRef",
  FieldRVA: "4 Field",
  EncLog: "",
  EncMap: "",
  Assembly: "4 2 2 2 2 4 #Blob #Strings #Strings",
  AssemblyProcessor: "",
  AssemblyOS: "",
  AssemblyRef: "2 2 2 2 4 #Blob #Strings #Strings #Blob",
  AssemblyRefProcessor: "",
  AssemblyRefOS: "",
  File: "4 #Strings #Blob",
  ExportedType: `4 4 #Strings #Strings ${IMPLEMENTATION}`,
  ManifestResource: `4 4 #Strings ${IMPLEMENTATION}`,
  NestedClass: "TypeDef TypeDef",
  GenericParam: "2 2 TypeDef|MethodDef #Strings",
  MethodSpec: `${METHOD} #Blob`,
  GenericParamConstraint: `GenericParam ${TYPE}`,
};
export type Table = keyof typeof TABLES;
const NAMES = Object.keys(TABLES) as Table[];
const HEAPS = ["#Strings", "#GUID", "#Blob"];
const [PE_HEADER_AT, PE32_PLUS, CLI_DIRECTORY, SECTION_BYTES] = [0x3c, 0x20b, 14, 40];

/** A row's token is its table's number in the top byte, and below that its own number, counted from 1. */
const tokenOf = (table: string, row: number) => (row > 0 ? (NAMES.indexOf(table as Table) << 24) | row : 0);
export const tableOf = (token: number) => NAMES[token >>> 24];
export const rowOf = (token: number) => token & 0xffffff;
export const typeToken = (coded: number) => tokenOf(TYPE.split("|")[coded & 3] ?? "", coded >>> 2);
const tagBits = (targets: string[]) => Math.ceil(Math.log2(targets.length));

/** Gives a number of one, two or four bytes, and the place after it. */
export function compressedAt(bytes: Buffer, at: number): [number, number] {
  const first = bytes.readUInt8(at);
  if (first < 0x80) return [first, at + 1];
  return first < 0xc0 ? [bytes.readUInt16BE(at) & 0x3fff, at + 2] : [bytes.readUInt32BE(at) & 0x1fffffff, at + 4];
}

interface Layout {
  start: number;
  rowBytes: number;
  columns: { at: number; bytes: number; targets: string[] }[];
}

/** A text ends in one byte of flags. Node 24 corrupts its own memory if it is asked to decode that too. */
const textOf = (bytes: Buffer) => bytes.toString("utf16le", 0, bytes.length & ~1);

/** Throws for a file that is no .NET assembly. */
export class Metadata {
  private readonly sections: { address: number; at: number }[];
  private readonly streams = new Map<string, Buffer>();
  private readonly counts = new Map<string, number>();
  private readonly layouts: Layout[];
  private readonly tables: Buffer;

  constructor(private readonly file: Buffer) {
    const header = file.readUInt32LE(PE_HEADER_AT);
    const options = header + 24;
    this.sections = Array.from({ length: file.readUInt16LE(header + 6) }, (_, index) => {
      const at = options + file.readUInt16LE(header + 20) + index * SECTION_BYTES;
      return { address: file.readUInt32LE(at + 12), at: file.readUInt32LE(at + 20) };
    });
    const directories = options + (file.readUInt16LE(options) === PE32_PLUS ? 112 : 96);
    const root = this.bytesAt(this.bytesAt(file.readUInt32LE(directories + CLI_DIRECTORY * 8)).readUInt32LE(8));
    let at = 20 + root.readUInt32LE(12);
    for (let left = root.readUInt16LE(at - 2); left > 0; left--) {
      const [start, nameEnd] = [root.readUInt32LE(at), root.indexOf(0, at + 8)];
      const name = root.toString("latin1", at + 8, nameEnd);
      this.streams.set(name, root.subarray(start, start + root.readUInt32LE(at + 4)));
      at = (nameEnd + 4) & ~3;
    }
    this.tables = this.stream("#~");
    this.layouts = this.layOut();
  }

  /** The file from the place that is loaded at this address. */
  bytesAt(address: number): Buffer {
    const section = this.sections.findLast((each) => each.address <= address);
    if (!section) throw new Error("it holds no .NET code");
    return this.file.subarray(section.at + address - section.address);
  }

  has(token: number): boolean {
    return rowOf(token) > 0 && rowOf(token) <= (this.counts.get(tableOf(token) ?? "") ?? 0);
  }

  rows(table: Table, from = 1, until = (this.counts.get(table) ?? 0) + 1): number[] {
    const first = tokenOf(table, from);
    return Array.from({ length: until - from }, (_, index) => first + index);
  }

  /** A column that points at a row gives its token, or 0. */
  cell(token: number, column: number): number {
    const { start, rowBytes, columns } = this.layouts[token >>> 24] as Layout;
    const { at, bytes, targets } = columns[column] as Layout["columns"][number];
    const value = this.tables.readUIntLE(start + (rowOf(token) - 1) * rowBytes + at, bytes);
    const bits = tagBits(targets);
    return targets.length > 0 ? tokenOf(targets[value & ((1 << bits) - 1)] ?? "", value >>> bits) : value;
  }

  name(token: number, column: number): string {
    const [heap, at] = [this.stream("#Strings"), this.cell(token, column)];
    return heap.toString("utf8", at, heap.indexOf(0, at));
  }

  blob(token: number, column: number): Buffer {
    return this.sized("#Blob", this.cell(token, column));
  }

  /** A text in the code. */
  literal(at: number): string {
    return textOf(this.sized("#US", at));
  }

  literals(): string[] {
    const [heap, found] = [this.stream("#US"), [] as string[]];
    for (let at = 0; at + 4 <= heap.length; ) {
      const [length, start] = compressedAt(heap, at);
      at = start + length;
      found.push(textOf(heap.subarray(start, at)));
    }
    return found;
  }

  private sized(stream: string, at: number): Buffer {
    const heap = this.stream(stream);
    const [length, start] = at + 4 <= heap.length ? compressedAt(heap, at) : [0, 0];
    return heap.subarray(start, start + length);
  }

  private stream(name: string): Buffer {
    return this.streams.get(name) ?? Buffer.alloc(0);
  }

  /** A column is as narrow as the heap or the tables that it points into allow. */
  private layOut(): Layout[] {
    const [wideHeaps, present] = [this.tables.readUInt8(6), this.tables.readBigUInt64LE(8)];
    const filled = NAMES.filter((_, index) => (present >> BigInt(index)) & 1n);
    for (const [index, table] of filled.entries()) this.counts.set(table, this.tables.readUInt32LE(24 + 4 * index));
    let start = 24 + 4 * filled.length;
    return NAMES.map((table) => {
      let rowBytes = 0;
      const columns = (TABLES[table].match(/\S+/g) ?? []).map((kind) => {
        const targets = /^[#\d]/.test(kind) ? [] : kind.split("|");
        const isWide = HEAPS.includes(kind)
          ? (wideHeaps >> HEAPS.indexOf(kind)) & 1
          : kind === "4" || targets.some((each) => (this.counts.get(each) ?? 0) >= 2 ** (16 - tagBits(targets)));
        const column = { at: rowBytes, bytes: isWide ? 4 : 2, targets };
        rowBytes += column.bytes;
        return column;
      });
      const layout = { start, rowBytes, columns };
      start += rowBytes * (this.counts.get(table) ?? 0);
      return layout;
    });
  }
}
