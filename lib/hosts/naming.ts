import { InputError } from "../base/errors.ts";
import { excerpt } from "../base/text.ts";
import type { Host } from "./host.ts";
import { HOSTS } from "./mod.ts";

/** What a hook is told when it does not say which host it serves. */
export const UNNAMED_HOST =
  "[MGS3024] This hook gave no --agent-name, so magus does not know which host it is answering, and nothing was judged. Run `magus agent harness apply` to write the hook again with the host's name.";

export function hostNames(): string {
  return HOSTS.map(({ name }) => name).join(", ");
}

export function namingFault(name: string | undefined): InputError {
  if (name === undefined) return new InputError(UNNAMED_HOST);
  return new InputError(`Unknown host "${excerpt(name, 40)}". The known hosts are ${hostNames()}.`);
}

export function findHost(name: string | undefined): Host | undefined {
  return HOSTS.find((host) => host.name === name);
}

/** A host is told, never guessed: a reply in the wrong dialect lets the call run. */
export function hostNamed(name: string | undefined): Host {
  const host = findHost(name);
  if (!host) throw namingFault(name);
  return host;
}
