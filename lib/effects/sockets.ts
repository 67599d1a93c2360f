import type { Input, Invocation, Line } from "../shell/invocation.ts";
import type { Word } from "../shell/word.ts";

/** Whether bash would open a connection for a redirection to or from this name. */
export function isSocket({ text }: Word): boolean {
  return text.startsWith("/dev/tcp/") || text.startsWith("/dev/udp/");
}

function opensSocket({ redirects }: Invocation): boolean {
  return redirects.some(({ target }) => isSocket(target));
}

/** The invocation that opens the connection from which `by` takes its code, if one does. */
export function socketFeeding(code: Input, by: Invocation, line: Line): Invocation | undefined {
  if (code.kind === "file" && isSocket(code.word)) return by;
  // `0>&1` and `<&5` make stdin a copy of another descriptor.
  const isDescriptor = code.kind === "file" && /^\d+$/.test(code.word.text);
  if (isDescriptor) return line.invocations.find(opensSocket);
  return (code.kind === "inherited" || code.kind === "closed") && opensSocket(by) ? by : undefined;
}
