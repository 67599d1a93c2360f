import { unquoted } from "./task_file.ts";

/**
 * One key or list item of a YAML file. Task files need only the block style's outline, and a YAML
 * library would add to the start-up of every call; what is written otherwise is not seen.
 */
export interface Entry {
  /** `-` for a list item. */
  readonly key: string;
  value: string;
  readonly children: Entry[];
}

const ITEM = /^-(\s+|$)/;
const KEY = /^("[^"]*"|'[^']*'|[\w.:/*-]+):(?:\s+|$)/;

export function outlineOf(text: string): Entry {
  const root: Entry = { key: "", value: "", children: [] };
  const open = [{ entry: root, indent: -1 }];
  let block: { entry: Entry; indent: number; joint: string } | undefined;
  const add = (key: string, indent: number): void => {
    while (open.at(-1)!.indent >= indent) open.pop();
    const entry = { key, value: "", children: [] };
    open.at(-1)!.entry.children.push(entry);
    open.push({ entry, indent });
  };
  for (const line of text.split(/\r?\n/)) {
    let [rest, indent] = [line.trim(), line.search(/\S/)];
    if (rest === "") continue;
    if (block && indent > block.indent) {
      block.entry.value += rest + block.joint;
      continue;
    }
    block = undefined;
    if (rest.startsWith("#")) continue;
    const item = ITEM.exec(rest)?.[0] ?? "";
    // A list may stand at the same indentation as the key that holds it.
    if (item) add("-", indent + 0.5);
    [rest, indent] = [rest.slice(item.length), indent + item.length];
    const key = KEY.exec(rest);
    if (key) add(unquoted(key[1]!), indent);
    rest = rest.slice(key?.[0].length ?? 0);
    const last = open.at(-1)!;
    if (/^[|>][+-]?$/.test(rest)) block = { ...last, joint: rest.startsWith("|") ? "\n" : " " };
    else if (!rest.startsWith("#")) {
      last.entry.value += (last.entry.value && " ") + unquoted(rest);
    }
  }
  return root;
}

export function child(entry: Entry | undefined, key: string): Entry | undefined {
  return entry?.children.find((candidate) => candidate.key === key);
}

/** A list of strings, in either style. */
export function listOf(entry: Entry | undefined): string[] {
  const flow = entry && /^\[(.*)\]$/.exec(entry.value)?.[1];
  return flow?.split(",").map(unquoted) ?? entry?.children.map(({ value }) => value) ?? [];
}
