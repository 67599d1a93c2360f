import type { Rule } from "../rule.ts";
import { leaseRebind } from "./lease_rebind.ts";
import { leaseVcs } from "./lease_vcs.ts";
import { leaseWrite } from "./lease_write.ts";
import { spawnUnbriefed } from "./spawn_unbriefed.ts";

export const LEASE_RULES: readonly Rule[] = [leaseVcs, leaseWrite, leaseRebind, spawnUnbriefed];
