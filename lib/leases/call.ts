import type { Effect, EffectOf } from "../effects/effect.ts";
import type { Request } from "../request.ts";
import type { Invocation, Line } from "../shell/invocation.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** What leases need to know of a call that is being judged. */
export interface GradedCall {
  readonly request: Request;
  readonly workspace: Workspace;
  readonly line: Line;
  invocationsOf(...programs: string[]): Invocation[];
  effectsOf<Kind extends Effect["kind"]>(kind: Kind): EffectOf<Kind>[];
}
