import { attempt } from "../base/errors.ts";

export const BAGGAGE = "BAGGAGE";
const LEASE_KEY = "magus.lease";

function isLeaseMember(member: string): boolean {
  return member.split("=", 1)[0]!.trim() === LEASE_KEY;
}

/**
 * The `magus.lease` member of a W3C baggage list, `key = value ; property, ...`. Of several, the
 * last counts, since a spawning tool appends its own. A broken member hides no other.
 */
export function leaseInBaggage(baggage: string | undefined): string | undefined {
  const member = baggage?.split(",").findLast((entry) =>
    entry.includes("=") && isLeaseMember(entry)
  );
  const value = member?.slice(member.indexOf("=") + 1).split(";", 1)[0]?.trim();
  // What cannot be decoded keeps its percent sign, and so is reported as a malformed id.
  return value ? attempt(() => decodeURIComponent(value)) ?? value : undefined;
}

/** `baggage` with its other members kept, naming `id`, which never needs encoding. */
export function baggageNaming(id: string, baggage = ""): string {
  const others = baggage.split(",").map((member) => member.trim())
    .filter((member) => member !== "" && !isLeaseMember(member));
  return [...others, `${LEASE_KEY}=${id}`].join(",");
}
