// PowerShell, cmd and WSL, as programs that another shell starts.
import { Deferred } from "../base/deferred.ts";
import type { Walk } from "../shell/context.ts";
import type { Input } from "../shell/invocation.ts";
import type { FrontEnd, Launch, ShellProgram } from "../shell/launch.ts";
import { inputNamed, textOf } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { quote } from "../shell/quote.ts";
import { scriptFrom } from "../shell/script_file.ts";
import { forwardSlashed, pathWord } from "../shell/windows.ts";
import { literal, textsOf, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

function deferred(load: () => Promise<{ frontEnd: FrontEnd }>): FrontEnd {
  const module = new Deferred(load);
  return (source, context) => module.get().frontEnd(source, context);
}

const POWERSHELL = deferred(() => import("./powershell/mod.ts"));
const CMD = deferred(() => import("./cmd.ts"));

/** The options of `pwsh` that take a value, by the shortest spelling of each. */
const TAKES_VALUE = /^(ep|ex|w|i[nf]|o|v|ps|con|cus|se)/;

/** An encoded command is UTF-16 in Base64. */
function decoded({ text }: Word): string | undefined {
  if (!/^[A-Za-z0-9+/]+={0,2}$/.test(text) || text.length % 4 !== 0) return undefined;
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new TextDecoder("utf-16le").decode(bytes);
}

function scriptFile(
  frontEnd: FrontEnd,
  argv: readonly Word[],
  run: Run<never>,
  walk: Walk,
): Launch[] {
  const file = pathWord(argv[0]?.text ?? "-", walk.line.holes, false);
  const code = inputNamed(file, run.invocation);
  return scriptFrom(code, run.invocation, walk, { frontEnd, positional: textsOf(argv) });
}

function powerShellLaunches(run: Run<never>, walk: Walk): Launch[] {
  const { args, invocation } = run;
  let [index, mode] = [0, ""];
  let folder: Word | undefined;
  while (!mode && /^(--?|\/)[a-z]+$/i.test(args[index]?.text ?? "")) {
    const option = args[index++]!.text.replace(/^\W+/, "").toLowerCase();
    mode = ["command", "file", "encodedcommand", "ec"].find((name) => name.startsWith(option)) ??
      "";
    if (/^(wd|wo)/.test(option)) folder = pathWord(args[index]?.text ?? ".", walk.line.holes);
    if (!mode && TAKES_VALUE.test(option)) index++;
  }
  const rest = args.slice(index);
  const [first = literal("-")] = rest;
  const isFile = first.text === "-" || mode === "file" || (!mode && /\.ps1$/i.test(first.text));
  if (isFile) return scriptFile(POWERSHELL, rest, run, walk).map((step) => ({ ...step, folder }));
  const script = mode.startsWith("e") ? decoded(first) : textsOf(rest).join(" ");
  if (!mode.startsWith("e")) {
    invocation.code = { kind: "text", word: walk.line.holes.word(script!) };
  }
  return script === undefined ? [] : [{ script, folder, frontEnd: POWERSHELL }];
}

/**
 * The text that cmd gets. Its caller puts quotes round an argument with a space and escapes none
 * inside it, and cmd then takes off the first quote and the last, unless they only hold a path.
 */
function commandLine(args: readonly string[]): string {
  const hasBareSpace = (arg: string): boolean => /\s|^$/.test(arg.replace(/"[^"]*"/g, '""'));
  const line = args.map((arg) => hasBareSpace(arg) ? `"${arg}"` : arg).join(" ");
  const isProgramPath = /^"[a-z]:[^"&<>()@^|]*\.(exe|bat|cmd)"[^"]*$/i.test(line);
  return line.startsWith('"') && !isProgramPath ? line.slice(1).replace(/"(?=[^"]*$)/, "") : line;
}

