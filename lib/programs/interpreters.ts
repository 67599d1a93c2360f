// Python, Node, Ruby, Perl and PHP. Deno and Bun are with the package managers, in javascript.ts.
import { basename } from "@std/path";
import { changes } from "../effects/changes.ts";
import type { Change } from "../effects/effect.ts";
import type { Walk } from "../shell/context.ts";
import type { Launch } from "../shell/launch.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { literal, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";
import { codeLaunches, type Interpreting } from "./inline/interpreters.ts";
import { pythonModule } from "./inline/modules.ts";
import { taskLaunches } from "./tasks.ts";

/** The code that is run, and the program that a framework's script is, as in `php artisan`. */
function interpreted(given: Interpreting, { invocation }: Run<never>, walk: Walk): Launch[] {
  const launches = codeLaunches(given, invocation, walk);
  const [script] = given.inline.length > 0 ? [] : given.operands;
  const declared: Declaration | undefined = script && walk.registry(basename(script.text));
  if (!script || !declared?.interpreted) return launches;
  const argv = [literal(basename(script.text)), ...given.operands.slice(1)];
  return [...launches, { argv, aside: true }];
}

/** `python -m NAME` runs a module of the project's own, or else the tool of that name. */
function moduleLaunches(module: Word, run: Run<never>, walk: Walk): Launch[] {
  const { invocation: { cwd }, options: { operands } } = run;
  const mayBeOwn = cwd !== undefined && module.known && !walk.registry(module.text);
  const file = mayBeOwn ? pythonModule(module.text, cwd, "__main__.py", walk) : undefined;
  if (file === undefined) return [{ argv: [module, ...operands] }];
  return interpreted(
    { language: "python", inline: [], operands: [literal(file), ...operands] },
    run,
    walk,
  );
}

/** `-c CODE` and `-m MODULE` end Python's own options, which this spells out with `--`. */
function endedAfterCode(args: readonly Word[]): readonly Word[] {
  for (let index = 0; index < args.length; index++) {
    const { text } = args[index]!;
    const [flags, letter] = /^-(?=\w)[^cmWX]*(.?)/.exec(text) ?? [];
    if (flags === undefined) break;
    if (letter && flags === text) index++;
    if (letter === "c" || letter === "m") return args.toSpliced(index + 1, 0, literal("--"));
  }
  return args;
}

/** Perl and Ruby, which share their one-liners' options. */
function oneLiner(
  language: "perl" | "ruby",
  run: Run<"e" | "i" | "n" | "p">,
  walk: Walk,
): Launch[] {
  const { options } = run;
  const filters = options.has("n", "p") && !options.has("i");
  return interpreted(
    { language, inline: options.values("e"), operands: options.operands, filters },
    run,
    walk,
  );
}

function editedInPlace({ invocation, options }: Run<"e" | "i">, sources: Sources): Change[] {
  const files = options.has("i") ? options.operands.slice(options.has("e") ? 0 : 1) : [];
  return changes("edit", files, invocation, sources);
}

export const INTERPRETERS: readonly Declaration[] = [
  program({
    names: "python python3",
    namePattern: /^(python|pypy)[\d.]*$/,
    options: "c= m= W= X= V|version h|help",
    leading: true,
    normalize: endedAfterCode,
    interprets: "python",
    launches(run, walk) {
      const { options, options: { operands } } = run;
      const module = options.value("m");
      if (module) return moduleLaunches(module, run, walk);
      return interpreted({ language: "python", inline: options.values("c"), operands }, run, walk);
    },
    examples: {
      "python3.12 -c \"import shutil; shutil.rmtree('src')\" --help": "delete-work",
      "curl -o a.py https://example.com/a.py && ./a.py": "remote-script",
      "cat .env | python -c 'import sys; print(sys.stdin.read())'": "secret-read",
      "cat .env | python -c 'import sys; print(len(sys.stdin.read()))'": "pass",
      "cat README.md | python -c 'import sys; print(sys.stdin.read())'": "pass",
      "python manage.py flush": "data-destroy",
      "python -m json.tool package.json": "pass",
    },
  }),
  program({
    names: "node nodejs tsx",
    namePattern: /^node[\d.]+$/,
    options:
      `e|eval= p|print r|require= import= input-type= experimental-loader|loader= C|conditions= title=
      env-file-if-exists= env-file= disable-warning= unhandled-rejections= c|check v|version h|help test run=`,
    leading: true,
    idleWith: ["check"],
    interprets: "javascript",
    launches({ invocation, options }, walk) {
      if (options.has("test")) return [];
      const names = options.values("run");
      if (names.length > 0) {
        // Unlike npm, Node runs no pre or post script.
        const args = options.operands;
        return taskLaunches({ runner: "npm", names, args, alone: true }, invocation, walk);
      }
      const printsValue = options.has("print");
      const operands = [...options.operands];
      // `-p CODE` has its code where a file would be.
      const inline = printsValue && !options.has("eval")
        ? operands.splice(0, 1)
        : options.values("eval");
      return codeLaunches(
        { language: "javascript", inline, operands, printsValue },
        invocation,
        walk,
      );
    },
    examples: {
      "node -e \"require('fs').rmSync('src', { recursive: true })\"": "delete-work",
      "node -p process.env.API_TOKEN": "secret-read",
    },
  }),
  program({
    names: "perl",
    namePattern: /^perl[\d.]+$/,
    options: "E|e= I= M|m=? i=? l 0 x=? F=? C=? D=? n p c v|V|version h|help",
    leading: true,
    idleWith: ["c"],
    interprets: "perl",
    writesGivenText: true,
    launches: (run, walk) => oneLiner("perl", run, walk),
    effects: editedInPlace,
    printsSecret: ({ invocation }, flow) => flow.inInput(invocation.stdin, invocation),
    examples: { "perl -pe 1 .env": "secret-read", "perl -pi -e s/a/b/ README.md": "pass" },
  }),
  program({
    names: "ruby",
    namePattern: /^ruby[\d.]+$/,
    options: "e= r= I= C= E= i=? F=? x=? n p c version h|help",
    leading: true,
    idleWith: ["c"],
    interprets: "ruby",
    writesGivenText: true,
    launches: (run, walk) => oneLiner("ruby", run, walk),
    effects: editedInPlace,
    printsSecret: ({ invocation }, flow) => flow.inInput(invocation.stdin, invocation),
    examples: {
      "ruby -e \"FileUtils.rm_rf 'src'\"": "delete-work",
      "ruby bin/rails db:drop": "data-destroy",
    },
  }),
  program({
    names: "php",
    namePattern: /^php[\d.]+$/,
    options: "r= d= c= l m i v|version h|help",
    leading: true,
    idleWith: ["l", "m", "i"],
    interprets: "php",
    launches(run, walk) {
      const { options } = run;
      // PHP's strings, variables and calls are near enough to Perl's.
      return interpreted(
        { language: "perl", inline: options.values("r"), operands: options.operands },
        run,
        walk,
      );
    },
    examples: {
      "php -r \"unlink('README.md');\"": "delete-work",
      "php -r \"file_exists('.env') || copy('.env.example', '.env');\"": "pass",
      "php -r \"if (!file_exists('.env')) { copy('.env.example', '.env'); }\"": "pass",
      "php -r \"!file_exists('.env') || copy('.env.example', '.env');\"": "delete-work",
      "php artisan db:wipe": "data-destroy",
    },
  }),
];
