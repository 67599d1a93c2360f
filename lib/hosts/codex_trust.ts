import { attempt } from "../base/errors.ts";
import { sha256 } from "../base/sha256.ts";
import { asFields, type Fields } from "./fields.ts";
import type { TrustQuery } from "./wiring.ts";

/** A string in a table of config.toml, as Codex itself writes one: `[table."name"]`, then keys. */
function setting(config: string, table: string, name: string, key: string): string | undefined {
  const body = config.split(/^\s*\[/m).find((section) => {
    const [, parent, basic, literal] =
      /^([\w.]+)\.(?:("(?:[^"\\]|\\.)*")|'([^']*)')\]/.exec(section) ?? [];
    return parent === table && (literal ?? attempt(() => JSON.parse(basic!))) === name;
  });
  return new RegExp(`^\\s*${key}\\s*=\\s*["']([^"']*)`, "m").exec(body ?? "")?.[1];
}

/** Codex hashes a handler with its defaults filled in, as compact JSON with sorted keys. */
async function hashOf(
  event_name: string,
  matcher: string | undefined,
  handler: Fields,
): Promise<string> {
  const filled = {
    async: handler.type === "command" ? false : undefined,
    timeout: 600,
    ...handler,
  };
  const nested = [filled, asFields(handler.input) ?? {}].flatMap(Object.keys);
  const keys = ["event_name", "hooks", "matcher", ...nested].sort();
  return `sha256:${await sha256(JSON.stringify({ event_name, hooks: [filled], matcher }, keys))}`;
}

/** Whether the project is trusted, and each of magus's handlers approved as it now stands. */
export async function isTrustedByCodex(query: TrustQuery): Promise<boolean> {
  const config = query.userText("config.toml") ?? "";
  const isProjectTrusted = query.roots.some((root) =>
    setting(config, "projects", root, "trust_level") === "trusted"
  );
  if (query.isProject && !isProjectTrusted) return false;
  const files = query.isProject
    ? query.roots.map((root) => `${root}/.codex/hooks.json`)
    : [query.hooksFile];
  for (const { event, group, index, matcher, handler } of query.handlers) {
    const name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
    const hash = await hashOf(name, matcher, handler);
    const isApproved = files.some((file) =>
      setting(config, "hooks.state", `${file}:${name}:${group}:${index}`, "trusted_hash") === hash
    );
    if (!isApproved) return false;
  }
  return true;
}
