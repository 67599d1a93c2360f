import { basename, dirname } from "@std/path";
import { coverageMatcher } from "../base/glob.ts";
import { seenFrom } from "../base/paths.ts";
import { quote } from "../shell/quote.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { projectFolders } from "./folders.ts";
import type { Generated } from "./generated.ts";
import { startWords, type Task, tasksIn } from "./tasks.ts";

/** A command, and the folder that it is run from. */
export interface Regeneration {
  readonly command: string;
  readonly folder: string;
}

const GENERATES = /gen|render|proto|mock|schema|sql|doc|api|types/;
const MAX_SIBLINGS = 200;

/** Whether a `//go:generate` line in the same package names the file. */
function hasGoDirective({ disk }: Workspace, path: string): boolean {
  const sources = path.endsWith(".go") ? disk.glob(dirname(path), "*.go") ?? [] : [];
  return sources.slice(0, MAX_SIBLINGS).some((source) =>
    disk.text(source)?.match(/^\/\/go:generate .*/gm)?.some((line) => line.includes(basename(path)))
  );
}

/** Tests for the task that writes a file, from the surest to the least sure. */
function clues(path: string, { header = "" }: Generated): ((task: Task) => boolean)[] {
  const generator = /generated (?:by|with|using) (?:the )?\W?([a-z][\w-]{2,})/i.exec(header)?.[1]
    ?.toLowerCase().replace(/^(protoc)-gen.*/, "$1");
  const mentions = ({ commands }: Task, word: string): boolean =>
    commands.some((command) => command.split(/[\s/]/).includes(word));
  return [
    ({ outputs, folder }) =>
      coverageMatcher(outputs.map((glob) => glob.replace(/^\.\//, "")))(seenFrom(folder, path)),
    ({ commands, folder }) =>
      commands.some((command) =>
        [...command.matchAll(/(?:>|\s-o|--out(?:put)?)[\s=]*(?:\.\/)?(\S+)/g)]
          .some(([, output]) => output === seenFrom(folder, path))
      ),
    (task) =>
      generator !== undefined && GENERATES.test(task.name) &&
      !/install|setup|clean|check/.test(task.name) &&
      mentions(task, generator),
    ({ name }) => header !== "" && /^(generate|gen|codegen)$/.test(name),
  ];
}

/** The command that writes a generated file again, when the workspace gives it away. */
export function regeneration(
  workspace: Workspace,
  path: string,
  generated: Generated,
): Regeneration | undefined {
  const { command, evidence } = generated;
  if (command && evidence === "policy") return { command, folder: workspace.root };
  if (command && evidence === "lock file") return { command, folder: dirname(path) };
  const folders = projectFolders(workspace, dirname(path));
  const tasks = folders.flatMap((folder) => tasksIn(workspace, folder));
  const started = (task: Task): string => quote(startWords(workspace, task));
  if (command) {
    const named = tasks.find((task) => started(task) === command);
    return { command, folder: named?.folder ?? folders.at(-1)! };
  }
  if (hasGoDirective(workspace, path)) return { command: "go generate", folder: dirname(path) };
  for (const clue of clues(path, generated)) {
    const task = tasks.find(clue);
    if (task) return { command: started(task), folder: task.folder };
  }
}
