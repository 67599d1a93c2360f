import { excerpt, printable } from "./base/text.ts";
import type { Judgement, Ruling } from "./judge.ts";
import { PASS, stops, type Verdict } from "./verdict.ts";

/** Whether the caller has yet to hear about a topic; asking counts as telling. */
export type IsNew = (...topic: string[]) => boolean;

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

function inOneLine(ruling: Ruling): string {
  const [command] = replacements(ruling);
  if (command && !command.includes("\n")) return `Refused again. Run instead: ${command}`;
  const [firstSentence = ""] = ruling.message.split(/(?<=\.)\s/, 1);
  return `Refused again. ${excerpt(firstSentence, 200)}`;
}

function nextOf(rulings: readonly Ruling[]): Verdict["next"] {
  const commands = [...new Set(rulings.flatMap(({ next = [] }) => next))];
  return commands.length > 0 ? commands.map((run) => ({ run })) : undefined;
}

function stopping(ruling: Ruling, rendersAsk: boolean, isNew: IsNew): Verdict {
  const decision = ruling.decision === "ask" && rendersAsk ? "ask" : "deny";
  // The person at a prompt has not seen what the agent was told, so an ask is always whole.
  const isRepeat = decision === "deny" && !isNew("deny", ruling.rule);
  const needsPerson = ruling.decision === "ask" && !rendersAsk
    ? "\nIf this is really meant, a person has to approve it."
    : "";
  const reason = isRepeat ? inOneLine(ruling) : inFull(ruling) + needsPerson;
  return { schema_version: 1, decision, rule: ruling.rule, reason, next: nextOf([ruling]) };
}

/** Puts a judgement into words, leaving out what this caller has been told already. */
export function phrase({ rulings, call }: Judgement, isNew: IsNew): Verdict {
  const [strictest] = rulings;
  if (!strictest) return PASS;
  if (stops(strictest.decision)) {
    return stopping(strictest, call.request.abilities.rendersAsk === true, isNew);
  }

  const advice: Ruling[] = [];
  for (const ruling of rulings) {
    const isSaid = advice.some(({ message }) => message === ruling.message);
    if (isSaid || advice.length === MAX_ADVICE) continue;
    if (ruling.once === undefined || isNew("advice", ruling.rule, ruling.once)) advice.push(ruling);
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
    context,
    next: nextOf(advice),
    updated_command,
  };
}