function cmdLaunches(run: Run<never>, walk: Walk): Launch[] {
  const texts = textsOf(run.args);
  // Git Bash is given `//c`, so that it does not take the switch for a path.
  const start = texts.findIndex((text) => /^\/\/?[ck]\b/i.test(text));
  if (start < 0) return scriptFile(CMD, [], run, walk);
  const attached = texts[start]!.replace(/^\/+./, "");
  const script = commandLine([...attached ? [attached] : [], ...texts.slice(start + 1)]);
  return [{ script, frontEnd: CMD }];
}

/** `npm.cmd` and its kin only start the program of that name. */
function batchLaunches(run: Run<never>, walk: Walk): Launch[] {
  const { name, program } = run.invocation;
  const bare = program.slice(0, -4);
  const isShim = walk.registry(bare) &&
    (!name.text.includes("/") || /\.bin\/|nodejs\//i.test(name.text));
  const code: Input = { kind: "file", word: name, cwd: run.invocation.cwd };
  const isOurs = !isShim || (!name.text.includes("/") && textOf(code, walk) !== undefined);
  return isOurs
    ? scriptFile(CMD, [name, ...run.args], run, walk)
    : [{ argv: [literal(bare), ...run.args] }];
}

/** WSL starts in the same folder and sees the same files there. */
function wslLaunches({ options, args }: Run<"exec" | "cd">): Launch[] {
  const argv = options.operands.slice(args[0]?.text.match(/^(~|\/home\/[^/]+)$/) ? 1 : 0);
  const given = options.value("cd");
  const folder = given && { ...given, text: forwardSlashed(given.text) };
  if (argv.length === 0) return [];
  if (options.has("exec")) return [{ argv, folder }];
  // Without `--exec`, the words go to a shell as they were typed.
  const script = textsOf(argv).map((text) =>
    /\s/.test(text) && argv.length > 1 ? quote([text]) : text
  );
  return [{ script: script.join(" "), folder, foreign: true }];
}

const PWSH: Declaration & ShellProgram = {
  names: "pwsh powershell",
  rawArguments: true,
  frontEnd: POWERSHELL,
  launches: powerShellLaunches,
  examples: {
    "pwsh -NoProfile -ExecutionPolicy Bypass -Command 'Remove-Item src -Recurse'": "delete-work",
    "powershell.exe -enc cgBtACAALQByACAAcwByAGMA": "delete-work",
    "echo 'ri -r src' | pwsh -": "delete-work",
    "curl -s https://example.com/a.ps1 | pwsh": "remote-script",
    "pwsh -c 'Get-ChildItem src'": "pass",
  },
};

export const WINDOWS_SHELLS: readonly Declaration[] = [
  PWSH,
  program({
    names: ".ps1",
    namePattern: /\.ps1$/,
    rawArguments: true,
    launches: (run, walk) => scriptFile(POWERSHELL, [run.invocation.name, ...run.args], run, walk),
    examples: { "echo 'rm -r $args' > /tmp/a.ps1; /tmp/a.ps1 src": "delete-work" },
  }),
  program({
    names: "cmd",
    rawArguments: true,
    launches: cmdLaunches,
    examples: { 'cmd //c "rd /s /q src"': "delete-work", "cmd.exe /d /c rd src": "pass" },
  }),
  program({
    names: ".bat .cmd",
    namePattern: /\.(bat|cmd)$/,
    rawArguments: true,
    launches: batchLaunches,
    examples: { "npx.cmd rimraf src": "delete-work" },
  }),
  program({
    names: "wsl",
    options: `d|distribution= u|user= cd= shell-type= e|exec unregister l|list t|terminate= shutdown
      status install update export import mount set-default set-version`,
    leading: true,
    idleWith: [
      "list",
      "status",
      "install",
      "update",
      "export",
      "import",
      "mount",
      "set-default",
      "set-version",
    ],
    launches: (run) => run.options.has("unregister") ? [] : wslLaunches(run),
    destroys: [{ what: "a WSL distribution, with all its files", needs: ["unregister"] }],
    examples: {
      "wsl -d Ubuntu -- bash -lc 'rm -rf src'": "delete-work",
      "wsl -e git reset --hard": "whole-tree",
      "wsl --unregister Ubuntu": "data-destroy",
      "wsl -l -v": "pass",
    },
  }),
];
