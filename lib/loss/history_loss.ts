import type { Forget } from "../effects/effect.ts";
import type { Repository } from "../workspace/repository.ts";
import type { Setting } from "./setting.ts";

/** What removing a part of git's own records would lose. */
export interface HistoryLoss {
  /** Completes "This would ...". */
  readonly what: string;
  /** Arguments for a git command that keeps it. */
  readonly keep?: string;
  /** Once that has run, the command itself loses nothing. */
  readonly thenSafe?: boolean;
}

export type Assessor = (
  forget: Forget,
  repository: Repository,
  setting: Setting,
) => Promise<HistoryLoss | undefined>;

export const UNSEEN = "; magus could not check what that holds";
