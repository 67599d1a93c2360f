// secretlint's recommended rules, which know the exact shape of many issuers' credentials. Its own
// engine is asynchronous and brings a profiler and a logger, so the rules are called directly.

import { Deferred } from "../base/deferred.ts";
import type { Span } from "./text.ts";

/** As much of a secretlint rule as is used here. */
interface ScannerRule {
  readonly meta: { readonly type: string };
  create(context: object, options: object): { file?(source: object): unknown };
}

/** The package imports `node:path`, which costs more than a whole ordinary call. */
const rules = new Deferred(async () => {
  const preset = await import("@secretlint/secretlint-rule-preset-recommend");
  return (preset.rules as readonly ScannerRule[]).filter(({ meta }) => meta.type === "scanner");
});

/** The credentials that secretlint finds in `text`. Call it under `whenReady`. */
export function scannedCredentials(text: string): Span[] {
  const spans: Span[] = [];
  const context = {
    createTranslator: () => () => "",
    report: ({ range: [start, end] }: { range: [number, number] }) => spans.push({ start, end }),
  };
  const source = { content: text, filePath: "text", ext: "" };
  for (const rule of rules.get()) rule.create(context, { enableIDScanRule: false }).file?.(source);
  return spans;
}
