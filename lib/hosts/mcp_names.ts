// Each host joins an MCP server's name to its tool's in its own way.

import type { Workspace } from "../workspace/workspace.ts";
import { asFields, decodedFields } from "./fields.ts";

export interface McpName {
  readonly server: string;
  readonly name: string;
}

/** `mcp__db__run_sql`, or with single underscores `mcp_db_run_sql`. */
export function prefixedName(tool: string | undefined): McpName | undefined {
  const [, , server, name] = /^mcp(__|_)(.+?)\1(.+)$/.exec(tool ?? "") ?? [];
  return server && name ? { server, name } : undefined;
}

/** `db__run_sql`, for the separator `__`. */
export function splitName(tool: string | undefined, separator: string): McpName | undefined {
  const [server, ...rest] = tool?.split(separator) ?? [];
  return server && rest[0] ? { server, name: rest.join(separator) } : undefined;
}

/** The names under `mcpServers` in these JSON files. */
export function listedServers({ disk }: Workspace, files: readonly string[]): string[] {
  return files.flatMap((file) =>
    Object.keys(asFields(decodedFields(disk.text(file))?.mcpServers) ?? {})
  );
}

/** The longest of the configured `servers` that `tool` starts with, and the rest of it. */
export function nameAmong(
  servers: readonly string[],
  separator: string,
  tool: string,
): McpName | undefined {
  const [server] = servers.filter((each) => tool.startsWith(each + separator))
    .sort((a, b) => b.length - a.length);
  return server ? { server, name: tool.slice(server.length + separator.length) } : undefined;
}
