import type { Matcher } from "../base/glob.ts";
import type { Effect } from "../effects/effect.ts";
import type { Invocation, Line } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import { statusWithin } from "../git/status.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Cover } from "./cover.ts";
import { Spared } from "./spared.ts";
import { Timeline } from "./timeline.ts";
import { zoneOf } from "./zones.ts";

/** What is shared while the loss of one call is worked out. */
export class Assessment {
  readonly workspace: Workspace;
  readonly line: Line;
  readonly timeline: Timeline;
  readonly spared: Spared;
  /** Refs that go together cannot vouch for each other's commits. */
  readonly droppedRefs: string[];

  /** `isDisposable` matches what every policy in force gives up, which needs no look. */
  constructor(
    effects: readonly Effect[],
    sources: Sources,
    readonly isDisposable: Matcher,
    cover: Cover,
  ) {
    this.workspace = sources.workspace;
    this.line = sources.line;
    this.timeline = new Timeline(effects);
    this.spared = new Spared(sources, cover);
    this.droppedRefs = effects.flatMap((effect) =>
      effect.kind === "drop" && effect.what === "ref" ? effect.name ?? [] : []
    );
  }

  /**
   * Whether an operand that cannot be worked out may be trusted: it stands in a script that is
   * committed or installed, or in a task. Nearly every build script removes a path held in some
   * variable.
   */
  async isInTrustedScript(by: Invocation | undefined): Promise<boolean> {
    if (by?.script === undefined) return false;
    // A Python or Node file is read with no regard for which of its functions ever run.
    if (by.translated || by.task) return true;
    const { workspace } = this;
    const script = workspace.disk.real(by.script);
    const zone = zoneOf(script, workspace);
    if (this.line.written.has(by.script) || zone === "temp") return false;
    // Tools install their scripts in system folders, or in hidden ones such as `~/.nvm`.
    if (zone !== "workspace") return zone === "system" || /\/\.[^/]+\//.test(script);
    const repository = workspace.repositoryAt(script);
    return repository !== undefined &&
      (await statusWithin(workspace, repository, [script]))?.length === 0;
  }
}
