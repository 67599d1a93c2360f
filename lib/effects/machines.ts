// Whether a command, or an address, stays on this machine.
import type { Invocation } from "../shell/invocation.ts";
import { runOf } from "../shell/run.ts";
import { factsOf } from "./facts.ts";

const LOOPBACK_ADDRESS = /^(127\.[\d.]+|0\.0\.0\.0|\[?::1\]?)$/;
const LOCAL_NAME = /^((.+\.)?localhost|.+\.test|host\.docker\.internal)$/i;

/** The host in a URL, with or without its scheme. */
export function hostOf(url: string): string {
  const authority = url.replace(/^[\w+:]+:\/\//, "").split(/[/?#]/, 1)[0]!;
  return authority.slice(authority.lastIndexOf("@") + 1).replace(/:[^:\]]*$/, "");
}

/** No host at all, or the path of a socket, means this machine too. */
export function isLocalHost(host: string): boolean {
  return host === "" || host.startsWith("/") || LOOPBACK_ADDRESS.test(host) ||
    LOCAL_NAME.test(host);
}

/** Whether it runs on this machine, be that in a container. */
export function runsLocally({ place, via }: Invocation): boolean {
  for (let outer = place === "here" ? undefined : via; outer; outer = outer.via) {
    const { wraps, staysLocal } = factsOf(outer);
    if (wraps?.place && !runOf(outer).options.holds(staysLocal)) return false;
  }
  return true;
}
