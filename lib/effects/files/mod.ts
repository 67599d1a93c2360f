import { basename } from "@std/path";
import { tableOf } from "../../base/text.ts";
import type { FileWrite } from "../../request.ts";
import { PERL_OPTIONS, RUBY_OPTIONS } from "../../shell/inline/interpreters.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { Options, type OptionSpec } from "../../shell/options.ts";
import { type Sources, textOf } from "../../shell/output.ts";
import { literal, type Word } from "../../shell/word.ts";
import { downloadOf } from "../downloads.ts";
import type { Change, Effect, How } from "../effect.ts";
import { foundTargets } from "../find.ts";
import { patchProgramEffects } from "../git/apply.ts";
import { patchWrites } from "../patch.ts";
import { readingOf } from "../readers.ts";
import { targetsOf, type Whereabouts } from "../targets.ts";
import { archiveEffects } from "./archives.ts";
import { type Analyser, changes, followsLinks } from "./change.ts";
import { formatterChanges } from "./formatters.ts";
import { ddChanges, overwrite, redirectChanges } from "./overwrite.ts";
import { copyChanges, linkChanges, moveChanges, rsyncChanges } from "./transfer.ts";

/** A program that does one thing to each operand, after `skips` operands that are no paths. */
function each(how: How, spec: OptionSpec, skips = 0): Analyser {
  return (invocation, sources) => {
    const options = new Options(invocation.args, `${spec} help version`);
    if (options.has("help", "version", "dry-run")) return [];
    const recursive = options.has("recursive") || spec.includes("always-recursive");
    return changes(how, options.operands.slice(skips), invocation, sources, recursive);
  };
}

/** The changes that an edit tool or a patch makes. */
export function writeChanges(
  writes: readonly FileWrite[],
  where: Whereabouts,
  by: Invocation | undefined,
  sources: Sources,
): Change[] {
  return writes.flatMap(({ path, how }) =>
    targetsOf(
      sources.line.holes.word(sources.workspace.expandHome(path)),
      where,
      sources,
      followsLinks(how),
    )
      .map((target): Change => ({ kind: "change", how, target, by, recursive: how === "delete" }))
  );
}

const editsInPlace: Analyser = (invocation, sources) => {
  const reading = readingOf(invocation);
  if (!reading) return [];
  const { options, script } = reading;
  if (!options.has("in-place") && options.value("include")?.text !== "inplace") return [];
  // BSD sed takes the backup suffix as a word of its own, which moves the script along by one.
  const hasSuffix = invocation.program === "sed" && !options.has("script") &&
    /^(\.\w+)?$/.test(script[0]?.text ?? "-");
  const [program, ...files] = hasSuffix ? reading.files : [script[0], ...reading.files];
  const deletesAll = /^(1,\$)?d$/.test(program?.text ?? "") && !options.value("in-place");
  return changes(deletesAll ? "empty" : "edit", files as Word[], invocation, sources);
};

const scriptEditsInPlace: Analyser = (invocation, sources) => {
  const options = new Options(
    invocation.args,
    invocation.program === "perl" ? PERL_OPTIONS : RUBY_OPTIONS,
    { leading: true },
  );
  return options.has("i")
    ? changes("edit", options.operands.slice(options.has("code") ? 0 : 1), invocation, sources)
    : [];
};

const analyserOf = tableOf<Analyser>(() => ({
  "rm srm unlink": each("delete", "r|R|recursive f|force d|dir interactive=? preserve-root=?"),
  "rimraf del-cli": each("delete", "always-recursive d|dry-run"),
  "remove-item"(invocation, sources) {
    const options = new Options(
      invocation.args,
      "Path|LiteralPath= ErrorAction= Exclude= Filter=",
      { singleDash: true },
    );
    const paths = [...options.operands, ...options.values("LiteralPath")];
    return options.has("WhatIf") ? [] : changes("delete", paths, invocation, sources, true);
  },
  "trash trash-put": each("move", "always-recursive"),
  rmdir: each("mode", ""),
  shred: each("empty", "n|iterations= s|size= random-source= u|remove=?"),
  truncate(invocation, sources) {
    const options = new Options(invocation.args, "s|size= r|reference= version|help");
    if (options.has("help")) return [];
    const grows = /^[+>%]/.test(options.value("size")?.text ?? "");
    return changes(grows ? "edit" : "empty", options.operands, invocation, sources);
  },
  touch: each("create", "d|date= r|reference= t= time="),
  "mkdir mkfifo": each("create", "m|mode="),
  "chmod chown chgrp chattr"(invocation, sources) {
    // `chmod -x file` has its mode where an option would be.
    const hasDashMode = invocation.args.some(({ text }) => /^-[rwxXsti]+$|^--reference/.test(text));
    return each("mode", "R|recursive reference= from=", hasDashMode ? 0 : 1)(invocation, sources);
  },
  "dos2unix unix2dos ed ex vi vim nvim nano emacs": each("edit", "c= u= S= cmd= eval="),
  "gzip bzip2 xz": each(
    "move",
    "c|k|l|t|keep|list|test|to-stdout|stdout|dry-run S|suffix= T|threads= F|format=",
  ),
  sd: each("edit", "p|preview|dry-run f|flags= n|max-replacements=", 2),
  "cp install scp": copyChanges,
  mv: (invocation, sources) => moveChanges(invocation, sources),
  ln: linkChanges,
  rsync: rsyncChanges,
  dd: ddChanges,
  "tee sponge"(invocation, sources) {
    const options = new Options(invocation.args, "a|append output-error=?");
    if (options.has("append")) return changes("edit", options.operands, invocation, sources);
    return options.operands.flatMap((file) =>
      overwrite(file, invocation.stdin, invocation, sources)
    );
  },
  "sed awk gawk yq": editsInPlace,
  "perl ruby": scriptEditsInPlace,
  "sort iconv"(invocation, sources) {
    return changes(
      "replace",
      readingOf(invocation)?.options.values("output") ?? [],
      invocation,
      sources,
    );
  },
  "curl wget"(invocation, sources) {
    const files = downloadOf(invocation)?.files.map((file) =>
      file.named ? file.word : literal(basename(file.word.text))
    );
    return changes("replace", files ?? [], invocation, sources);
  },
  find: (by, sources) =>
    foundTargets(by, "delete", sources).map((target) => ({
      kind: "change",
      how: "delete",
      target,
      by,
      recursive: false,
    })),
  "tar bsdtar unzip zip": archiveEffects,
  patch: patchProgramEffects,
  "apply_patch applypatch"(invocation, sources) {
    const patch = invocation.args[0]?.text ?? textOf(invocation.stdin, sources) ?? "";
    return writeChanges(patchWrites(patch), invocation, invocation, sources);
  },
}));

/** What an invocation does to files, by its redirections and by its own work. */
export function fileEffects(invocation: Invocation, sources: Sources): Effect[] {
  const own = (analyserOf(invocation.program) ?? formatterChanges)(invocation, sources);
  return invocation.redirects.length === 0
    ? own
    : [...redirectChanges(invocation, sources), ...own];
}
