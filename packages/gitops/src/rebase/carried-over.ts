import type { Vault } from "../vault/vault.ts";

/** The ids of two trees. */
export type Step = readonly [before: string, after: string];

/** Each entry's name, and its mode and id. */
type Entries = Map<string, string>;

const TREE = "40000 ";

/** Compares steps through the vault's object reader. It opens only the folders in which both sides have changes. */
export class StepComparer {
  readonly #vault: Vault;
  readonly #trees = new Map<string, Promise<Entries>>();

  constructor(vault: Vault) {
    this.#vault = vault;
  }

  /** Whether `copy` changes just the files that `original` does, from the same content to the same content. */
  isCarriedOver(original: Step, copy: Step): Promise<boolean> {
    return this.#agree([...original, ...copy].map((id) => TREE + id));
  }

  async #agree(entries: (string | undefined)[]): Promise<boolean> {
    if (isAlike(entries)) return true;
    if (entries.some((entry) => entry && !entry.startsWith(TREE))) return false;
    const trees = await Promise.all(entries.map((entry) => this.#read(entry)));
    const names = new Set(trees.flatMap((tree) => [...tree.keys()]));
    const unlike = [...names].map((name) => trees.map((tree) => tree.get(name))).filter((inner) => !isAlike(inner));
    return (await Promise.all(unlike.map((inner) => this.#agree(inner)))).every(Boolean);
  }

  async #read(entry: string | undefined): Promise<Entries> {
    if (!entry) return new Map();
    const tree = this.#trees.get(entry) ?? this.#parse(entry.slice(TREE.length));
    this.#trees.set(entry, tree);
    return tree;
  }

  async #parse(id: string): Promise<Entries> {
    const text = (await this.#vault.objects.read(id))?.content?.toString("latin1") ?? "";
    const records = text.matchAll(new RegExp(`(\\d+ )([^\\0]+)\\0(.{${id.length / 2}})`, "gs"));
    return new Map(
      [...records].map(([, mode, name = "", hash = ""]) => [name, mode + Buffer.from(hash, "latin1").toString("hex")]),
    );
  }
}

function isAlike([before, after, copyBefore, copyAfter]: (string | undefined)[]): boolean {
  return (before === after && copyBefore === copyAfter) || (before === copyBefore && after === copyAfter);
}
