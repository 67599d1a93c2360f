import { escapeGlob } from "../../base/glob.ts";
import { absolute, isRooted } from "../../base/paths.ts";
import { isSecretName, USUAL_SECRET_NAMES } from "../../secrets/names.ts";
import type { Walk } from "../../shell/context.ts";
import { exported, type Invocation, newStream } from "../../shell/invocation.ts";
import type { Launch } from "../../shell/launch.ts";
import { HOLES, isOneHole, type Origin, startsUnknown } from "../../shell/word.ts";
import {
  ANYTHING,
  isKnown,
  list,
  type Source,
  string,
  type Value,
  VARIABLE_NAME,
} from "./value.ts";

/** How a program is started. */
export interface Starting {
  readonly folder?: string;
  readonly input?: string;
  /** Its output goes to the code, and not to the terminal. */
  readonly captures?: boolean;
}

/** How many commands the files behind one run of an interpreter may stand for. */
const MAX_LAUNCHES_FROM_FILES = 400;
const MAX_CHOICES = 16;
const MAX_HELD = 16;
/** How many values inside a list or a record are looked at for what they hold. */
const MAX_PARTS = 200;

/** Collects the shell commands that do what code does, so that one set of rules sees both. */
export class Translator {
  readonly launches: Launch[] = [];
  /** The working folder: an absolute path, or one that starts with a hole. */
  folder: string;
  /** The listings of which the code picks some entries, by a test that is not followed. */
  readonly #narrowed = new Set<string>();
  /** For each hole that is a bare name out of a folder's listing, that folder. */
  readonly #listedIn = new Map<string, string>();
  /** What each listing is cut down to, in the branch that is being read. */
  readonly #selected = new Map<string, string>();
  readonly #reads = new Map<string, Value>();
  #environment: string | undefined;

  /** `source` is the code being read, and `args` are the program's own name and arguments. */
  constructor(
    public source: Source,
    readonly args: readonly Value[],
    readonly interpreter: Invocation,
    readonly walk: Walk,
  ) {
    this.folder = interpreter.cwd ?? ".";
  }

  get home(): string {
    return this.interpreter.place === "here" ? this.walk.workspace.home : "~";
  }

  get temp(): string {
    return this.walk.workspace.tempFolders[0]!;
  }

