import type { Fields } from "../hosts/fields.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { JsonFile } from "./json_file.ts";

/** A file that magus shares with the user, with the two edits that it makes there. */
export interface SharedFile {
  readonly path: string;
  /** The text with magus's entries as they should be. No text means no file. */
  withMagus(text: string | undefined): string | undefined;
  /** The text without them, and without whatever that leaves empty. */
  withoutMagus(text: string | undefined): string | undefined;
}

/** A file that is left with nothing goes, unless it is a link, which has to survive. */
export function unlessEmptied(
  { disk }: Workspace,
  path: string,
  text: string,
  isEmptied: boolean,
): string | undefined {
  return isEmptied && !disk.entry(path)?.isSymlink ? undefined : text;
}

/** An edit of a JSON file's text. A file with nothing but `required` counts as empty. */
export function jsonEdit(
  workspace: Workspace,
  path: string,
  edit: (file: JsonFile) => void,
  required: Fields = {},
): (text: string | undefined) => string | undefined {
  return (text) => {
    const file = new JsonFile(workspace.shown(path), text ?? "");
    const unedited = file.text;
    edit(file);
    if (file.text === unedited) return text;
    const isEmptied = file.text.replace(/\s/g, "") === JSON.stringify(required);
    return unlessEmptied(workspace, path, file.text, isEmptied);
  };
}
