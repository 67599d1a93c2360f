// Finds a program's declaration. Loading all of them would slow every call, so the families come in
// three groups, and a later group is loaded only for a name that no earlier one has.
import { Deferred } from "../base/deferred.ts";
import { words } from "../base/text.ts";
import type { Declaration } from "./declaration.ts";
import { PROGRAMS as BASIC } from "./families/basic.ts";

class Group {
  readonly #byName = new Map<string, Declaration>();

  constructor(readonly programs: readonly Declaration[]) {
    for (const declaration of programs) {
      const { names, aliases = "" } = declaration;
      for (const name of words(`${names} ${aliases}`)) this.#byName.set(name, declaration);
    }
  }

  find(name: string): Declaration | undefined {
    return this.#byName.get(name) ??
      this.programs.find(({ namePattern }) => namePattern?.test(name));
  }
}

const basic = new Group(BASIC);
const development = new Deferred(async () =>
  new Group((await import("./families/development.ts")).PROGRAMS)
);
const others = new Deferred(async () => new Group((await import("./families/others.ts")).PROGRAMS));

/** Call it under `whenReady`. */
export function programNamed(name: string): Declaration | undefined {
  return basic.find(name) ?? development.get().find(name) ?? others.get().find(name);
}

/** Loads every declaration, with all of its subcommands. */
export async function allPrograms(): Promise<Declaration[]> {
  const all = [basic, await development.load(), await others.load()].flatMap(({ programs }) =>
    programs
  );
  await Promise.all(all.map(({ moreSubcommands }) => moreSubcommands?.load()));
  return all;
}
