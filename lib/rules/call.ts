import type { Effect, EffectOf } from "../effects/effect.ts";
import { type Loss, NO_LOSS } from "../loss/loss.ts";
import type { Policy } from "../policy/policy.ts";
import type { Request } from "../request.ts";
import type { Invocation, Line } from "../shell/invocation.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Whether an exception covers all that a program does or, with a path, what it does to that. */
export type Excepted = (by: Invocation | undefined, path?: string) => boolean;

/** All that a rule may look at. For anything but a command, the line is empty. */
export class Call {
  constructor(
    readonly request: Request,
    readonly workspace: Workspace,
    readonly line: Line,
    readonly effects: readonly Effect[],
    readonly policy: Policy,
    /** What is wrong with the policy files, a sentence each. */
    readonly policyFaults: readonly string[],
    /** What the effects would lose or alter, less what the policy gives up. */
    readonly loss: Loss = NO_LOSS,
    /** What has been taken out of the line, the effects and the loss. */
    readonly isExcepted: Excepted = () => false,
  ) {}

  invocationsOf(...programs: string[]): Invocation[] {
    return this.line.invocations.filter(({ program }) => programs.includes(program));
  }

  effectsOf<Kind extends Effect["kind"]>(kind: Kind): EffectOf<Kind>[] {
    return this.effects.filter((effect): effect is EffectOf<Kind> => effect.kind === kind);
  }
}
