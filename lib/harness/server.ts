import { InputError } from "../base/errors.ts";
import { editJson, type FileChange, readExactly } from "./files.ts";
import { wiringFlags } from "./hooks.ts";
import type { Site } from "./site.ts";

const JSON_PLACE = ["mcpServers", "magus"];

/** The table as `apply` writes it: from its header to the next blank line or table. */
const TOML_TABLE = /(?:^\r?\n)?^\[mcp_servers\.magus\]\r?\n(?:\w.*(?:\r?\n|$))*/m;

/** Any other way of spelling that server, or a table of servers that cannot be added to. */
const TOML_CLASH =
  /^\s*(?:\[\s*mcp_servers\s*\.\s*["']?magus\b(?!-)|mcp_servers\s*(?:=|\.\s*magus\b)|magus\s*=)/m;

/** Codex hands a server only a few variables, and a verdict depends on these as well. */
const FORWARDED = ["BAGGAGE", "MAGUS_STATE_DIR", "XDG_CONFIG_HOME"];

export function serverArguments(site: Site): string[] {
  return ["mcp", ...wiringFlags(site)];
}

function inJson(site: Site, path: string, isWanted: boolean): FileChange {
  return editJson(site.workspace, path, (file) => {
    if (isWanted) {
      file.set([...JSON_PLACE, "command"], "magus");
      file.set([...JSON_PLACE, "args"], serverArguments(site));
    } else if (file.get([...JSON_PLACE, "args", 0]) === "mcp") {
      file.remove(JSON_PLACE);
      file.prune(JSON_PLACE.slice(0, 1));
    }
  });
}

function inToml(site: Site, path: string, isWanted: boolean): FileChange {
  const before = readExactly(site.workspace, path);
  const bom = before?.startsWith("\ufeff") ? "\ufeff" : "";
  const text = before?.slice(bom.length) ?? "";
  const rest = text.replace(TOML_TABLE, "");
  if (!isWanted) {
    return { path, before, after: rest === text ? before : rest ? bom + rest : undefined };
  }
  if (TOML_CLASH.test(rest)) {
    throw new InputError(
      `${
        site.workspace.shown(path)
      } sets mcp_servers in a form that magus cannot add to. Write each server as a [mcp_servers.<name>] table, and take out any named magus`,
    );
  }
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const table = [
    "[mcp_servers.magus]",
    'command = "magus"',
    `args = ${JSON.stringify(serverArguments(site))}`,
    `env_vars = ${JSON.stringify(FORWARDED)}`,
    "",
  ].join(newline);
  const gap = rest === "" ? "" : newline.repeat(rest.endsWith("\n") ? 1 : 2);
  return { path, before, after: text.includes(table) ? before : bom + rest + gap + table };
}

/** What registering `magus mcp` with the host, or taking it out, would change. */
export function serverChanges(site: Site, isWanted: boolean): FileChange[] {
  const path = site.serversFile;
  // A file that does not name the server is none of magus's business, even when it is broken.
  if (!path || !isWanted && !site.workspace.disk.text(path)?.includes('"magus"')) return [];
  const change = (path.endsWith(".toml") ? inToml : inJson)(site, path, isWanted);
  return isWanted || change.before !== change.after ? [change] : [];
}
