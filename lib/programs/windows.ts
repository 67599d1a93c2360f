// The programs that come with Windows.
import type { Destruction } from "../effects/destruction.ts";
import type { Walk } from "../shell/context.ts";
import type { Launch } from "../shell/launch.ts";
import type { Run } from "../shell/program.ts";
import { pathWord } from "../shell/windows.ts";
import { literal, textsOf, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

/** Arguments whose options start with a slash. Those in `lists` take the operands after them. */
class SlashArguments {
  readonly operands: Word[] = [];
  readonly #options = new Map<string, Word[]>();

  constructor(args: readonly Word[], { line }: Walk, lists = "") {
    let list = this.operands;
    for (const { text } of args) {
      const [, name] = /^(?:\/\/?|-)(-?[a-z+]+)(:.*)?$/i.exec(text) ?? [];
      if (name === undefined) {
        list.push(pathWord(text, line.holes));
        continue;
      }
      const key = name.toLowerCase();
      const values = this.#options.get(key) ?? [];
      this.#options.set(key, values);
      list = lists.split(" ").includes(key) ? values : this.operands;
    }
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.#options.has(name));
  }

  values(name: string): Word[] {
    return this.#options.get(name) ?? [];
  }
}

/** Stands for a run of a Windows program, as the Unix one that does the same. */
function equivalent(...argv: (string | Word)[]): Launch {
  return {
    argv: argv.map((each) => typeof each === "string" ? literal(each) : each),
    translated: true,
  };
}

function robocopyLaunches({ args }: Run<never>, walk: Walk): Launch[] {
  const given = new SlashArguments(args, walk, "xd xf");
  const [from, to, ...names] = given.operands;
  if (!from || !to || given.has("l")) return [];
  const within = (folder: Word, name: string): Word =>
    pathWord(`${folder.text}/${name}`, walk.line.holes);
  const files = textsOf(names).filter((name) => name !== "*");
  if (!given.has("mir", "purge", "e", "s") || files.length > 0) {
    const sources = (files.length > 0 ? files : ["*"]).map((name) => within(from, name));
    return [equivalent(given.has("mov", "move") ? "mv" : "cp", "-t", to, ...sources)];
  }
  const excluded = [...given.values("xd"), ...given.values("xf")]
    .map(({ text }) => `--exclude=${text.replace(/.*\//, "")}`);
  const options = [
    ...given.has("mir", "purge") ? ["--delete"] : [],
    ...given.has("mov", "move") ? ["--remove-source-files"] : [],
  ];
  return [equivalent("rsync", "-a", ...options, ...excluded, within(from, ""), within(to, ""))];
}

function xcopyLaunches({ args }: Run<never>, walk: Walk): Launch[] {
  const given = new SlashArguments(args, walk);
  const [from, to = literal(".")] = given.operands;
  if (!from || given.has("l", "-y")) return [];
  if (!given.has("s", "e")) return [equivalent("cp", "--", from, to)];
  const contents = from.glob ? from : walk.line.holes.word(`${from.text}/.`);
  return [equivalent("cp", "-r", "--", contents, to)];
}

/** Names of processes, which may have wildcards and `.exe`, as one pattern for `pkill -x`. */
export function processPattern(names: readonly string[]): string {
  return names.map((name) =>
    name.replace(/\.exe$/i, "").replace(/[.+()[\]]/g, ".").replaceAll("*", ".*")
  )
    .join("|");
}

function taskkillLaunches({ args }: Run<never>, walk: Walk): Launch[] {
  const given = new SlashArguments(args, walk, "im pid fi");
  const filters = textsOf(given.values("fi"));
  const byName = filters.flatMap((filter) => /^imagename eq (.*)/i.exec(filter)?.[1] ?? []);
  // Any other filter, such as a window's title, picks out one job.
  if (byName.length < filters.length) return [];
  const names = byName.length > 0 ? byName : textsOf(given.values("im"));
  if (names.length === 0) return [equivalent("kill", ...given.values("pid"))];
  return [equivalent("pkill", "-ix", walk.line.holes.word(processPattern(names)))];
}

function findstrLaunches({ args }: Run<never>, walk: Walk): Launch[] {
  const given = new SlashArguments(args, walk);
  const phrases = textsOf(args).flatMap((text) => /^\/\/?c:(.*)/is.exec(text)?.[1] ?? []);
  const patterns = phrases.length > 0 ? phrases : given.operands.shift()?.text.split(" ") ?? [];
  const options = [..."ivs"].filter((letter) => given.has(letter)).map((each) =>
    `-${each.replace("s", "r")}`
  );
  const sought = patterns.flatMap((pattern) => ["-e", walk.line.holes.word(pattern)]);
  return [
    equivalent("grep", ...given.has("m") ? ["-l"] : [], ...options, ...sought, ...given.operands),
  ];
}

const DISK: Destruction<never> = { what: "the data on a disk" };

export const WINDOWS: readonly Declaration[] = [
  program({
    names: "py",
    rawArguments: true,
    // Python's launcher takes a version before the interpreter's own arguments.
    launches: ({ args }) => [{
      argv: [literal("python"), ...args.slice(/^-(\d|V:)/.test(args[0]?.text ?? "") ? 1 : 0)],
    }],
    examples: { [`py -3.12 -c "import shutil; shutil.rmtree('src')"`]: "delete-work" },
  }),
  program({
    names: "robocopy",
    rawArguments: true,
    noHiddenWrites: true,
    launches: robocopyLaunches,
    examples: {
      "robocopy dist src /MIR": "delete-work",
      "robocopy dist src /MIR /L": "pass",
      "robocopy dist src //mir //xf '*.ts'": "pass",
      "robocopy src dist /mir": "pass",
    },
  }),
  program({
    names: "xcopy",
    rawArguments: true,
    noHiddenWrites: true,
    launches: xcopyLaunches,
    examples: { "xcopy /y .env.example .env": "delete-work", "xcopy src dist /e /i": "pass" },
  }),
  program({
    names: "findstr",
    rawArguments: true,
    silent: true,
    noHiddenWrites: true,
    launches: findstrLaunches,
    examples: { "findstr /i database .env": "secret-read", "findstr /m DATABASE .env": "pass" },
  }),
  program({
    names: "taskkill",
    rawArguments: true,
    noHiddenWrites: true,
    launches: taskkillLaunches,
    examples: {
      "taskkill //F //IM node.exe": "process-kill",
      "taskkill /f /fi 'IMAGENAME eq python*'": "process-kill",
      "taskkill /f /im node.exe /fi 'WINDOWTITLE eq shop'": "pass",
      "taskkill /f /pid 4242": "pass",
    },
  }),
  program({
    names: "format format.com",
    destroys: [{ ...DISK, operands: /(^| )[a-z]:[\\/]?( |$)/i }],
    examples: { "cmd /c format D: /q /y": "data-destroy", "format src/app.ts": "pass" },
  }),
  program({
    names: "format-volume clear-disk remove-partition",
    options: "WhatIf|whatif",
    singleDash: true,
    idleWith: ["WhatIf"],
    destroys: [DISK],
    examples: { "Format-Volume -DriveLetter D": "data-destroy", "Clear-Disk 1 -WhatIf": "pass" },
  }),
  program({
    names: "clear-recyclebin",
    destroys: [{ what: "all that is in the recycle bin" }],
    examples: { "Clear-RecycleBin -Force": "data-destroy" },
  }),
  program({
    names: "vssadmin wbadmin",
    destroys: [{ what: "backups of the system", operands: /^delete /i }],
    examples: { "vssadmin delete shadows /all": "data-destroy", "vssadmin list shadows": "pass" },
  }),
  program({
    names: "reg",
    destroys: [{
      what: "a key of the registry",
      operands: /^delete (hk|registry)/i,
      except: / \/+v /i,
    }],
    examples: { "reg delete 'HKLM\\Software\\Shop' /f": "data-destroy", "reg query HKCU": "pass" },
  }),
];
