import { InputError } from "../base/errors.ts";
import { excerpt } from "../base/text.ts";
import type { Host } from "./host.ts";
import { HOSTS } from "./mod.ts";
import { UNNAMED_HOST } from "./unnamed.ts";

export function namingFault(name: string | undefined): InputError {
  if (name === undefined) return new InputError(UNNAMED_HOST);
  const known = HOSTS.map((host) => host.name).join(", ");
  return new InputError(`Unknown host "${excerpt(name, 40)}". The known hosts are ${known}.`);
}

/** A host is told, never guessed: a reply in the wrong dialect lets the call run. */
export function hostNamed(name: string | undefined): Host {
  const host = HOSTS.find((known) => known.name === name);
  if (!host) throw namingFault(name);
  return host;
}
