import { coverageMatcher, escapeGlob, type Matcher } from "../base/glob.ts";
import { childOf } from "../base/paths.ts";
import type { Effect } from "../effects/effect.ts";
import type { Policy } from "../policy/policy.ts";
import type { Invocation, Line } from "../shell/invocation.ts";
import { statusWithin } from "../workspace/status.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { Timeline } from "./timeline.ts";
import { zoneOf } from "./zones.ts";

/** The parts of a call that say what it would lose. */
export interface Subject {
  readonly workspace: Workspace;
  readonly line: Line;
  readonly effects: readonly Effect[];
  readonly policy: Policy;
}

/** Work that would be lost. */
export interface LostFile {
  readonly path: string;
  /** `unversioned` is anything that no repository of ours could give back. */
  readonly as: "edited" | "untracked" | "secret" | "unversioned";
}

/** What all the assessments of one call share. */
export class Setting {
  readonly workspace: Workspace;
  readonly line: Line;
  readonly timeline: Timeline;
  readonly isDisposable: Matcher;
  /** Branches that go together cannot vouch for each other's commits. */
  readonly deletedBranches: string[];

  constructor({ workspace, line, effects, policy }: Subject) {
    this.workspace = workspace;
    this.line = line;
    this.timeline = new Timeline(effects);
    this.deletedBranches = effects.flatMap((effect) =>
      effect.kind === "forget" && effect.what === "branch" ? effect.name ?? [] : []
    );
    this.isDisposable = coverageMatcher(policy.disposable.map((glob) => {
      if (glob.startsWith("~/")) return childOf(escapeGlob(workspace.home), glob.slice(2));
      return glob.startsWith("/")
        ? glob
        : childOf(escapeGlob(workspace.root), glob.replace(/^\.\//, ""));
    }));
  }

  /**
   * Whether an operand that cannot be worked out may be trusted: it stands in a script that is
   * committed or installed. Nearly every build script removes a path held in some variable.
   */
  async isEstablished(by: Invocation | undefined): Promise<boolean> {
    if (by?.script === undefined) return false;
    // A Python or Node file is read with no regard for which of its functions ever run.
    if (by.translated) return true;
    const { workspace } = this;
    const script = workspace.disk.real(by.script);
    const zone = zoneOf(script, workspace);
    if (this.line.written.has(by.script) || zone === "temp") return false;
    if (zone !== "workspace") return zone === "system" || /\/\.[^/]+\//.test(script);
    const repository = workspace.repositoryAt(script);
    return repository !== undefined &&
      (await statusWithin(workspace, repository, [script]))?.length === 0;
  }
}
