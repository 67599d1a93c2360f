// The runners that have a task file of their own. Those of package.json are in javascript.ts.
import { oneOf } from "../base/text.ts";
import type { Walk } from "../shell/context.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Launch } from "../shell/launch.ts";
import { type Options, parseOptions } from "../shell/options.ts";
import type { Run } from "../shell/program.ts";
import { runOf } from "../shell/run.ts";
import type { Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";
import { guessFromName, isAssignment, taskLaunches } from "./tasks.ts";

function withoutAssignments(words: readonly Word[]): Word[] {
  return words.filter((word) => !isAssignment(word));
}

/** make hands the variables of its command line down to each make that it starts. */
function makeAssignments(make: Invocation): Word[] {
  const assignments: Word[][] = [];
  for (let at: Invocation | undefined = make; at; at = at.via) {
    if (at.program === make.program) assignments.unshift(runOf(at).options.operands);
  }
  return assignments.flat().filter(isAssignment);
}

/** The count after `-j` and `-l` is optional, so it is parsed as an operand. */
function makeGoals({ operands }: Options<never>): Word[] {
  return withoutAssignments(operands).filter(({ text }) => !/^[\d.]+$/.test(text));
}

/** `--set NAME VALUE` is another way to write `NAME=VALUE`. */
function withSetAsAssignment(args: readonly Word[]): readonly Word[] {
  const at = args.findIndex(({ text }) => text === "--set");
  const [name, value, ...rest] = args.slice(at + 1);
  if (at < 0 || !name || !value) return args;
  const others = [...args.slice(0, at), ...rest];
  const { operands } = parseOptions(others, JUST_OPTIONS, { leading: true });
  const assignment = { ...value, text: `${name.text}=${value.text}`, glob: undefined };
  return others.toSpliced(others.length - operands.length, 0, assignment);
}

const JUST_OPTIONS = `f|justfile= d|working-directory= set== shell= shell-arg= color= chooser=
  E|dotenv-path= dotenv-filename= no-deps n|dry-run l|list s|show summary dump evaluate variables
  groups fmt init e|edit choose completions man changelog json usage h|help V|version c|command
  alias-style= ceiling= command-color= cygpath= dump-format= group= list-heading= list-prefix=
  tempdir= timestamp-format=`;

const MISE_RUN_OPTIONS = `C|cd= E|env= j|jobs= t|tool= s|shell= o|output= n|dry-run skip-deps
  timeout= allow-env= allow-net= allow-read= allow-write=`;

/** `a x ::: b y` runs two tasks, each with its arguments. */
function miseLaunches(
  { invocation, options }: Run<"cd" | "skip-deps">,
  walk: Walk,
): Launch[] {
  const calls: Word[][] = [[]];
  for (const word of options.operands) {
    if (word.text === ":::") calls.push([]);
    else if (word.text !== "--") calls.at(-1)!.push(word);
  }
  return calls.flatMap((words) =>
    taskLaunches(
      {
        runner: "mise",
        names: words.slice(0, 1),
        args: words.slice(1),
        folders: options.values("cd"),
        alone: options.has("skip-deps"),
      },
      invocation,
      walk,
    )
  );
}

const MISE_RUN = program({
  names: "run r",
  options: MISE_RUN_OPTIONS,
  leading: true,
  idleWith: ["dry-run"],
  launches: miseLaunches,
  effects: guessFromName,
});

/** A task with one of these names needs `run` before it. */
const isMiseCommand = oneOf(`activate alias backends bin-paths cache completion config deactivate
  doctor en env fmt generate implode install i latest link lock ls list ls-remote outdated plugins
  prune registry reshim search self-update set settings shell sync tool trust uninstall unset unuse
  upgrade up use u version where which b cfg dr e edit gen github help install-into ln mcp p
  prep prepare remove rm sh shell-alias test-tool tool-alias tool-stub v`);

const isComposerCommand = oneOf(`about archive audit browse bump check-platform-reqs clear-cache
  config create-project depends diagnose dump-autoload fund global help init install i licenses list
  outdated prohibits reinstall remove rm require r search self-update show status suggests update u
  upgrade validate why why-not cc clearcache dumpautoload home info selfupdate`);

function composerLaunches({ invocation, options }: Run<"working-dir">, walk: Walk): Launch[] {
  const { operands } = options;
  const folders = options.values("working-dir");
  const names = operands.slice(0, 1);
  return names.length === 0 ? [] : taskLaunches(
    { runner: "composer", names, args: operands.slice(1), folders },
    invocation,
    walk,
  );
}

export const TASK_RUNNERS: readonly Declaration[] = [
  program({
    names: "make",
    aliases: "gmake",
    options: `C|directory= f|makefile|file= I|include-dir= o|assume-old|old-file= E|eval=
      W|what-if|new-file|assume-new= j|jobs=? l|max-load|load-average=? O|output-sync=? B|always-make
      n|just-print|recon|dry-run q|question t|touch h|help v|version`,
    idleWith: ["dry-run", "question", "touch"],
    launches: ({ invocation, options }, walk) =>
      taskLaunches(
        {
          runner: "make",
          names: makeGoals(options),
          folders: options.values("directory"),
          file: options.value("file"),
          assignments: makeAssignments(invocation),
          force: options.has("always-make"),
        },
        invocation,
        walk,
      ),
    effects: guessFromName,
    examples: { "make db-reset": "data-destroy", "make -n db-reset": "pass" },
  }),
  program({
    names: "just",
    options: JUST_OPTIONS,
    leading: true,
    normalize: withSetAsAssignment,
    idleWith: (options) =>
      options.has("dry-run", "list", "show", "summary", "dump", "evaluate", "variables") ||
      options.has("groups", "fmt", "init", "edit", "choose", "completions", "man", "changelog") ||
      options.has("json", "usage"),
    launches({ invocation, options, options: { operands } }, walk) {
      if (options.has("command")) return [{ argv: operands }];
      const recipeAt = operands.findIndex((word) => !isAssignment(word));
      const assignments = recipeAt < 0 ? operands : operands.slice(0, recipeAt);
      const [recipe, ...args] = operands.slice(assignments.length);
      const file = options.value("justfile");
      const alone = options.has("no-deps");
      const names = recipe ? [recipe] : [];
      return taskLaunches(
        { runner: "just", names, args, assignments, file, alone },
        invocation,
        walk,
      );
    },
    effects: guessFromName,
  }),
  program({
    names: "task",
    aliases: "go-task",
    options: `d|dir= t|taskfile= C|concurrency= I|interval= o|output= sort= completion= n|dry
      output-group-begin= output-group-end= experiments
      l|list a|list-all summary status i|init g|global h|help`,
    idleWith: ["dry", "list", "list-all", "summary", "status", "init", "completion", "experiments"],
    launches({ invocation, options }, walk) {
      const own = options.operands.slice(0, options.dashes);
      const home = walk.line.holes.word(walk.workspace.home);
      return taskLaunches(
        {
          runner: "task",
          names: withoutAssignments(own),
          assignments: own.filter(isAssignment),
          args: options.operands.slice(own.length),
          folders: options.has("global") ? [home] : options.values("dir"),
          file: options.value("taskfile"),
        },
        invocation,
        walk,
      );
    },
    effects: guessFromName,
  }),
  program({
    names: "mise rtx",
    options: MISE_RUN_OPTIONS,
    leading: true,
    idleWith: ["dry-run"],
    subcommands: [
      program({
        names: "exec x",
        options: "c|command= C|cd=",
        wraps: { afterDashes: true, script: "command", folder: "cd" },
      }),
      MISE_RUN,
      { ...MISE_RUN, names: "watch w" },
      program({ names: "tasks task t", subcommands: [MISE_RUN] }),
    ],
    launches(run, walk) {
      const [name] = run.options.operands;
      return name && !isMiseCommand(name.text) ? miseLaunches(run, walk) : [];
    },
    examples: { "mise x node@22 -- rm -r src": "delete-work" },
  }),
  program({
    names: "composer",
    aliases: "composer.phar",
    options: "d|working-dir= h|help",
    subcommands: [
      program({ names: "exec", wraps: {} }),
      program({
        names: "run-script run",
        options: "d|working-dir= timeout= l|list",
        idleWith: ["list"],
        launches: composerLaunches,
        effects: guessFromName,
      }),
    ],
    launches: (run, walk) =>
      isComposerCommand(run.options.operands[0]?.text ?? "") ? [] : composerLaunches(run, walk),
  }),
];
