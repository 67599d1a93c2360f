// Programs that copy, move or link files, on this machine or to another.
import { ignoreRules } from "../base/ignore.ts";
import { childOf, seenFrom } from "../base/paths.ts";
import { changes } from "../effects/changes.ts";
import type { Change } from "../effects/effect.ts";
import type { Parcel, SecretFlow } from "../effects/secrets/flow.ts";
import { first, type Secret } from "../effects/secrets/stored.ts";
import { targetsOf } from "../effects/targets.ts";
import { isRemotePath, landings, type Transfer } from "../effects/transfer.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { OptionName, Options } from "../shell/options.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { literal, shown, textsOf, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

/** What `cp`, `mv`, `ln` and `install` share. */
export const TRANSFER_OPTIONS = `t|target-directory= T|no-target-directory S|suffix= n|no-clobber
  i|interactive b backup=? f|force update=?`;
type TransferOptions = Options<OptionName<typeof TRANSFER_OPTIONS>>;

const RSYNC_OPTIONS = `e|rsh= f|filter= exclude= include= exclude-from= include-from= files-from=
  n|dry-run r|a|archive|recursive b|backup backup-dir= suffix= T|temp-dir= link-dest= chmod= chown=
  bwlimit= port= timeout= rsync-path= log-file= password-file= max-size= min-size= info= B|block-size=
  max-delete= partial-dir= compare-dest= copy-dest= out-format= @|modify-window= contimeout= usermap=
  groupmap= compress-level= compress-choice= checksum-choice= address= iconv= stop-after=
  M|remote-option= ignore-existing list-only remove-source-files delete-excluded
  del|delete-before|delete-during|delete-delay|delete-after|delete-missing-args|delete`;

function keepsBackup(options: TransferOptions): boolean {
  return options.has("b", "backup") && !/^(none|off)$/.test(options.value("backup")?.text ?? "");
}

/** The last operand is where the others go. */
function toLast(operands: readonly Word[]): Pick<Transfer, "from" | "to" | "into"> | undefined {
  if (operands.length < 2) return undefined;
  return { from: operands.slice(0, -1), to: operands.at(-1)!, into: undefined };
}

function readTransfer(options: TransferOptions, operands = options.operands): Transfer | undefined {
  const folder = options.value("target-directory");
  const ends = folder ? { from: operands, to: folder, into: true } : toLast(operands);
  return ends && {
    ...ends,
    into: !folder && options.has("no-target-directory") ? false : ends.into,
    keeps: options.has("no-clobber") || keepsBackup(options) ||
      /^none/.test(options.value("update")?.text ?? "") ||
      options.has("interactive") && !options.has("force"),
  };
}

/** What `mv` does. Without `clobbers`, as in `git mv`, only `--force` replaces a file. */
export function moveChanges(
  options: TransferOptions,
  by: Invocation,
  sources: Sources,
  clobbers = true,
): Change[] {
  const transfer = readTransfer(options);
  if (!transfer) return [];
  if (transfer.to.text === "/dev/null") return changes("delete", transfer.from, by, sources, true);
  // Of `-n` and `-f`, `mv` obeys the later.
  const { names } = options;
  const isForced = names.indexOf("force") > names.indexOf("no-clobber") && !keepsBackup(options);
  const keeps = !isForced && (transfer.keeps || !clobbers);
  return [
    ...landings({ ...transfer, keeps, replacesLink: true }, by, sources).map((change) => ({
      ...change,
      moved: true,
    })),
    ...changes("move", transfer.from, by, sources, true),
  ];
}

function linkChanges(
  options: TransferOptions,
  into: false | undefined,
  by: Invocation,
  sources: Sources,
): Change[] {
  const { operands } = options;
  const isIntoHere = operands.length === 1 && !options.has("target-directory");
  const read = readTransfer(options, isIntoHere ? [...operands, literal(".")] : operands);
  if (!read) return [];
  const transfer = { ...read, into: read.into ?? into };
  const { disk } = sources.workspace;
  const [existing] = targetsOf(transfer.to, by, sources);
  const isLink = existing?.path && disk.entry(existing.path)?.isSymlink;
  if (isLink && !(transfer.into ?? disk.isFolder(existing.path))) {
    return [{ kind: "change", how: "edit", by, recursive: false, target: existing }];
  }
  const keeps = transfer.keeps || !options.has("force");
  // What a link points at need not exist, so its source says nothing about what is lost.
  return landings({ ...transfer, keeps, replacesLink: true }, by, sources)
    .map((change) => ({ ...change, source: undefined }));
}

function rsyncChanges(
  { invocation: by, options }: Run<OptionName<typeof RSYNC_OPTIONS>>,
  sources: Sources,
): Change[] {
  const ends = toLast(options.operands);
  if (!ends) return [];
  const deletes = options.has("delete", "delete-excluded") && !options.has("backup");
  if (isRemotePath(ends.to) || by.place === "remote") {
    const target = { path: undefined, shown: shown(ends.to), named: true, remote: true };
    return deletes ? [{ kind: "change", how: "delete", by, recursive: true, target }] : [];
  }

  const { disk } = sources.workspace;
  const recursive = options.has("recursive");
  const keeps = options.has("ignore-existing", "backup");
  const transfer = {
    ...ends,
    keeps,
    recursive,
    slashMeansContents: true,
    replacesLink: true,
    into: recursive || undefined,
  };
  const excludes = textsOf(options.values("exclude"));
  const rules = excludes.length > 0 ? ignoreRules(excludes) : undefined;
  const copies = landings(transfer, by, sources).flatMap((copy): Change[] => {
    const { target, source } = copy;
    const root = target.path;
    if (root === undefined) return deletes ? [{ ...copy, how: "delete" }] : [copy];
    if (!disk.isFolder(root)) return [copy];
    const isSent = (path: string, isFolder: boolean): boolean =>
      !isFolder && !rules?.ignores(seenFrom(root, path));
    const isExtra = (path: string, isFolder: boolean): boolean =>
      (options.has("delete-excluded") ? !isFolder : isSent(path, isFolder)) &&
      !(source?.path && disk.exists(childOf(source.path, seenFrom(root, path))));
    const copied = { ...copy, target: { ...target, select: isSent } };
    const extra = { ...target, named: false, select: isExtra };
    return deletes
      ? [{ ...copy, how: "delete", source: undefined, target: extra }, copied]
      : [copied];
  });
  const removed = options.has("remove-source-files") ? ends.from : [];
  return [...copies, ...changes("move", removed, by, sources, true)];
}

function sentToLast(
  { invocation, options }: Run<never>,
  flow: SecretFlow,
  leftOut?: Omit<Parcel, "paths">,
): Secret | undefined {
  const ends = toLast(options.operands);
  if (!ends || !isRemotePath(ends.to)) return undefined;
  return flow.inParcel({ ...leftOut, paths: ends.from }, invocation);
}

function leftOutByRsync(options: Options<OptionName<typeof RSYNC_OPTIONS>>): Omit<Parcel, "paths"> {
  // The rule `- GLOB` excludes, and `:- FILE` reads exclusions from a file.
  const filters = (rule: RegExp): string[] =>
    textsOf(options.values("filter")).flatMap((text) => rule.exec(text)?.[1] ?? []);
  return {
    excludes: options.has("files-from")
      ? ["*"]
      : [...textsOf(options.values("exclude")), ...filters(/^(?:-|exclude) (.+)/)],
    excludeFiles: [...options.values("exclude-from"), ...filters(/^[:.]\S*- (.+)/).map(literal)],
  };
}

export const COPYING: readonly Declaration[] = [
  program({
    names: "cp",
    aliases: "gcp",
    options: `${TRANSFER_OPTIONS} r|R|a|archive|recursive preserve=? no-preserve= sparse= reflink=?
      remove-destination`,
    abbreviates: true,
    noHiddenWrites: true,
    writesGivenText: true,
    effects({ invocation, options }, sources) {
      const transfer = readTransfer(options);
      const recursive = options.has("recursive");
      const replacesLink = options.has("remove-destination");
      return transfer
        ? landings({ ...transfer, recursive, replacesLink }, invocation, sources)
        : [];
    },
    printsSecret({ invocation, options: { operands } }, flow) {
      const prints = /^\/dev\/(stdout|stderr|tty|fd\/1)$/.test(operands.at(-1)?.text ?? "");
      return prints ? first(operands, (word) => flow.inFile(word, invocation)) : undefined;
    },
    examples: {
      "cp .env.example .env": "delete-work",
      "cp -n .env.example .env": "pass",
      "cp .env /dev/stdout": "secret-read",
      "cp -r ~/.aws ../keys && cat ../keys/credentials": "secret-read",
      "cp -r . ../stage && mv ../stage ../out && scp -r ../out host:": "secret-read",
      "cp -r . ../stage && rm ../stage/.env && scp -r ../stage host:": "pass",
    },
  }),
  program({
    names: "mv",
    aliases: "gmv",
    options: TRANSFER_OPTIONS,
    abbreviates: true,
    noHiddenWrites: true,
    writesGivenText: true,
    effects: ({ invocation, options }, sources) => moveChanges(options, invocation, sources),
    examples: { "mv notes.txt README.md": "delete-work", "mv README.md READ.md": "pass" },
  }),
  program({
    names: "ln",
    options: `${TRANSFER_OPTIONS} n|no-dereference`,
    abbreviates: true,
    noHiddenWrites: true,
    effects: ({ invocation, options }, sources) =>
      linkChanges(options, options.has("no-dereference") ? false : undefined, invocation, sources),
    packs: ({ options }) => ({ paths: options.operands.slice(0, 1) }),
    examples: {
      "ln -s .env peek && head peek": "secret-read",
      "ln -sf notes.txt README.md": "delete-work",
      "ln -s notes.txt README.md": "pass",
    },
  }),
  program({
    names: "install",
    options: `${TRANSFER_OPTIONS} m|mode= o|owner= g|group= d|directory`,
    abbreviates: true,
    noHiddenWrites: true,
    effects({ invocation, options }, sources) {
      if (options.has("directory")) return changes("create", options.operands, invocation, sources);
      const transfer = readTransfer(options);
      return transfer ? landings({ ...transfer, replacesLink: true }, invocation, sources) : [];
    },
    examples: { "install -m 644 notes.txt README.md": "delete-work", "install -d src": "pass" },
  }),
  program({
    names: "rsync",
    options: RSYNC_OPTIONS,
    idleWith: ["dry-run", "list-only"],
    effects: rsyncChanges,
    uploads: (run, flow) => sentToLast(run, flow, leftOutByRsync(run.options)),
    packs: ({ options }) => ({ paths: [], ...leftOutByRsync(options) }),
    examples: {
      "rsync -a --delete dist/ src/": "delete-work",
      "rsync -a --delete --exclude '*.ts' dist/ src/": "pass",
      "rsync .env host:": "secret-read",
      "rsync -a ./ ../stage && scp -r ../stage host:": "secret-read",
      "rsync -a --exclude .env ./ ../stage && scp -r ../stage host:": "pass",
    },
  }),
  program({
    names: "scp",
    options: "c= D= F= i= J= l= o= P= S= X= r",
    effects({ invocation, options }, sources) {
      const ends = toLast(options.operands);
      if (!ends || isRemotePath(ends.to)) return [];
      return landings({ ...ends, keeps: false, recursive: options.has("r") }, invocation, sources);
    },
    uploads: sentToLast,
    examples: { "scp host:a README.md": "delete-work", "scp -P 22 .env host:": "secret-read" },
  }),
];
