import { asFields, type Fields, firstText } from "../hosts/fields.ts";
import type { PlacedHandler } from "../hosts/wiring.ts";
import { posixPartOf } from "./hook_command.ts";
import type { JsonFile, JsonPath } from "./json_file.ts";

/** One of magus's handlers in a settings file, with the way to it. */
interface Handler extends PlacedHandler {
  /** Its whole entry when it has that to itself, and otherwise the handler alone. */
  readonly path: JsonPath;
  readonly isWholeEntry: boolean;
}

const WRITTEN_BY_APPLY = /^command -v magus >\/dev\/null && (?:exec|\{) magus hook /;

/** `magus hook` and its flags, with no other command beside it. A user's script is theirs. */
const WRITTEN_BY_HAND = /^(?:\S*[\\/])?magus(?:\.exe)? hook(?: [^;&|<>`$]*)?$/;

export function commandOf(handler: Fields): string | undefined {
  return firstText(handler, "command", "bash");
}

export function isResident(handler: Fields): boolean {
  return handler.type === "mcp_tool" && handler.server === "magus";
}

export function isOurs(handler: Fields): boolean {
  const command = posixPartOf(commandOf(handler) ?? "");
  return isResident(handler) || WRITTEN_BY_APPLY.test(command) || WRITTEN_BY_HAND.test(command);
}

function listAt(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** In the file's order. An entry is a handler itself, or a group of them under `hooks`. */
export function handlersIn(file: JsonFile, hooksAt: readonly string[]): Handler[] {
  return Object.entries(asFields(file.get([...hooksAt])) ?? {}).flatMap(([event, entries]) =>
    listAt(entries).flatMap((value, group) => {
      const entry = asFields(value) ?? {};
      const members = entry.hooks === undefined ? [entry] : listAt(entry.hooks);
      const isWholeEntry = members.length === 1;
      return members.flatMap((member, index) => {
        const handler = asFields(member) ?? {};
        if (!isOurs(handler)) return [];
        const path = [...hooksAt, event, group, ...isWholeEntry ? [] : ["hooks", index]];
        return {
          event,
          group,
          index,
          matcher: firstText(entry, "matcher"),
          handler,
          path,
          isWholeEntry,
        };
      });
    })
  );
}

/**
 * Makes magus's entries in `file` exactly `wanted`. One that is there keeps its position, and a new
 * one goes last, because Codex trusts a hook by its place in the list.
 */
export function setEntries(
  file: JsonFile,
  hooksAt: readonly string[],
  wanted: readonly (readonly [string, Fields])[],
): void {
  const spare = handlersIn(file, hooksAt);
  for (const [event, entry] of wanted) {
    const place = spare.findIndex((found) => found.event === event && found.isWholeEntry);
    const end = [...hooksAt, event, listAt(file.get([...hooksAt, event])).length];
    file.set(place < 0 ? end : spare.splice(place, 1)[0]!.path, entry);
  }
  for (const { path, event, group, isWholeEntry } of spare.reverse()) {
    file.remove(path);
    const isEmptied = !isWholeEntry && listAt(file.get(path.slice(0, -1))).length === 0;
    if (isEmptied) file.remove([...hooksAt, event, group]);
    file.prune([...hooksAt, event]);
    file.prune([...hooksAt]);
  }
}
