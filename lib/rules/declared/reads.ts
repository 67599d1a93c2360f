import type { Target } from "../../effects/effect.ts";
import { factsOf } from "../../effects/facts.ts";
import { readsOf } from "../../effects/reads.ts";
import { searchOf } from "../../effects/search.ts";
import { type Parcel, type Secret, SecretFlow } from "../../effects/secrets/flow.ts";
import { reaches, targetsOf, type Whereabouts } from "../../effects/targets.ts";
import type { ReadRule } from "../../policy/policy.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { runOf } from "../../shell/run.ts";
import { literal, type Word } from "../../shell/word.ts";
import type { Call } from "../call.ts";
import { pathSet } from "./paths.ts";

/** A file, or the files of a folder, whose content a program takes in. */
interface Read {
  readonly by: Invocation | undefined;
  readonly target: Target;
  readonly recursive: boolean;
  /** Which of a folder's files it opens. */
  readonly opens?: (path: string, root: string) => boolean;
}

/** Notes each file that an upload asks about, and finds a secret in none, so it asks about all. */
class UploadedFiles extends SecretFlow {
  readonly words: Word[] = [];

  override inFile(word: Word): Secret | undefined {
    this.words.push(word);
    return undefined;
  }

  override inParcel({ paths }: Parcel): Secret | undefined {
    this.words.push(...paths);
    return undefined;
  }
}

function readsBy(by: Invocation, call: Call): Read[] {
  const read = (word: Word, recursive: boolean, where: Whereabouts = by): Read[] =>
    targetsOf(word, where, call, true).map((target) => ({ by, target, recursive }));
  const [facts, search] = [factsOf(by), searchOf(by)];
  // A search for the names of files, or for a count, shows none of what they hold.
  const inputs = search && search.prints !== "lines"
    ? []
    : [by.stdin, ...readsOf(by)?.inputs ?? []];
  const isSearchOfFolders = search?.recursive && search.prints === "lines";
  const roots = !isSearchOfFolders ? [] : search.paths.length > 0 ? search.paths : [literal(".")];
  const uploaded = new UploadedFiles(call);
  facts.uploads?.(runOf(by), uploaded);
  return [
    ...inputs.flatMap((input) =>
      input.kind === "file" ? read(input.word, false, { ...by, cwd: input.cwd }) : []
    ),
    ...roots.flatMap((root) => read(root, true)).map((each) => ({
      ...each,
      opens: search?.covers,
    })),
    ...[...facts.packs?.(runOf(by)).paths ?? [], ...uploaded.words].flatMap((word) =>
      read(word, true)
    ),
  ];
}

/** Whether the call prints, searches, copies, packs or uploads a file that the rule names. */
export function matchesRead({ paths, except }: ReadRule, call: Call): boolean {
  const guarded = pathSet(call.workspace, paths, except);
  const isGuarded = ({ by, target, recursive, opens }: Read): boolean => {
    call.workspace.checkDeadline();
    const { path, select } = target;
    if (path === undefined) return false;
    const isOne = !select && !call.workspace.disk.isFolder(path);
    const files = isOne
      ? [path].filter(guarded.has)
      : guarded.within(path).filter((file) =>
        reaches(target, recursive, file) && (opens?.(file, path) ?? true)
      );
    return files.some((file) => !call.isExcepted(by, file));
  };
  const copies = call.effectsOf("change").flatMap(({ by, source, moved }) =>
    source && !moved ? { by, target: source, recursive: true } : []
  );
  return copies.some(isGuarded) ||
    call.line.invocations.some((invocation) => readsBy(invocation, call).some(isGuarded));
}
