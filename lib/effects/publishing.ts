// Releases and deploys.
import { exported } from "../shell/invocation.ts";
import type { Sources } from "../shell/output.ts";
import type { Run } from "../shell/program.ts";
import { textsOf } from "../shell/word.ts";
import type { Publish } from "./effect.ts";
import { hostOf, isLocalHost } from "./machines.ts";
import { matchUse, type Use } from "./uses.ts";

const PRODUCTION = /(?<![a-z]|non-?|pre-?)(prod|production|prd)(?![a-z])/i;
/** The variables with which a line picks an account or a stage. */
const TARGET_VARIABLES = ["AWS_PROFILE", "CLOUDFLARE_ENV", "FLY_APP", "KUBECONFIG", "STAGE"];

/** Whether an argument, or a variable that picks the target, names production. */
function namesProduction({ invocation }: Run<never>): boolean {
  const variables = TARGET_VARIABLES.map((name) => exported(invocation, name)?.value ?? "");
  // A message is prose, and a staging deploy may well be built with `NODE_ENV=production`.
  return [invocation.program, ...textsOf(invocation.args), ...variables]
    .some((text) => PRODUCTION.test(text) && !/\s|NODE_ENV/.test(text));
}

export const TO_PRODUCTION = { verb: "deploy", what: "to production" };
export const UNREVIEWED = {
  verb: "apply",
  what: "infrastructure changes that nobody has reviewed",
};

/** The commands that match `operands`, when the line says that they are for production. */
export function productionDeploy(operands: RegExp): Use<never> {
  return { ...TO_PRODUCTION, operands, when: namesProduction };
}

/** Whether it is pointed at a registry on this machine, or at one that exists for rehearsals. */
function isRehearsal({ invocation }: Run): boolean {
  return textsOf(invocation.args).some((text) => {
    const url = /^(?:--[\w-]+=)?((?:https?|oci):\/\/.+)/.exec(text)?.[1];
    return /\btest[.-]?pypi\b/.test(text) || (url !== undefined && isLocalHost(hostOf(url)));
  });
}

/** The first of a program's publishing uses that this run is. */
export function publicationOf(uses: readonly Use[], run: Run, sources: Sources): Publish[] {
  const use = matchUse(uses, "publish", run, sources);
  return use && !isRehearsal(run) ? [{ kind: "publish", ...use }] : [];
}
