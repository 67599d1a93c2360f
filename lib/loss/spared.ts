// Work that a call may take because a snapshot has it: an agent's own, and what was kept on purpose.
import { basename, dirname } from "@std/path";
import { ancestry, isBeneath, isWithin } from "../base/paths.ts";
import type { Target } from "../effects/effect.ts";
import { keptBy } from "../programs/magus.ts";
import { certainlyPrecedes, type Invocation } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { isSpelledAsCache } from "./caches.ts";
import type { Cover } from "./cover.ts";
import { isEdit, type LostFile } from "./loss.ts";
import { isOutputFolder, zoneOf } from "./zones.ts";

/** A folder with more files than this is nobody's experiment. */
const MAX_FOLDER_FILES = 2000;
/** How many of a line's saves are followed. */
const MAX_SAVES = 16;

/** One `magus snapshot save` on the line. */
interface Save {
  readonly by: Invocation;
  readonly holds: (file: LostFile) => boolean;
}

/** Whether `magus snapshot save`, given no path in `root`, is sure to hold a file. */
export function isInWholeSave(
  { path, kind }: LostFile,
  root: string,
  { disk }: Workspace,
): boolean {
  const folders = ancestry(dirname(path)).filter((folder) => isBeneath(folder, root));
  const mayBeOutput = !isEdit(kind) && kind !== "untracked" &&
    folders.some((folder) => isOutputFolder(basename(folder)));
  const mayBeWorktree = folders.some((folder) => disk.entry(`${folder}/.git`)?.isFile);
  return isWithin(path, root) && kind !== "repository" && !mayBeOutput && !mayBeWorktree;
}

function saveBy(by: Invocation, kept: Target[] | "whole", workspace: Workspace): Save {
  if (kept === "whole") {
    const root = by.cwd === workspace.cwd
      ? workspace.root
      : by.cwd && workspace.repositoryAt(by.cwd)?.root;
    return { by, holds: (file) => Boolean(root && isInWholeSave(file, root, workspace)) };
  }
  const paths = new Set(kept.filter(({ select }) => !select).map(({ path }) => path));
  return { by, holds: ({ path }) => ancestry(path).some((up) => paths.has(up)) };
}

/** How a command takes its files. */
export interface Taking {
  readonly by: Invocation | undefined;
  /** It takes the versions in git's index too. */
  readonly takesStaged?: boolean;
  /** Which files may go for being an agent's own work. With no test, all may. */
  readonly mayBeOwn?: (file: LostFile) => boolean;
}

export class Spared {
  /** The files that pass only because they will be saved before the call. */
  readonly ownWork = new Set<string>();
  readonly #workspace: Workspace;
  readonly #saves: Save[];

  constructor(sources: Sources, readonly cover: Cover) {
    this.#workspace = sources.workspace;
    this.#saves = sources.line.invocations.flatMap((by) => {
      const kept = keptBy(by, sources);
      return kept ? [saveBy(by, kept, sources.workspace)] : [];
    }).slice(0, MAX_SAVES);
  }

  /** Whether hooked calls made this file, or every file in this folder. */
  async isOwnWork(path: string): Promise<boolean> {
    const { disk } = this.#workspace;
    const { paths, complete } = disk.entry(path)?.isDirectory
      ? disk.files(path, MAX_FOLDER_FILES, (name) => !isSpelledAsCache(name))
      : { paths: [path], complete: true };
    if (!complete || paths.length === 0) return false;
    for (const file of paths) if (!await this.cover.isOwnWork(file)) return false;
    return true;
  }

  /** Outside the workspace, a copy does not make a file the agent's to remove. */
  async #isKept(file: LostFile, { by, takesStaged }: Taking): Promise<boolean> {
    if (zoneOf(file.path, this.#workspace) !== "workspace") return false;
    return this.#saves.some((save) => by && certainlyPrecedes(save.by, by) && save.holds(file)) ||
      await this.cover.isKept(file.path, Boolean(takesStaged && file.isStagedApart));
  }

  /** `files`, each once, less those that a snapshot makes safe to take. */
  async without(files: readonly LostFile[], taking: Taking): Promise<LostFile[]> {
    const { takesStaged, mayBeOwn = () => true } = taking;
    const lost: LostFile[] = [];
    for (const file of new Map(files.map((file) => [file.path, file])).values()) {
      this.#workspace.checkDeadline();
      if (await this.#isKept(file, taking)) continue;
      // Nothing says who made a version that is only in the index.
      const isOwn = mayBeOwn(file) && !(takesStaged && file.isStagedApart) &&
        await this.isOwnWork(file.path);
      if (isOwn) this.ownWork.add(file.path);
      else lost.push(file);
    }
    return lost;
  }
}
