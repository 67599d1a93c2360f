// Each host joins an MCP server's name to its tool's in its own way.

export interface McpName {
  readonly server: string;
  readonly name: string;
}

/** `mcp__db__run_sql`, or with single underscores `mcp_db_run_sql`. */
export function prefixedName(tool: string | undefined): McpName | undefined {
  const [, , server, name] = /^mcp(__|_)(.+?)\1(.+)$/.exec(tool ?? "") ?? [];
  return server && name ? { server, name } : undefined;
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
