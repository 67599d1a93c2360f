// The targets of an Nx project, as far as they show which tool it runs.
import { ancestry, childOf } from "../base/paths.ts";
import { type Fields, fieldsOf, stringsOf } from "../tasks/data.ts";
import type { DeclaredTask } from "../tasks/request.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { manifestIn } from "./manifests.ts";

const MAX_PROJECT_DEPTH = 6;

/** What Nx's own executors run. */
const EXECUTORS: Readonly<Record<string, string>> = {
  "@nx/jest:jest": "jest",
  "@nx/vite:test": "vitest",
  "@nx/vitest:test": "vitest",
  "@nx/vite:build": "vite build",
  "@nx/eslint:lint": "eslint",
  "@nx/js:tsc": "tsc",
};

/** A plugin gives a target to each project that has its tool's configuration, or to all. */
const PLUGINS = [
  { id: "@nx/jest/plugin", key: "targetName", name: "test", tool: "jest", config: "jest" },
  { id: "@nx/vitest", key: "testTargetName", name: "test", tool: "vitest", config: "vitest" },
  { id: "@nx/vite/plugin", key: "testTargetName", name: "test", tool: "vitest", config: "vitest" },
  { id: "@nx/eslint/plugin", key: "targetName", name: "lint", tool: "eslint" },
];

function inferredTargets({ plugins }: Fields, hasFile: (name: string) => boolean): DeclaredTask[] {
  const isConfigured = (stem: string): boolean =>
    ["ts", "cts", "mts", "js", "cjs", "mjs"].some((ending) => hasFile(`${stem}.config.${ending}`));
  return [plugins].flat().flatMap((entry) => {
    const { plugin = entry, options } = fieldsOf(entry);
    const known = PLUGINS.find(({ id }) => id === plugin);
    if (!known || known.config && !isConfigured(known.config)) return [];
    const [name = known.name] = stringsOf(fieldsOf(options)[known.key]);
    return { name, commands: [known.tool], outputs: [] };
  });
}

function declaredTargets({ targets }: Fields): DeclaredTask[] {
  return Object.entries(fieldsOf(targets)).map(([name, target]) => {
    const { command, executor, options } = fieldsOf(target);
    const given = fieldsOf(options);
    return {
      name,
      commands: stringsOf(command, given.command, given.commands, EXECUTORS[String(executor)]),
      outputs: [],
    };
  });
}

export function nxTargets(workspace: Workspace, folder: string): DeclaredTask[] {
  const has = (where: string, name: string): boolean => workspace.disk.exists(childOf(where, name));
  const top = ancestry(folder).slice(0, MAX_PROJECT_DEPTH + 1).find((above) =>
    has(above, "nx.json")
  );
  // Other tools have a project.json too.
  if (top === undefined) return [];
  return [
    ...declaredTargets(manifestIn(workspace, folder, "project.json")),
    ...inferredTargets(manifestIn(workspace, top, "nx.json"), (name) => has(folder, name)),
  ];
}
