import { attempt, messageOf } from "../base/errors.ts";
import { remember } from "../base/memo.ts";
import { readState } from "../state/store.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { isJob, isLive, isOpen, type Job } from "./job.ts";

export const LEDGER_FILE = "ledger.json";

const VERSION = 1;
const OPEN_ROW = '"state":"(?:running|declared)"';

/** Below this length, about a hundred rows, parsing the whole file costs no more than a search. */
const MIN_SEARCHED_LENGTH = 32 * 1024;

/** Past this many, as for a write to a whole folder, one parse is cheaper than more searches. */
const MAX_SEARCHES = 16;

/** The first line gives the length of the rest, which shows that nothing has cut or edited it. */
function headerFor(length: number): string {
  return `{"schema_version":${VERSION},"length":${length},"jobs":[`;
}

/** The file's content: JSON, with one job to a line. */
export function ledgerText(jobs: readonly Job[]): string {
  const rest = `\n${jobs.map((job) => JSON.stringify(job)).join(",\n")}\n]}\n`;
  return headerFor(rest.length) + rest;
}

/** A regular expression's source for `text` as it stands inside a JSON string. */
export function asWritten(text: string): string {
  return JSON.stringify(text).slice(1, -1).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** The jobs of a repository at one moment. Of a large file, only the rows asked for are parsed. */
export class Ledger {
  readonly #text: string;
  readonly #isSearched: boolean;
  readonly #rows = new Map<number, Job | undefined>();
  #jobs: readonly Job[] | undefined;
  #fault: string | undefined;
  #now: string | undefined;
  #searches = 0;

  /** With no text, there is no file, or `fault` says why it could not be read. */
  constructor(source: string | undefined, fault?: string) {
    const text = this.#text = source ?? "";
    this.#jobs = source === undefined ? [] : undefined;
    this.#fault = fault;
    const headerEnd = text.indexOf("\n");
    this.#isSearched = text.length >= MIN_SEARCHED_LENGTH &&
      text.slice(0, headerEnd) === headerFor(text.length - headerEnd);
  }

  get now(): string {
    return this.#now ??= new Date().toISOString();
  }

  /** Why the file cannot be used, as far as it has been read. Completes "The ledger ...". */
  get fault(): string | undefined {
    if (!this.#isSearched) this.#jobs ??= this.#parseAll();
    return this.#fault;
  }

  /** Each parent stands before its children. */
  get jobs(): readonly Job[] {
    return this.#jobs ??= this.#parseAll();
  }

  get live(): Job[] {
    return this.jobs.filter((job) => isLive(job, this.now));
  }

  /** Some job has yet to end, so a caller may hold a lease, if only one that has run out. */
  get hasOpenJobs(): boolean {
    return !this.search(OPEN_ROW, isOpen).next().done;
  }

  get hasLiveJobs(): boolean {
    return !this.search(OPEN_ROW, (job) => isLive(job, this.now)).next().done;
  }

  job(id: string): Job | undefined {
    const hint = `"id":"${asWritten(id.slice(0, 129))}"`;
    return this.search(hint, (job) => job.id === id).next().value;
  }

  /** The jobs that pass `test`. The pattern `hint` must match in the line of each of them. */
  *search(hint: string, test: (job: Job) => boolean): Generator<Job, undefined> {
    if (!this.#isSearched || ++this.#searches > MAX_SEARCHES) {
      for (const job of this.jobs) if (test(job)) yield job;
      return;
    }
    const [text, pattern] = [this.#text, new RegExp(hint, "g")];
    for (let end = text.indexOf("\n");;) {
      pattern.lastIndex = end;
      const match = pattern.exec(text);
      if (!match) return;
      const start = text.lastIndexOf("\n", match.index) + 1;
      end = text.indexOf("\n", match.index + 1);
      if (end < 0) return;
      const job = remember(this.#rows, start, () => this.#parseRow(text.slice(start, end)));
      if (job && test(job)) yield job;
    }
  }

  #damaged(why: string): never[] {
    this.#fault ??= `is damaged (${why})`;
    return [];
  }

  #parseRow(line: string): Job | undefined {
    const row = attempt(() => JSON.parse(line.endsWith(",") ? line.slice(0, -1) : line));
    return isJob(row) ? row : this.#damaged("a row is not a job")[0];
  }

  #parseAll(): readonly Job[] {
    const content = attempt(() => JSON.parse(this.#text));
    if (!content) return this.#damaged("it is not valid JSON");
    const { schema_version: version, jobs } = content;
    if (version > VERSION) this.#fault = `is from a newer magus (format ${Number(version)})`;
    if (version !== VERSION || !Array.isArray(jobs)) return this.#damaged("it has no list of jobs");
    const broken = jobs.findIndex((row) => !isJob(row));
    return broken < 0 ? jobs : this.#damaged(`row ${broken + 1} is not a job`);
  }
}

/** Reads the file afresh. It is only ever replaced whole, so this needs no lock. */
export function readLedger(workspace: Workspace): Ledger {
  try {
    return new Ledger(readState(workspace, LEDGER_FILE));
  } catch (error) {
    return new Ledger(undefined, `cannot be read (${messageOf(error)})`);
  }
}

/** The ledger that one verdict is graded against. */
export function ledgerOf(workspace: Workspace): Ledger {
  return workspace.memo("ledger", () => readLedger(workspace));
}
