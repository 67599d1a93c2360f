import { basename } from "@std/path";
import { pathMatcher } from "../../base/glob.ts";
import { childOf, ON_WINDOWS, seenFrom } from "../../base/paths.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { Options } from "../../shell/options.ts";
import type { Sources } from "../../shell/output.ts";
import { literal, shown, textsOf, type Word } from "../../shell/word.ts";
import type { Change, Target } from "../effect.ts";
import { targetsOf } from "../targets.ts";
import { asNewName, changes } from "./change.ts";
import { isOldVersion } from "./overwrite.ts";

const COPY_OPTIONS = `t|target-directory= T|no-target-directory S|suffix= r|R|a|archive|recursive
  n|no-clobber i|interactive b|backup=? f|force update=? preserve=? no-preserve= sparse= reflink=? help version`;
const INSTALL_OPTIONS = `${COPY_OPTIONS} m|mode= o|owner= g|group= d|directory`;
const LINK_OPTIONS =
  "t|target-directory= T|n|no-dereference|no-target-directory S|suffix= f|force b|backup=? help version";

export const RSYNC_OPTIONS =
  `e|rsh= f|filter= exclude= include= exclude-from= include-from= files-from=
  n|dry-run r|a|archive|recursive b|backup backup-dir= suffix= T|temp-dir= link-dest= chmod= chown=
  bwlimit= port= timeout= rsync-path= log-file= password-file= max-size= min-size= info= B|block-size=
  max-delete= partial-dir= compare-dest= copy-dest= out-format= @|modify-window= contimeout= usermap=
  groupmap= compress-level= compress-choice= checksum-choice= address= iconv= stop-after=
  M|remote-option= ignore-existing|no-clobber list-only help version`;
export const SCP_OPTIONS = "c= D= F= i= J= l= o= P= S= X= r|recursive";

export function isRemotePath({ text }: Word): boolean {
  return (ON_WINDOWS ? /^[^/]{2,}:/ : /^[^/]+:/).test(text);
}

interface Transfer {
  readonly from: readonly Word[];
  readonly to: Word;
  /** Whether `to` is a folder to put things in; absent when that depends on what is there. */
  readonly into: boolean | undefined;
  readonly recursive: boolean;
  /** Nothing that is already there is lost. */
  readonly keeps: boolean;
  /** A source that ends in a slash stands for its contents, as with rsync. */
  readonly slashMeansContents?: boolean;
}

/** One `copy` for each place that a source lands in. */
function landings(transfer: Transfer, by: Invocation, sources: Sources): Change[] {
  const { disk } = sources.workspace;
  const [destination] = targetsOf(
    asNewName(transfer.to),
    by,
    sources,
    by.program !== "ln" || transfer.into !== false,
  );
  if (!destination) return [];
  const folder = destination.path;
  const isFolder = folder !== undefined && (disk.isFolder(folder) || sources.line.made.has(folder));
  const into = transfer.into ?? (isFolder || transfer.to.text.endsWith("/"));
  return transfer.from.flatMap((word) => {
    const found: Target[] = isRemotePath(word)
      ? [{ path: undefined, shown: shown(word), named: true, remote: true }]
      : asNewName(word) === word
      ? targetsOf(word, by, sources, word.text.endsWith("/"))
      : [{ path: undefined, shown: shown(word), named: true }];
    const isContents = /(^|\/)\.$/.test(word.text) ||
      (transfer.slashMeansContents && word.text.endsWith("/"));
    const isOld = isOldVersion({ kind: "file", word, cwd: by.cwd }, sources);
    return found.map((source): Change => {
      const name = basename(
        source.named ? source.shown.replace(/^[^/]*:/, "") : source.path ?? source.shown,
      );
      const path = folder && into && !isContents && !source.select
        ? disk.real(childOf(folder, name))
        : folder;
      const how = transfer.keeps || source.select
        ? "create"
        : source.path === "/dev/null"
        ? "empty"
        : isOld
        ? "revert"
        : "copy";
      return {
        kind: "change",
        how,
        by,
        source,
        recursive: transfer.recursive,
        target: { ...destination, path },
      };
    });
  });
}

function readTransfer(options: Options): Omit<Transfer, "recursive"> | undefined {
  const folder = options.value("target-directory");
  const to = folder ?? (options.operands.length > 1 ? options.operands.at(-1) : undefined);
  if (!to || options.has("help", "version")) return undefined;
  return {
    from: folder ? options.operands : options.operands.slice(0, -1),
    to,
    into: folder ? true : options.has("no-target-directory") ? false : undefined,
    keeps: options.has("no-clobber") ||
      options.has("backup") && !/^(none|off)$/.test(options.value("backup")?.text ?? "") ||
      /^none/.test(options.value("update")?.text ?? "") ||
      options.has("interactive") && !options.has("force"),
  };
}

