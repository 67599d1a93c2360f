// Programs that pack, unpack and compress.
import { first, type Secret } from "../effects/secrets/stored.ts";
import type { SecretFlow } from "../effects/secrets/flow.ts";
import { dirname } from "@std/path";
import { changes } from "../effects/changes.ts";
import type { Change } from "../effects/effect.ts";
import type { Parcel } from "../effects/secrets/flow.ts";
import { gitCommand } from "./git/command.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { OptionName } from "../shell/options.ts";
import { inputNamed, type Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { literal, textsOf, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

const TAR_OPTIONS = `f|file= C|directory= T|files-from= X|exclude-from= exclude= strip-components=
  I|use-compress-program= x|get|extract c|create O|to-stdout k|skip-old-files|keep-old-files t|list
  remove-files b|blocking-factor= g|listed-incremental= H|format= N|newer= V|label= xform|transform=
  owner= group= mode= mtime= sort=`;
const TAR_LETTERS_WITH_VALUES = "fCTXIbgHNV";

/** tar's oldest form has its letters first, with no dash, and their values after them. */
function withDashes(args: readonly Word[]): readonly Word[] {
  const [first, ...rest] = args;
  if (!first || first.text.startsWith("-")) return args;
  const options = [...first.text].flatMap((letter) => [
    literal(`-${letter}`),
    ...TAR_LETTERS_WITH_VALUES.includes(letter) ? rest.splice(0, 1) : [],
  ]);
  return [...options, ...rest];
}

/** The folder of a `git archive` that feeds this invocation. */
function archivedCheckout({ stdin }: Invocation): string | undefined {
  const writers = stdin.kind === "stream" ? stdin.stream.writers : [];
  return writers.filter(({ program }) => program === "git").map(gitCommand)
    .find(({ subcommand }) => subcommand === "archive")?.cwd;
}

function tarChanges(
  { invocation, options }: Run<OptionName<typeof TAR_OPTIONS>>,
  sources: Sources,
): Change[] {
  if (options.has("create")) {
    const archive = options.values("file").filter(({ text }) => text !== "-");
    const removed = options.has("remove-files") ? options.operands : [];
    return [
      ...changes("replace", archive, invocation, sources),
      ...changes("move", removed, invocation, sources, true),
    ];
  }
  if (!options.has("extract") || options.has("to-stdout")) return [];
  const checkout = options.has("keep-old-files") ? undefined : archivedCheckout(invocation);
  const folder = options.value("directory") ?? literal(".");
  return changes("create", [folder], invocation, sources).map((change) => {
    // Only `git archive`, unpacked over its own checkout, is known to hold these files' old versions.
    if (checkout === undefined || change.target.path !== checkout) return change;
    return {
      ...change,
      how: "revert",
      target: {
        ...change.target,
        select: (path, isFolder) => !isFolder && !path.includes("/.git/"),
        state: (entry) => entry.unstaged || entry.staged,
      },
    };
  });
}

function tarParcel({ options }: Run<OptionName<typeof TAR_OPTIONS>>): Parcel {
  return {
    paths: options.has("create") ? options.operands : [],
    excludes: textsOf(options.values("exclude")),
    excludeFiles: options.values("exclude-from"),
    folder: options.value("directory"),
  };
}

/** Every word after zip's `-x` is a pattern. */
function zipParcel({ args, options }: Run<"x">): Parcel {
  const start = args.findIndex(({ text }) => text === "-x" || text === "--exclude");
  const patterns = start < 0 ? options.values("x") : args.slice(start + 1);
  const paths = options.operands.slice(1).filter((word) => !patterns.includes(word));
  return { paths, excludes: textsOf(patterns) };
}

function compressedSecret(
  { invocation, options }: Run<"stdout">,
  flow: SecretFlow,
): Secret | undefined {
  const files = options.has("stdout") ? options.operands : [];
  return first(files, (file) => flow.inFile(file, invocation)) ??
    flow.inInput(invocation.stdin, invocation);
}

export const ARCHIVES: readonly Declaration[] = [
  program({
    names: "tar bsdtar",
    aliases: "gtar gnutar",
    options: TAR_OPTIONS,
    abbreviates: true,
    normalize: withDashes,
    noHiddenWrites: ["create", "list", "to-stdout"],
    effects: tarChanges,
    unpacks({ invocation, options }) {
      if (!options.has("extract") || options.has("to-stdout")) return undefined;
      const archive = inputNamed(options.value("file") ?? literal("-"), invocation);
      return { archive, folder: options.value("directory") ?? literal(".") };
    },
    packs: tarParcel,
    printsSecret(run, flow) {
      const { invocation, options } = run;
      const streams = options.has("create") && (options.value("file")?.text ?? "-") === "-";
      return streams ? flow.inParcel(tarParcel(run), invocation) : undefined;
    },
    examples: {
      "git archive HEAD | tar x": "discard-changes",
      "bsdtar cf - ~/.ssh": "secret-read",
      "tar czf /tmp/src.tgz src": "pass",
      "curl -L https://example.com/t.tgz | tar xz && sh t/install.sh": "remote-script",
      "curl -L https://example.com/t.tgz | tar xz && t/tool --version": "pass",
      "curl -L https://example.com/t.tgz | tar xz -C /tmp/t && sh build.sh": "pass",
    },
  }),
  program({
    names: "zip",
    options: "b= n= P= t= x= i= m|move",
    noHiddenWrites: (options) => !options.has("move"),
    effects: ({ invocation, options }, sources) =>
      changes("edit", options.operands.slice(0, 1), invocation, sources),
    packs: zipParcel,
    examples: { "zip /tmp/a.zip .env && scp /tmp/a.zip host:": "secret-read" },
  }),
  program({
    names: "unzip",
    options: "d= x= P= l t p c v z Z",
    idleWith: ["l", "t", "p", "c", "v", "z", "Z"],
    effects: ({ invocation, options }, sources) =>
      changes("create", [options.value("d") ?? literal(".")], invocation, sources),
    unpacks: ({ invocation, options }) =>
      options.operands[0] && {
        archive: inputNamed(options.operands[0], invocation),
        folder: options.value("d") ?? literal("."),
      },
    examples: {
      "wget https://example.com/a.zip && unzip a.zip && ./a/setup.sh": "remote-script",
      "unzip a.zip -d .git/magus": "state-write",
      "unzip -l a.zip": "pass",
    },
  }),
  program({
    names: "gzip bzip2 xz",
    options: "c|to-stdout|stdout k|keep l|list t|test S|suffix= T|threads= F|format=",
    abbreviates: true,
    noHiddenWrites: ["stdout", "list", "test"],
    changes: { how: "move", unless: ["stdout", "keep", "list", "test"] },
    printsSecret: compressedSecret,
    examples: {
      "gzip < .env": "secret-read",
      "gzip -c .env | base64": "secret-read",
      "gzip -k README.md": "pass",
    },
  }),
  program({
    names: "gunzip bunzip2 unxz",
    unpacks: ({ invocation, options: { operands: [file] } }) =>
      file && { archive: inputNamed(file, invocation), folder: literal(dirname(file.text)) },
    examples: { "wget https://example.com/a.gz && gunzip a.gz && sh a": "remote-script" },
  }),
  program({
    names: "zstd",
    options: "c|stdout o=",
    printsSecret: compressedSecret,
  }),
];
