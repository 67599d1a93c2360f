import type { Example } from "../rule.ts";

/** Two workers in one checkout, and a reviewer. */
export const FLEET =
  "magus job fork app --write-paths src --deny-paths src/gen && magus job fork docs --write-paths README.md,docs && magus job fork review --read-only";

export function actingAs(lease: string, input: string, ...flags: string[]): Example {
  return { input, flags: ["--lease", lease, ...flags] };
}

export function spawning(prompt: string): string {
  return JSON.stringify({ tool_name: "Agent", tool_input: { prompt } });
}
