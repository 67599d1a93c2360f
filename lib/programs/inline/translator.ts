import type { Walk } from "../../shell/context.ts";
import { type Invocation, newStream, type Stream } from "../../shell/invocation.ts";
import type { Launch } from "../../shell/launch.ts";
import { HOLE_MARK } from "../../shell/word.ts";
import type { Language } from "./tokens.ts";

/** What is known of an expression in inline code. */
export interface Value {
  /** With a hole for each unknown part, as in a shell word. */
  readonly text: string;
  readonly items?: readonly string[];
  /** A path object, whose methods act on the file. */
  readonly isPath?: boolean;
  /** The module that `require` gave, or `env` for the whole environment. */
  readonly module?: string;
}

/** Collects the shell commands that do what inline code does, so that one set of rules sees both. */
export class Translator {
  readonly launches: Launch[] = [];
  #folder: string | undefined;

  constructor(
    readonly language: Language,
    readonly interpreter: Invocation,
    readonly walk: Walk,
    readonly file: string | undefined,
    /** The code writes some text somewhere; without that, opening a file to write only empties it. */
    readonly writesText: boolean,
  ) {}

  get home(): string {
    return this.interpreter.place === "here" ? this.walk.workspace.home : "~";
  }

  get temp(): string {
    return this.walk.workspace.tempFolders[0]!;
  }

  #add(launch: Launch, folder = this.#folder): void {
    const { holes } = this.walk.line;
    const where = folder === undefined ? undefined : holes.word(folder);
    this.launches.push({
      stdin: { kind: "closed" },
      ...launch,
      folder: where,
      translated: true,
      file: this.file,
    });
  }

  #words(argv: readonly string[]): Launch {
    return { argv: argv.map((text) => this.walk.line.holes.word(text)) };
  }

  #outputOf(argv: readonly string[], stream: Stream): Value {
    this.#add({ ...this.#words(argv), stdout: stream });
    return {
      text: this.walk.line.holes.mint({ kind: "output", input: { kind: "stream", stream } }),
    };
  }

  unknown(): Value {
    return { text: this.walk.line.holes.opaque() };
  }

  stdin(): Value {
    return {
      text: this.walk.line.holes.mint({ kind: "output", input: this.interpreter.stdin }),
    };
  }

  textsOf(value: Value): readonly string[] {
    return value.items ?? [value.text];
  }

  isOutput({ text }: Value): boolean {
    return text.startsWith(HOLE_MARK) && this.walk.line.holes.originOf(text).kind === "output";
  }

  run(argv: readonly string[], folder?: string): void {
    this.#add(this.#words(argv), folder);
  }

  shell(script: string, folder?: string): void {
    this.#add({ script, foreign: true }, folder);
  }

  /** Where read text ends up is beyond us, so reading counts as printing. */
  capture(argv: readonly string[]): Value {
    const value = this.#outputOf(argv, newStream("substitution"));
    if (argv[0] === "cat") this.run(argv);
    return value;
  }

  write(path: string, content: string | undefined): void {
    const word = this.walk.line.holes.word(content ?? this.unknown().text);
    this.#add({
      ...this.#words(["tee", "--", path]),
      stdin: { kind: "text", word },
      stdout: newStream("nowhere"),
    });
  }

  print({ text, module }: Value): void {
    if (module === "env") this.run(["printenv"]);
    else if (this.walk.line.holes.word(text).origins.some(({ kind }) => kind === "variable")) {
      this.run(["echo", text]);
    }
  }

  variable(name: string): Value {
    return {
      text: name === "HOME" ? this.home : this.walk.line.holes.mint({ kind: "variable", name }),
    };
  }

  matching(glob: string): Value {
    return { text: this.walk.line.holes.mint({ kind: "match", glob }), isPath: true };
  }

  find(folder = "", name = "*"): Value {
    return {
      ...this.#outputOf(["find", folder || ".", "-name", name], newStream("substitution")),
      isPath: true,
    };
  }

  changeFolder(path = this.unknown().text): void {
    this.#folder = path.startsWith("/") || !this.#folder ? path : `${this.#folder}/${path}`;
  }
}
