// magus itself, as an agent runs it. What it does to its own state is for the rules to weigh.
import type { Target } from "../effects/effect.ts";
import { targetsOf } from "../effects/targets.ts";
import { hasSecretName } from "../secrets/files.ts";
import type { Invocation } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import { runOf } from "../shell/run.ts";
import { shown } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

const save = program({ names: "save", noHiddenWrites: true });

// It saves what it replaces. A snapshot of it as a call would make a second undo take it back.
const undo = program({
  names: "undo",
  options: "path= force dry-run",
  idleWith: ["dry-run"],
  noHiddenWrites: true,
  examples: { "magus undo": "pass" },
});

const snapshot = program({
  names: "snapshot",
  noHiddenWrites: true,
  subcommands: [
    save,
    program({
      names: "show",
      noHiddenWrites: true,
      // The file may be long gone, so its name has to do.
      printsSecret: ({ options: { operands: [, path] } }) =>
        path && hasSecretName(path.text)
          ? { what: `the saved secrets of ${shown(path)}` }
          : undefined,
      examples: {
        "magus snapshot show myep7p1jfere .env": "secret-read",
        "magus snapshot show myep7p1jfere .env > .env.saved": "pass",
        "magus snapshot show myep7p1jfere README.md": "pass",
      },
    }),
    program({
      names: "rm",
      options: "path= all",
      noHiddenWrites: true,
      destroys: [{ what: "saved copies, which may be the only ones" }],
      examples: {
        "magus snapshot rm --all": "data-destroy",
        "magus snapshot rm --path .env": "data-destroy",
        "magus snapshot rm --help": "pass",
      },
    }),
  ],
});

export const MAGUS: readonly Declaration[] = [
  program({
    names: "magus",
    options: "o|output= h|help",
    subcommands: [
      undo,
      snapshot,
      program({
        names: "shell doctor describe policy log replay job vcs completion man version",
        noHiddenWrites: true,
      }),
    ],
  }),
];

/** What an invocation of `magus snapshot save` keeps: these paths, or with none its workspace. */
export function keptBy(invocation: Invocation, sources: Sources): Target[] | "whole" | undefined {
  const { declaration, options: { operands } } = runOf(invocation);
  if (declaration !== save || invocation.place !== "here") return undefined;
  if (operands.length === 0) return "whole";
  return operands.flatMap((operand) => targetsOf(operand, invocation, sources));
}

export function isUndo(invocation: Invocation): boolean {
  return runOf(invocation).declaration === undo && invocation.place === "here";
}

/** The arguments of an invocation of `magus undo`. */
export function undoRequestOf(
  invocation: Invocation,
  sources: Sources,
): { id?: string; paths?: string[]; force: boolean } | "unknown" | undefined {
  if (!isUndo(invocation)) return undefined;
  const { options } = runOf(invocation);
  const targets = options.values("path").flatMap((word) => targetsOf(word, invocation, sources));
  const paths = targets.flatMap(({ path }) => path ?? []);
  const [id] = options.operands;
  if (id?.known === false || paths.length < targets.length) return "unknown";
  return { id: id?.text, paths: paths.length > 0 ? paths : undefined, force: options.has("force") };
}
