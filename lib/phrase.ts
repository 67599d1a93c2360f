import { excerpt, printable } from "./base/text.ts";
import type { Judgement, Ruling } from "./judge.ts";
import { PASS, stops, type Verdict } from "./verdict.ts";

/** Who a verdict is worded for. Asking whether a topic is new counts as telling it. */
export interface Listener {
  isNew(...topic: string[]): boolean;
  /** No other hook has said it about this same tool call. */
  isNewInCall(...topic: string[]): boolean;
  /** What a person would give `magus allow` to clear the call. */
  readonly ref?: string;
}

const NEWCOMER: Listener = { isNew: () => true, isNewInCall: () => true };

/** A longer replacement is given in `next` alone, since hosts cut a long reason short. */
const MAX_QUOTED_COMMAND = 4000;
const MAX_ADVICE = 3;

function replacements({ next = [] }: Ruling): string[] {
  return next.filter((command) => command.length <= MAX_QUOTED_COMMAND).map(printable);
}

function inFull(ruling: Ruling): string {
  const lines = replacements(ruling).map((command, index) =>
    `${index === 0 ? "Run instead" : "Or"}: ${command}`
  );
  return [printable(ruling.message), ...lines].join("\n");
}

function inOneLine(ruling: Ruling, ref: string | undefined): string {
  const opening = ref ? `Refused again (ref ${ref}).` : "Refused again.";
  const [command] = replacements(ruling);
  if (command && !command.includes("\n")) return `${opening} Run instead: ${command}`;
  const [firstSentence = ""] = ruling.message.split(/(?<=\.)\s/, 1);
  return `${opening} ${excerpt(firstSentence, 200)}`;
}

function nextOf(rulings: readonly Ruling[]): Verdict["next"] {
  const commands = [...new Set(rulings.flatMap(({ next = [] }) => next))];
  return commands.length > 0 ? commands.map((run) => ({ run })) : undefined;
}

/** Each rule is told in full once. After that, only the very same refusal loses its reason. */
function denial(ruling: Ruling, { isNew, ref }: Listener): string {
  const isNewRule = isNew("deny", ruling.rule);
  const isNewRefusal = isNew("deny", ruling.rule, ruling.message, ref ?? "");
  if (!isNewRefusal) return inOneLine(ruling, ref);
  if (!ref) return inFull(ruling);
  const wayOut = isNewRule
    ? `If this is really meant, ask a person to clear it once with \`magus allow ${ref}\`.`
    : `(ref ${ref})`;
  return `${inFull(ruling)}\n${wayOut}`;
}

function stopping(ruling: Ruling, rendersAsk: boolean, listener: Listener): Verdict {
  const { rule, layer } = ruling;
  const verdict = { ...PASS, rule, layer, reason: inFull(ruling), next: nextOf([ruling]) };
  // The person at a prompt has not seen what the agent was told, so an ask is always whole.
  if (ruling.decision === "ask" && rendersAsk) {
    const { ref } = listener;
    const isAgain = ref !== undefined && !listener.isNew("ask", ref);
    const wayOut = isAgain ? `\nTo allow this for good, run \`magus allow ${ref} --always\`.` : "";
    return { ...verdict, decision: "ask", reason: verdict.reason + wayOut, ref };
  }
  return { ...verdict, decision: "deny", reason: denial(ruling, listener), ref: listener.ref };
}

/** Puts a judgement into words, leaving out what this caller has been told already. */
export function phrase({ rulings, call }: Judgement, listener = NEWCOMER): Verdict {
  const [strictest] = rulings;
  if (!strictest) return PASS;
  if (stops(strictest.decision)) {
    return stopping(strictest, call.request.abilities.rendersAsk === true, listener);
  }

  const advice: Ruling[] = [];
  for (const ruling of rulings) {
    const isSaid = advice.some(({ message }) => message === ruling.message);
    if (isSaid || advice.length === MAX_ADVICE) continue;
    if (ruling.once !== undefined && !listener.isNew("advice", ruling.rule, ruling.once)) continue;
    if (listener.isNewInCall(ruling.rule, ruling.message)) advice.push(ruling);
  }
  const updated_command = rulings.find(({ rewrite }) => rewrite !== undefined)?.rewrite;
  if (!advice[0]) return { ...PASS, updated_command };
  const context = advice.map((ruling, index) =>
    (index === 0 ? "" : `[${ruling.rule}]: `) + inFull(ruling)
  ).join("\n");
  return {
    schema_version: 1,
    decision: "advise",
    rule: advice[0].rule,
    layer: advice[0].layer,
    context,
    next: nextOf(advice),
    updated_command,
  };
}
