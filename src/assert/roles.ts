const NOBODY = 0;

/** What stands for each guid and name of a scenario, so that two runs read alike. */
export class Roles {
  private readonly byGuid = new Map<number, string>();
  private readonly byName = new Map<string, string>();

  has(guid: number | undefined): boolean {
    return guid !== undefined && this.byGuid.has(guid);
  }

  give(guid: number, role: string): void {
    this.byGuid.set(guid, role);
  }

  /** From now on, this name reads as `{placeholder}` in texts. */
  hide(name: string, placeholder: string): void {
    if (name !== "") this.byName.set(name, `{${placeholder}}`);
  }

  show(guid: number): string {
    return this.byGuid.get(guid) ?? (guid === NOBODY ? "0" : "unknown");
  }

  /** A brace that the server really sent is doubled, so that no text can pass for a placeholder. */
  mask(text: string): string {
    const names = [...this.byName.keys()].sort((a, b) => b.length - a.length);
    const words = names.map((name) => `(?<!\\w)${name.replace(/\W/g, "\\$&")}(?!\\w)`);
    return text.replace(new RegExp([...words, "\\{"].join("|"), "g"), (found) => this.byName.get(found) ?? "{{");
  }

  isNamedIn(text: string): boolean {
    return [...this.byName.keys()].some((name) => text.startsWith(`${name} `));
  }
}
