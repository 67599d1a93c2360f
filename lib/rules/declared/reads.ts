import type { Target } from "../../effects/effect.ts";
import { factsOf } from "../../effects/facts.ts";
import { readsOf } from "../../effects/reads.ts";
import { searchOf } from "../../effects/search.ts";
import { type Secret, SecretFlow } from "../../effects/secrets/flow.ts";
import { StoredSecrets } from "../../effects/secrets/stored.ts";
import { reaches, targetsOf } from "../../effects/targets.ts";
import type { ReadRule } from "../../policy/policy.ts";
import type { Input, Invocation } from "../../shell/invocation.ts";
import { runOf } from "../../shell/run.ts";
import { literal } from "../../shell/word.ts";
import type { Call } from "../call.ts";
import { type PathSet, pathSet } from "./paths.ts";

/** A rule's files, in the place of those that hold secrets. */
class GuardedFiles extends StoredSecrets {
  constructor(readonly call: Call, readonly by: Invocation | undefined, readonly guarded: PathSet) {
    super(call.workspace);
  }

  override at(path: string): Secret | undefined {
    const isGuarded = this.guarded.has(path) && !this.call.isExcepted(this.by, path);
    return isGuarded ? { what: path, path } : undefined;
  }

  override sentFrom(path: string): Secret | undefined {
    return this.at(path);
  }

  override filesOf(target: Target, recursive: boolean): string[] {
    const { path, select } = target;
    this.workspace.checkDeadline();
    if (path === undefined) return [];
    const files = select || this.workspace.disk.isFolder(path)
      ? this.guarded.within(path).filter((file) => reaches(target, recursive, file))
      : [path];
    return files.filter((file) => this.at(file));
  }
}

/** Follows those files into an archive or an upload, as a secret is followed. */
class GuardedFlow extends SecretFlow {
  constructor(call: Call, override readonly stored: GuardedFiles) {
    super(call);
  }
}

function readsGuarded(by: Invocation, guarded: PathSet, call: Call): boolean {
  const files = new GuardedFiles(call, by, guarded);
  const [facts, run, search] = [factsOf(by), runOf(by), searchOf(by)];
  // A search for the names of files, or for a count, shows none of what they hold.
  if (search && search.prints !== "lines") return false;

  const isGuarded = (input: Input): boolean =>
    input.kind === "file" &&
    targetsOf(input.word, { ...by, cwd: input.cwd }, call, true)
      .some((target) => files.filesOf(target, false).length > 0);
  if ([by.stdin, ...readsOf(by)?.inputs ?? []].some(isGuarded)) return true;

  if (search?.recursive) {
    const isOpened = (file: string, root: string): boolean =>
      search.covers(file, root) && !search.skips?.(file, root, call.workspace);
    return (search.paths.length > 0 ? search.paths : [literal(".")])
      .flatMap((word) => targetsOf(word, by, call, true))
      .some((root) => files.filesOf(root, true).some((file) => isOpened(file, root.path!)));
  }

  const flow = new GuardedFlow(call, files);
  const packed = facts.packs?.(run);
  const sent = [packed && flow.inParcel(packed, by), facts.uploads?.(run, flow)];
  return sent.some((found) => found?.path !== undefined && guarded.has(found.path));
}

/** Whether the call prints, searches, copies, packs or uploads a file that the rule names. */
export function matchesRead({ paths, except }: ReadRule, call: Call): boolean {
  const guarded = pathSet(call.workspace, paths, except);
  const copiesOne = call.effectsOf("change").some(({ by, source, moved }) =>
    source && !moved && new GuardedFiles(call, by, guarded).filesOf(source, true).length > 0
  );
  return copiesOne || call.line.invocations.some((by) => readsGuarded(by, guarded, call));
}
