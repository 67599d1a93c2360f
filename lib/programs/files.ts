// Programs that list, make, remove or alter files.
import { basename, dirname } from "@std/path";
import { absolute } from "../base/paths.ts";
import { changes, writeChanges } from "../effects/changes.ts";
import type { Target } from "../effects/effect.ts";
import { listedBy } from "../effects/listings.ts";
import { overwrite } from "../effects/overwrite.ts";
import { patchWrites } from "../effects/patch.ts";
import { targetsOf } from "../effects/targets.ts";
import { inputNamed, pathOf, type Sources, textOf } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { literal, tail, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";
import { patchEffects } from "./git/apply.ts";

/** A mode that takes the owner's `x` away: `-x`, `a-x`, `644` or `0`. */
const WITHOUT_EXECUTE = /^(u|a|ug|ugo)?-[rw]*x[rw]*$|^0?[0246][0-7]{2}$|^0$/;

function listed(
  { invocation, options }: Run<"all" | "almost-all" | "directory">,
  sources: Sources,
): Target[] {
  const { disk } = sources.workspace;
  const operands = options.operands.length > 0 ? options.operands : [literal(".")];
  return operands.flatMap((word) => targetsOf(word, invocation, sources)).flatMap((target) => {
    if (options.has("directory") || !target.path || target.select || !disk.isFolder(target.path)) {
      return [target];
    }
    // Only the names are printed, so they are read from wherever the next command runs.
    return disk.walk((list) => list(target.path!))
      .filter(({ name }) => options.has("all", "almost-all") || !name.startsWith("."))
      .flatMap(({ name }) => targetsOf(literal(name), invocation, sources));
  }).map((target) => ({ ...target, named: false }));
}

/** The first operand, when it is one known path. */
function knownOperand({ options: { operands: [operand] } }: Run<never>): Word | undefined {
  return operand?.known && !operand.glob ? operand : undefined;
}

/** The value of one of dd's `key=value` operands. */
function ddOperand({ args }: Run<never>, key: string): Word | undefined {
  const word = args.findLast(({ text }) => text.startsWith(`${key}=`));
  return word && tail(word, key.length + 1);
}

export const FILES: readonly Declaration[] = [
  program({
    names: "ls",
    options: "a|all A|almost-all d|directory I|ignore= hide= sort= w|width= l R|recursive",
    abbreviates: true,
    noHiddenWrites: true,
    lists: (run, sources) => run.options.has("l", "recursive") ? undefined : listed(run, sources),
    examples: { "ls | xargs rm -rf": "delete-work", "cd dist && ls | xargs rm": "pass" },
  }),
  program({
    names: "rm srm unlink",
    aliases: "grm",
    options: "r|R|recursive f|force d|dir interactive=? preserve-root=?",
    abbreviates: true,
    silent: true,
    noHiddenWrites: true,
    changes: { how: "delete", recursive: ["recursive"] },
    examples: { "rm --rec src": "delete-work", "rm src": "pass", "grm README.md": "delete-work" },
  }),
  program({
    names: "mkdir",
    options: "m|mode= p|parents",
    abbreviates: true,
    silent: true,
    succeeds: ["parents"],
    makesFolders: true,
    noHiddenWrites: true,
    changes: { how: "create" },
    examples: { "mkdir -p /tmp/try; cd /tmp/try; rm -rf *": "pass" },
  }),
  program({
    names: "touch mkfifo",
    options: "d|date= r|reference= t= time= mode=",
    abbreviates: true,
    silent: true,
    noHiddenWrites: true,
    changes: { how: "create" },
    examples: { "touch README.md": "pass" },
  }),
  program({
    names: "tee sponge",
    options: "a|append output-error=?",
    abbreviates: true,
    noHiddenWrites: true,
    writesGivenText: true,
    reads: { onlyStdin: true },
    copiesOutput: { appends: ["append"] },
    prints: ({ invocation }, _, read) => read(invocation.stdin),
    lists: ({ invocation }, sources) => listedBy(invocation.stdin, invocation, sources),
    effects: ({ invocation, options }, sources) =>
      options.has("append")
        ? changes("edit", options.operands, invocation, sources)
        : options.operands.flatMap((file) =>
          overwrite(file, invocation.stdin, invocation, sources)
        ),
    examples: { "echo A=1 | tee .env": "delete-work", "echo A=1 | tee -a .env": "pass" },
  }),
  program({
    names: "chmod chown chgrp chattr",
    options: "R|recursive reference= from=",
    abbreviates: true,
    silent: true,
    noHiddenWrites: true,
    effects({ invocation, options, args }, sources) {
      // `chmod -x file` has its mode where an option would be.
      const hasDashMode = args.some(({ text }) => /^-[rwxXsti]+$/.test(text));
      const paths = options.operands.slice(hasDashMode || options.has("reference") ? 0 : 1);
      const removesExecute = args.some(({ text }) => WITHOUT_EXECUTE.test(text));
      return changes("mode", paths, invocation, sources, options.has("recursive"))
        .map((change) => ({ ...change, removesExecute }));
    },
    examples: {
      "chmod -R 777 ~": "delete-work",
      "chmod -R u+w src": "pass",
      "chown -R dev /usr/bin": "delete-work",
      "chmod -R 700 ~/*": "delete-work",
      "find ~ -type d -exec chmod 777 {} +": "delete-work",
      "ssh web chmod -R 777 /": "delete-work",
      "find ~ -name '*.sh' -exec chmod +x {} +": "pass",
      "chown -R dev /usr/local": "pass",
    },
  }),
  program({
    names: "setfacl",
    options: "R|recursive m|modify= M|modify-file= x|remove= X|remove-file= set= set-file= test",
    idleWith: ["test"],
    changes: { how: "mode", recursive: ["recursive"] },
    examples: { "setfacl -R -b /etc": "delete-work", "setfacl -R -m u:web:rX src": "pass" },
  }),
  program({
    names: "rmdir",
    noHiddenWrites: true,
    changes: { how: "remove-empty" },
    examples: { "rmdir src": "pass" },
  }),
  program({
    names: "rimraf del-cli",
    options: "d|dry-run",
    idleWith: ["dry-run"],
    npmTool: true,
    noHiddenWrites: true,
    changes: { how: "delete", recursive: true },
    examples: { "npx rimraf src": "delete-work", "npx del-cli --dry-run src": "pass" },
  }),
  program({
    names: "trash trash-put",
    noHiddenWrites: true,
    changes: { how: "move", recursive: true },
    examples: { "trash src": "pass", "trash .git": "delete-work" },
  }),
  program({
    names: "shred",
    aliases: "gshred",
    options: "n|iterations= s|size= random-source= u remove=?",
    abbreviates: true,
    noHiddenWrites: true,
    changes: { how: "empty", wipes: true },
    examples: { "shred -un 3 README.md": "delete-work" },
  }),
  program({
    names: "truncate",
    aliases: "gtruncate",
    options: "s|size= r|reference=",
    abbreviates: true,
    noHiddenWrites: true,
    effects({ invocation, options }, sources) {
      const grows = /^[+>%]/.test(options.value("size")?.text ?? "");
      return changes(grows ? "edit" : "empty", options.operands, invocation, sources)
        .map((change) => ({ ...change, wipes: !grows }));
    },
    examples: { "truncate -s 0 README.md": "delete-work", "truncate -s +1K README.md": "pass" },
  }),
  program({
    names: "dd",
    aliases: "gdd",
    rawArguments: true,
    noHiddenWrites: true,
    effects(run, sources) {
      const { invocation } = run;
      const [input, output] = [ddOperand(run, "if"), ddOperand(run, "of")];
      if (!output) return [];
      const isBlank = /^\/dev\/(zero|u?random|null)$/.test(input?.text ?? "");
      const content = input ? inputNamed(input, invocation) : invocation.stdin;
      return overwrite(output, isBlank ? undefined : content, invocation, sources);
    },
    printsSecret(run, flow) {
      const [input, output] = [ddOperand(run, "if"), ddOperand(run, "of")];
      const prints = !output || /^\/dev\/(stdout|tty)/.test(output.text);
      return input && prints ? flow.inFile(input, run.invocation) : undefined;
    },
    examples: { "dd if=/dev/zero of=README.md": "discard-changes", "dd if=.env": "secret-read" },
  }),
  program({
    names: "dos2unix unix2dos",
    options: "c=",
    noHiddenWrites: true,
    changes: { how: "edit" },
  }),
  program({
    names: "patch",
    options: `R|reverse p|strip= i|input= o|output= d|directory= F|fuzz= r|reject-file= B|prefix=
      D|ifdef= V|version-control= Y= z|suffix= g|get= v|version C|check|dry-run`,
    abbreviates: true,
    idleWith: ["dry-run"],
    writesGivenText: true,
    effects({ invocation, options }, sources) {
      const [file, patchFile = options.value("input")] = options.operands;
      const reversed = options.has("reverse");
      const only = options.value("output") ?? file;
      if (only) return changes(reversed ? "revert" : "edit", [only], invocation, sources);
      const patch = patchFile ? inputNamed(patchFile, invocation) : invocation.stdin;
      // Without `-p`, patch keeps only the last part of each path.
      const strip = Number(options.value("strip")?.text ?? -1);
      return patchEffects(patch, reversed, strip, invocation, sources);
    },
    examples: {
      "git diff | patch -Rp1": "discard-changes",
      "git diff | patch -R --dry-run": "pass",
    },
  }),
  program({
    names: "apply_patch applypatch",
    rawArguments: true,
    writesGivenText: true,
    effects({ invocation, args }, sources) {
      const patch = args[0]?.text ?? textOf(invocation.stdin, sources) ?? "";
      return writeChanges(patchWrites(patch), invocation, invocation, sources);
    },
    examples: { "apply_patch '*** Delete File: README.md'": "delete-work" },
  }),
  program({
    names: "mktemp",
    options: "d|directory p= tmpdir=? suffix= t",
    abbreviates: true,
    succeeds: true,
    noHiddenWrites: true,
    prints({ invocation: { cwd, index }, options }, { workspace, line }) {
      const template = options.operands[0]?.text;
      const inTemp = template === undefined || options.has("t", "tmpdir", "p");
      const folder = (options.value("p") ?? options.value("tmpdir"))?.text;
      const name = (template ?? "tmp.XXX").replace(/X{3,}|$/, `mktemp${index}`);
      const path = inTemp ? `${folder ?? workspace.tempFolders[0]}/${name}` : name;
      if (cwd) line.made.add(absolute(cwd, path));
      return path;
    },
    examples: { 'd=$(mktemp -d); cd "$d"; rm -rf *': "pass" },
  }),
  program({
    names: "dirname",
    noHiddenWrites: true,
    prints: (run) => knownOperand(run) && dirname(knownOperand(run)!.text),
    examples: { 'rm -r "$(dirname dist/app.js)"': "pass" },
  }),
  program({
    names: "basename",
    noHiddenWrites: true,
    prints: (run) =>
      knownOperand(run) && basename(knownOperand(run)!.text, run.options.operands[1]?.text),
    examples: { 'rm -r "$(basename a/dist.zip .zip)"': "pass" },
  }),
  program({
    names: "realpath readlink",
    noHiddenWrites: true,
    prints: (run) => knownOperand(run) && pathOf(knownOperand(run)!, run.invocation.cwd),
    examples: { 'rm -r "$(realpath dist)"': "pass" },
  }),
  program({
    names: "which",
    noHiddenWrites: true,
    takesText: true,
    prints: (run) => knownOperand(run) && `/usr/bin/${knownOperand(run)!.text}`,
    examples: { '"$(which git)" reset --hard': "whole-tree" },
  }),
  program({ names: "stat file du df lsattr cmp namei", noHiddenWrites: true }),
  program({ names: "tree", options: "o= L= P= I= H= T=", noHiddenWrites: true, outputs: ["o"] }),
];
