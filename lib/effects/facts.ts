import type { Invocation } from "../shell/invocation.ts";
import type { When } from "../shell/options.ts";
import type { Sources } from "../shell/output.ts";
import type { Program, Run } from "../shell/program.ts";
import { runOf } from "../shell/run.ts";
import type { OperandChange } from "./changes.ts";
import type { Effect, Processes, Target } from "./effect.ts";
import type { Download } from "./fetched.ts";
import type { Formatter } from "./formatting.ts";
import type { DatabaseClient } from "./queries.ts";
import type { Reader } from "./reads.ts";
import type { Search } from "./search.ts";
import type { Parcel, Secret, SecretFlow } from "./secrets/flow.ts";
import type { DatabaseChoice } from "./test_databases.ts";
import type { Use } from "./uses.ts";

/** The part of a program's declaration that says what it does to files, data and secrets. */
export interface EffectFacts<Name extends string = string> extends Program<Name> {
  /** It does the same thing to each of its operands. */
  readonly changes?: OperandChange<Name>;
  /** The options whose value is a file that it writes afresh, such as a report or a log. */
  readonly outputs?: readonly Name[];
  /** It rewrites source files in place. */
  readonly formats?: Formatter<Name>;
  /** The uses of it that destroy data outside the file system. */
  readonly destroys?: readonly Use<Name>[];
  /** The uses of it that release something to other people, or change what they already use. */
  readonly publishes?: readonly Use<Name>[];
  /** The uses of it that stop the machine, or a person's whole session. */
  readonly halts?: readonly Use<Name>[];
  /** The uses of it that start an agent without its hooks, or remove git's. */
  readonly unhooks?: readonly Use<Name>[];
  /** The processes that it signals, when they are picked by more than their ids. */
  readonly kills?: (run: Run<Name>, sources: Sources) => Processes[];
  /** The processes whose ids it prints; nothing when those are one job's. */
  readonly listsProcesses?: (run: Run<Name>) => Processes | undefined;
  /** The container in which it runs a command is on this machine. */
  readonly staysLocal?: When<Name>;
  /** Which database `destroys` and `queries` are about. */
  readonly database?: DatabaseChoice<Name>;
  /** It runs code on a database. */
  readonly queries?: DatabaseClient<Name>;
  /** Any effect that takes more working out than the fields above allow. */
  readonly effects?: (run: Run<Name>, sources: Sources) => Effect[];
  /** It writes no file but those in its effects. With no such effect, it only reads. */
  readonly noHiddenWrites?: When<Name>;

  /** It reads files, or else stdin, as data. */
  readonly reads?: Reader<Name>;
  /** It passes on only some of its input's lines. */
  readonly trimsOutput?: boolean;
  /** It searches files for a pattern. */
  readonly searches?: (run: Run<Name>) => Search;
  /** The paths that it prints, one to a line; nothing when they cannot be worked out. */
  readonly lists?: (run: Run<Name>, sources: Sources) => Target[] | undefined;
  /** Its output is made of its arguments, as that of `echo` is. */
  readonly printsArguments?: When<Name>;
  /** Its output is a file as some commit had it. */
  readonly printsOldVersion?: When<Name>;

  /** It makes a request over HTTP. */
  readonly downloads?: (run: Run<Name>) => Download;
  /** Its output is fetched or decoded, so nobody on this machine has read it. */
  readonly printsUnread?: When<Name>;
  /** It runs its stdin as code, in a language that magus does not read. */
  readonly runsInput?: boolean;
  /** It checks a download against a sum or a signature. */
  readonly verifies?: boolean;

  /** The secret in its output, given the secrets that flow into it. */
  readonly printsSecret?: (run: Run<Name>, flow: SecretFlow) => Secret | undefined;
  /** It prints a credential when its arguments, joined by spaces, match one of these. */
  readonly printsCredential?: readonly RegExp[];
  /** The secret that it sends to another machine. */
  readonly uploads?: (run: Run<Name>, flow: SecretFlow) => Secret | undefined;
  /** What can be got out of the archive or the link that it writes. */
  readonly packs?: (run: Run<Name>) => Parcel;
}

export function factsOf(invocation: Invocation): EffectFacts {
  return runOf(invocation).declaration;
}
