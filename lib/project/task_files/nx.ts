import { fieldsOf, type JsonObject, parseManifest, stringsOf } from "../json.ts";
import type { ReadFile, Recipe, TaskReader } from "./task_file.ts";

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

function inferredTargets({ plugins }: JsonObject, read: ReadFile): Recipe[] {
  const isConfigured = (stem: string): boolean =>
    ["ts", "cts", "mts", "js", "cjs", "mjs"].some((ending) =>
      read(`${stem}.config.${ending}`) !== undefined
    );
  return [plugins].flat().flatMap((entry) => {
    const { plugin = entry, options } = fieldsOf(entry);
    const known = PLUGINS.find(({ id }) => id === plugin);
    if (!known || known.config && !isConfigured(known.config)) return [];
    const [name = known.name] = stringsOf(fieldsOf(options)[known.key]);
    return { name, commands: [known.tool] };
  });
}

function declaredTargets({ targets }: JsonObject): Recipe[] {
  return Object.entries(fieldsOf(targets)).map(([name, target]) => {
    const { command, executor, options } = fieldsOf(target);
    const given = fieldsOf(options);
    return {
      name,
      commands: stringsOf(command, given.command, given.commands, EXECUTORS[String(executor)]),
    };
  });
}

export const nxTargets: TaskReader = (file, read) => {
  for (let height = 0; height <= MAX_PROJECT_DEPTH; height++) {
    const monorepo = read(`${"../".repeat(height)}nx.json`);
    if (monorepo === undefined) continue;
    return [
      ...declaredTargets(parseManifest(read(file))),
      ...inferredTargets(parseManifest(monorepo), read),
    ];
  }
  // Other tools have a project.json too.
  return [];
};
