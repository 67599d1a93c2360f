import { basename } from "@std/path";
import { childOf, slashed } from "../base/paths.ts";
import { onWindows } from "../base/platform.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import { shown, type Word } from "../shell/word.ts";
import { asNewName } from "./changes.ts";
import type { Change, How, Target } from "./effect.ts";
import { isOldVersion } from "./overwrite.ts";
import { targetsOf } from "./targets.ts";

/** Whether it is `host:path`. A single letter is a drive, when a slash follows or on Windows. */
export function isRemotePath({ text }: Word): boolean {
  const isDrive = (onWindows() ? /^[a-z]:/i : /^[A-Z]:[\\/]/).test(text);
  return !isDrive && /^[^/\\]+:/.test(text);
}

/** A copy, a move or a link, of some paths to one destination. */
export interface Transfer {
  readonly from: readonly Word[];
  readonly to: Word;
  /** Whether `to` is a folder to put things in; absent when that depends on what is there. */
  readonly into: boolean | undefined;
  readonly recursive?: boolean;
  /** Nothing that is already there is lost. */
  readonly keeps: boolean;
  /** A source that ends in a slash stands for its contents, as with rsync. */
  readonly slashMeansContents?: boolean;
  /** A link where a source lands is replaced, and not written through. */
  readonly replacesLink?: boolean;
}

function howLanded(source: Target, keeps: boolean, isOld: boolean): How {
  if (keeps || source.select) return "create";
  if (source.path === "/dev/null") return "empty";
  return isOld ? "revert" : "copy";
}

function sourcesOf(word: Word, by: Invocation, sources: Sources): Target[] {
  const unknown = { path: undefined, shown: shown(word), named: true };
  if (isRemotePath(word)) return [{ ...unknown, remote: true }];
  return asNewName(word) === word
    ? targetsOf(word, by, sources, word.text.endsWith("/"))
    : [unknown];
}

/** One `copy` for each place that a source lands in. */
export function landings(transfer: Transfer, by: Invocation, sources: Sources): Change[] {
  const { disk } = sources.workspace;
  const { replacesLink } = transfer;
  const resolved = (follow: boolean): Target | undefined =>
    targetsOf(asNewName(transfer.to), by, sources, follow)[0];
  const followed = resolved(true);
  const leadsToFolder = transfer.into !== false && disk.isFolder(followed?.path ?? "");
  const destination = replacesLink && !leadsToFolder ? resolved(false) : followed;
  if (!destination) return [];
  const folder = destination.path;
  const isFolder = folder !== undefined && (leadsToFolder || sources.line.made.has(folder));
  const into = transfer.into ?? (isFolder || slashed(transfer.to.text).endsWith("/"));
  return transfer.from.flatMap((word) => {
    const isContents = /(^|\/)\.$/.test(slashed(word.text)) ||
      (transfer.slashMeansContents && word.text.endsWith("/"));
    const isOld = isOldVersion({ kind: "file", word, cwd: by.cwd }, sources);
    return sourcesOf(word, by, sources).map((source): Change => {
      const name = basename(
        source.named ? slashed(source.shown).replace(/^[^/]*:/, "") : source.path ?? source.shown,
      );
      const path = folder && into && !isContents && !source.select
        ? disk.locate("/", childOf(folder, name), !replacesLink)
        : folder;
      return {
        kind: "change",
        how: howLanded(source, transfer.keeps, isOld),
        by,
        source,
        recursive: transfer.recursive === true,
        target: { ...destination, path },
      };
    });
  });
}