export function copyChanges(invocation: Invocation, sources: Sources): Change[] {
  const { program, args } = invocation;
  const options = new Options(
    args,
    program === "install" ? INSTALL_OPTIONS : program === "scp" ? SCP_OPTIONS : COPY_OPTIONS,
  );
  if (options.has("directory")) return changes("create", options.operands, invocation, sources);
  const transfer = readTransfer(options);
  if (!transfer || (program === "scp" && isRemotePath(transfer.to))) return [];
  return landings({ ...transfer, recursive: options.has("recursive") }, invocation, sources);
}

export function moveChanges(
  invocation: Invocation,
  sources: Sources,
  args = invocation.args,
): Change[] {
  const options = new Options(args, COPY_OPTIONS);
  const transfer = readTransfer(options);
  if (!transfer) return [];
  if (transfer.to.text === "/dev/null") {
    return changes("delete", transfer.from, invocation, sources, true);
  }
  // Of `-n` and `-f`, `mv` obeys the later.
  const { names } = options;
  const isForced = names.indexOf("force") > names.indexOf("no-clobber") && !options.has("backup");
  const keeps = !isForced && (transfer.keeps || invocation.program === "git");
  return [
    ...landings({ ...transfer, keeps, recursive: false }, invocation, sources),
    ...changes("move", transfer.from, invocation, sources, true),
  ];
}

export function linkChanges(invocation: Invocation, sources: Sources): Change[] {
  const options = new Options(invocation.args, LINK_OPTIONS);
  if (options.operands.length === 1 && !options.has("target-directory")) {
    options.operands.push(literal("."));
  }
  const transfer = readTransfer(options);
  if (!transfer) return [];
  const [existing] = targetsOf(transfer.to, invocation, sources);
  const replacesLink = existing?.path && sources.workspace.disk.entry(existing.path)?.isSymlink;
  if (replacesLink && !(transfer.into ?? sources.workspace.disk.isFolder(existing.path))) {
    return [{ kind: "change", how: "edit", by: invocation, recursive: false, target: existing }];
  }
  const keeps = transfer.keeps || !options.has("force");
  // What a link points at need not exist, so its source says nothing about what is lost.
  return landings({ ...transfer, keeps, recursive: false }, invocation, sources)
    .map((change) => ({ ...change, source: undefined }));
}

export function rsyncChanges(invocation: Invocation, sources: Sources): Change[] {
  const options = new Options(invocation.args, RSYNC_OPTIONS, { exact: true });
  const transfer = options.has("dry-run", "list-only") ? undefined : readTransfer(options);
  if (!transfer) return [];
  const deletes = options.names.some((name) => /^del(ete.*)?$/.test(name)) &&
    !options.has("backup");
  if (isRemotePath(transfer.to) || invocation.place === "remote") {
    const target = { path: undefined, shown: shown(transfer.to), named: true, remote: true };
    return deletes
      ? [{ kind: "change", how: "delete", by: invocation, recursive: true, target }]
      : [];
  }
  const { disk } = sources.workspace;
  const recursive = options.has("recursive");
  const excludes = textsOf(options.values("exclude")).map((glob) =>
    pathMatcher(`{,**/}${glob.replace(/^\/|\/$/g, "")}{,/**}`)
  );
  const copies = landings(
    { ...transfer, recursive, slashMeansContents: true, into: recursive || undefined },
    invocation,
    sources,
  );
  const removed = options.has("remove-source-files")
    ? changes("move", transfer.from, invocation, sources, true)
    : [];
  return copies.flatMap((copy): Change[] => {
    const { target, source } = copy;
    const root = target.path;
    if (root === undefined) return deletes ? [{ ...copy, how: "delete" }] : [copy];
    if (!disk.isFolder(root)) return [copy];
    const isExcluded = (path: string): boolean =>
      excludes.some((matches) => matches(seenFrom(root, path)));
    const copied = {
      ...copy,
      target: {
        ...target,
        select: (path: string, isFolder: boolean) => !isFolder && !isExcluded(path),
      },
    };
    const isExtra = (path: string, isFolder: boolean): boolean =>
      !isFolder && (options.has("delete-excluded") || !isExcluded(path)) &&
      !(source?.path && disk.exists(childOf(source.path, seenFrom(root, path))));
    const deleted: Change = {
      ...copy,
      how: "delete",
      source: undefined,
      target: { ...target, named: false, select: isExtra },
    };
    return deletes ? [deleted, copied] : [copied];
  }).concat(removed);
}