  #hole(origin: Origin): string {
    return this.walk.line.holes.mint(origin);
  }

  resolve(path: string): string {
    if (startsUnknown(path)) return path;
    if (isRooted(path) || isRooted(this.folder)) return absolute(this.folder, path);
    return `${this.folder}/${path}`;
  }

  /** Whether something is at `path` now. What is absent may yet be made by the line. */
  exists(path: Value): boolean {
    const full = this.resolve(path.text);
    return this.interpreter.place === "here" && isKnown({ text: full }) &&
      this.walk.workspace.disk.exists(full);
  }

  /** Whether `text` says just which paths it stands for. */
  #isExact(text: string): boolean {
    return (text.match(HOLES) ?? []).every((hole) => {
      const origin = this.walk.line.holes.originOf(hole);
      if (this.#narrowed.has(hole)) return false;
      const folder = this.#listedIn.get(hole);
      if (folder !== undefined) return this.resolve(text.slice(0, text.indexOf(hole))) === folder;
      if (origin.kind === "choice") return origin.values.every((value) => isKnown({ text: value }));
      return origin.kind === "match" || (origin.kind === "output" && text === hole);
    });
  }

  /** A file is stopped only for a loss that can be named, so there a vague path is no path. */
  #isVague(path: string): boolean {
    return this.source.file !== undefined && !this.#isExact(path);
  }

  /** Keeps `out/…` from being taken for everything in `out`. */
  #withoutVaguePaths(text: string): string {
    if (this.source.file === undefined || isKnown({ text })) return text;
    return text.replace(/[^\s"';&|<>]+/g, (word) => {
      const isPathLike = word.includes("/") || this.#narrowed.has(word);
      return isPathLike && this.#isVague(word) ? ANYTHING.text : word;
    });
  }

  #add(launch: Launch, { folder = ".", input, captures }: Starting = {}): Value {
    const { holes } = this.walk.line;
    const { file } = this.source;
    const where = this.resolve(folder);
    const isFull = file !== undefined && this.launches.length >= MAX_LAUNCHES_FROM_FILES;
    if (isFull || (file !== undefined && !isKnown({ text: where }))) return ANYTHING;
    const stream = captures ? newStream("substitution") : undefined;
    this.launches.push(Object.assign(launch, {
      stdin: launch.stdin ??
        (input ? { kind: "text", word: holes.word(input) } : { kind: "closed" }),
      stdout: launch.stdout ?? stream,
      folder: holes.word(where),
      translated: true,
      file,
    }));
    return stream
      ? { text: this.#hole({ kind: "output", input: { kind: "stream", stream } }) }
      : ANYTHING;
  }

  #words(argv: readonly string[]): Launch {
    const selected = (hole: string): string => this.#selected.get(hole) ?? hole;
    return { argv: argv.map((text) => this.walk.line.holes.word(text.replace(HOLES, selected))) };
  }

  /** Runs a program that the code names. Gives its output, if that is captured. */
  start(argv: readonly string[], how?: Starting): Value {
    return this.#add(this.#words(argv.map((text) => this.#withoutVaguePaths(text))), how);
  }

  shell(script: string, how?: Starting): Value {
    return this.#add({ script: this.#withoutVaguePaths(script), foreign: true }, how);
  }

  /** Runs the command that does what a call on `paths` does. */
  onPaths(command: readonly string[], paths: readonly Value[], how?: Starting): Value {
    const texts = paths.map(({ text }) => text);
    if (texts.length === 0 || texts.some((text) => this.#isVague(text))) return ANYTHING;
    this.#reads.clear();
    return this.#add(this.#words([...command, "--", ...texts]), how);
  }

  read(path: Value): Value {
    const key = this.resolve(path.text);
    const known = this.#reads.get(key) ?? this.onPaths(["cat"], [path], { captures: true });
    this.#reads.set(key, known);
    return known;
  }

  /** Writes `content` over a file, and gives a handle that adds to it. */
  write(path: Value, content: string): Value {
    if (this.#isVague(path.text)) return ANYTHING;
    const launch = { ...this.#words(["tee", "--", path.text]), stdout: newStream("nowhere") };
    let written = "";
    const append = (text: string): void => {
      written = string(written + text).text;
      launch.stdin = { kind: "text", word: this.walk.line.holes.word(written) };
    };
    append(content);
    this.#reads.clear();
    this.#add(launch);
    return { ...ANYTHING, sink: { append } };
  }

  /** The holes of all the files, outputs and variables whose content `values` may show. */
  heldBy(values: readonly Value[]): string {
    const held = new Set<string>();
    const parts = [...values];
    for (const value of parts) {
      if (value.library === "env") held.add(this.#environmentHole());
      for (const hole of `${value.text}${value.holds ?? ""}`.match(HOLES) ?? []) {
        const { kind } = this.walk.line.holes.originOf(hole);
        if (kind === "output" || kind === "variable") held.add(hole);
      }
      if (parts.length < MAX_PARTS) {
        parts.push(...value.items ?? [], ...value.fields?.values() ?? []);
      }
    }
    return [...held].slice(0, MAX_HELD).join("");
  }

  /** An unknown value that is made from `values`. */
  madeFrom(...values: Value[]): Value {
    return { ...ANYTHING, holds: this.heldBy(values) };
  }

  /** A value that stands for any one of `values`. */
  either(values: readonly Value[]): Value {
    const [first = ANYTHING] = values;
    if (values.every((value) => value === first)) return first;
    const present = values.filter(({ type }) => type !== "null");
    const callable = present.find((value) => value.closure || value.library || value.sink);
    if (callable) return callable;
    if (present.length > 0 && present.every(({ items }) => items)) {
      // Commands that are put together in different ways agree only as far as they are the same.
      const [{ items = [] } = ANYTHING] = present;
      const isShared = (item: Value, index: number): boolean =>
        present.every((value) => value.items![index]?.text === item.text);
      const end = items.findIndex((item, index) => !isShared(item, index));
      return list([...items.slice(0, end < 0 ? undefined : end), this.madeFrom(...present)], true);
    }
    const texts = [
      ...new Set(present.flatMap(({ text }) => this.walk.line.holes.possibilities(text) ?? text)),
    ];
    if (present.length === values.length && texts.length === 1 && !first.fields && !first.holds) {
      return first;
    }
    const isListable = texts.length > 0 && texts.length <= MAX_CHOICES &&
      present.every(({ text, type = "uncertain" }) =>
        type === "uncertain" && text !== ANYTHING.text
      );
    if (!isListable) return this.madeFrom(...values);
    const text = this.walk.line.holes.either(texts);
    return { text, type: "uncertain", isPath: present[0]!.isPath, holds: this.heldBy(present) };
  }

  print(values: readonly Value[]): void {
    const shown = this.heldBy(values).replace(
      HOLES,
      (hole) => hole === this.#environment && this.#narrowed.has(hole) ? "" : hole,
    );
    if (shown) this.#add(this.#words(["echo", shown]));
  }

  /** Notes that only some entries of a listing pass a test, which compares them with `sought`. */
  narrow(entry: Value, sought: readonly string[]): void {
    const text = entry.text === VARIABLE_NAME.text ? this.#environmentHole() : entry.text;
    for (const hole of `${text}${this.heldBy([entry])}`.match(HOLES) ?? []) {
      const staysSecret = hole === this.#environment &&
        sought.map((text) => text.toUpperCase()).some((part) =>
          isSecretName(part) ||
          USUAL_SECRET_NAMES.some((name) => part.length > 2 && name.includes(part))
        );
      if (!staysSecret) this.#narrowed.add(hole);
    }
  }

  /** The test whether `path`, an entry of a listing by `*`, has the given ending. */
  endingTest(path: Value, ending: string): Value {
    const hole = path.text.slice(-ANYTHING.text.length);
    const origin = isOneHole(hole) ? this.walk.line.holes.originOf(hole) : undefined;
    const isListed = origin?.kind === "match" && origin.glob.endsWith("*");
    return isListed ? { ...ANYTHING, selects: { hole, ending } } : ANYTHING;
  }

  /** Reads the branch that runs for the entries which pass an `endingTest`. */
  selecting({ hole, ending }: NonNullable<Value["selects"]>, read: () => Value): Value {
    const origin = this.walk.line.holes.originOf(hole);
    if (origin.kind === "match") {
      this.#selected.set(hole, this.matching(origin.glob + escapeGlob(ending)));
    }
    const value = read();
    this.#selected.delete(hole);
    return value;
  }

  #environmentHole(): string {
    return this.#environment ??= this.start(["printenv"], { captures: true }).text;
  }

  variable(name: Value): Value {
    if (name.text === VARIABLE_NAME.text) return { text: this.#environmentHole() };
    if (!isKnown(name)) return ANYTHING;
    const given = exported(this.interpreter, name.text)?.value;
    if (given !== undefined) return { text: given };
    return {
      text: name.text === "HOME" ? this.home : this.#hole({ kind: "variable", name: name.text }),
    };
  }

  stdin(): Value {
    return { text: this.#hole({ kind: "output", input: this.interpreter.stdin }) };
  }

  isOutput({ text }: Value): boolean {
    return isOneHole(text) && this.walk.line.holes.originOf(text).kind === "output";
  }

  /** Any one of the names in `folder`, which stands for its entries once it is joined to it. */
  nameIn(folder: string): string {
    const hole = this.matching("*");
    this.#listedIn.set(hole, this.resolve(folder));
    return hole;
  }

  /** Any one of the paths that `glob` matches. */
  matching(glob: string): string {
    return isKnown({ text: glob }) ? this.#hole({ kind: "match", glob }) : ANYTHING.text;
  }
}
