import { gitCommand } from "../../shell/git_command.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { Options } from "../../shell/options.ts";
import type { Sources } from "../../shell/output.ts";
import { literal, type Word } from "../../shell/word.ts";
import type { Effect } from "../effect.ts";
import { changes } from "./change.ts";

const TAR_OPTIONS = `f|file= C|directory= T|files-from= X|exclude-from= exclude= strip-components=
  I|use-compress-program= x|get|extract c|create O|to-stdout k|skip-old-files|keep-old-files
  t|list remove-files b|blocking-factor= g|listed-incremental= H|format= N|newer= V|label= xform|transform= owner=
  group= mode= mtime= sort=`;

export function tarOptions({ args }: Invocation): Options {
  // The oldest form has its letters first, with no dash, and their values after them.
  const [first, ...rest] = args;
  if (!first || first.text.startsWith("-")) return new Options(args, TAR_OPTIONS);
  const spelled = [...first.text].flatMap((letter): Word[] => [
    literal(`-${letter}`),
    ..."fCTXIbgHNV".includes(letter) ? rest.splice(0, 1) : [],
  ]);
  return new Options([...spelled, ...rest], TAR_OPTIONS);
}

function tarEffects(invocation: Invocation, sources: Sources): Effect[] {
  const options = tarOptions(invocation);
  if (options.has("create")) {
    const archive = options.values("file").filter(({ text }) => text !== "-");
    const removed = options.has("remove-files") ? options.operands : [];
    return [
      ...changes("replace", archive, invocation, sources),
      ...changes("move", removed, invocation, sources, true),
    ];
  }
  if (!options.has("extract") || options.has("to-stdout")) return [];
  const { stdin } = invocation;
  const archiver = stdin.kind === "stream"
    ? stdin.stream.writers.find((writer) =>
      writer.program === "git" && gitCommand(writer).subcommand === "archive"
    )
    : undefined;
  return changes("create", [options.value("directory") ?? literal(".")], invocation, sources).map(
    (change) => {
      // Only `git archive` unpacked over its own checkout is known to hold old versions of these files.
      const isOwnHistory = archiver && !options.has("keep-old-files") &&
        change.target.path === gitCommand(archiver).cwd;
      if (!isOwnHistory) return change;
      const select = (path: string, isFolder: boolean): boolean =>
        !isFolder && !path.includes("/.git/");
      return {
        ...change,
        how: "revert",
        target: { ...change.target, select, state: (entry) => entry.unstaged || entry.staged },
      };
    },
  );
}

export function archiveEffects(invocation: Invocation, sources: Sources): Effect[] {
  if (invocation.program.endsWith("tar")) return tarEffects(invocation, sources);
  if (invocation.program === "zip") {
    const { operands } = new Options(invocation.args, "b= n= P= t= x= i=");
    return changes("edit", operands.slice(0, 1), invocation, sources);
  }
  const options = new Options(invocation.args, "d= x= P=");
  return options.has("l", "t", "p", "c", "v", "z", "Z")
    ? []
    : changes("create", [options.value("d") ?? literal(".")], invocation, sources);
}
