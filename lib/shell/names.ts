/** The dialect of a shell that is given by its name or its path. */
export function dialectOf(shell: string | undefined): "bash" | "zsh" | undefined {
  const name = /(?:^|\/)-?(zsh|bash|sh)[-\d.]*$/.exec(shell ?? "")?.[1];
  if (name === undefined) return undefined;
  return name === "zsh" ? "zsh" : "bash";
}
