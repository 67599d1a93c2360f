import { setTimeout as sleep } from "node:timers/promises";
import type { Plan } from "./plan.ts";
import type { ToolCall } from "./script.ts";

/** What one agent's model was told. */
export interface Transcript {
  /** Everything ahead of the first step: instructions, the prompt and any start-up context. */
  opening: string;
  /** One entry for each step that the host answered. */
  steps: StepResult[];
  /** False when the agent never started, or was stopped short of its script's end. */
  finished: boolean;
}

export interface StepResult {
  /** All the new text in the next request: the tool's result and any injected context. */
  text: string;
  /** When the model asked for the call and when it heard back, in milliseconds since 1970. */
  sentAt: number;
  answeredAt: number;
  subagents: Transcript[];
}

/** A refused spawn looks like a slow one, so the wait for a subagent's first request is bounded. */
const SUBAGENT_START_MS = 5000;

const now = () => performance.timeOrigin + performance.now();

/** The model's side of one agent's exchange with the host. */
export class Conversation {
  readonly transcript: Transcript = { opening: "", steps: [], finished: false };
  readonly #subagents: Conversation[][];
  #heard: string[] = [];
  #sentAt: number | undefined;

  constructor(readonly plan: Plan) {
    this.#subagents = plan.turns.map((turn) => turn.subagents.map((sub) => new Conversation(sub)));
  }

  find(tag: string): Conversation | undefined {
    if (tag === this.plan.tag) return this;
    return this.#subagents.flat().map((subagent) => subagent.find(tag)).find(Boolean);
  }

  /** Records a request and returns the next calls, which are none once the script is over. */
  async answer(texts: string[], awaitSubagents: boolean): Promise<ToolCall[]> {
    const { transcript, plan } = this;
    if (transcript.finished) return [];
    const answeredAt = now();
    const text = this.#news(texts).join("\n");
    if (this.#sentAt === undefined) {
      transcript.opening = text;
    } else {
      const spawned = this.#subagents[transcript.steps.length]!;
      const subagents = spawned.map((subagent) => subagent.transcript);
      transcript.steps.push({ text, sentAt: this.#sentAt, answeredAt, subagents });
      if (awaitSubagents) await Promise.all(subagents.map(untilOver));
    }
    this.#sentAt = now();
    const turn = plan.turns[transcript.steps.length];
    transcript.finished = !turn;
    return turn?.calls ?? (plan.finish ? [plan.finish] : []);
  }

  /** Compares whole requests, because hosts do not always put context at the end. */
  #news(texts: string[]): string[] {
    const earlier = this.#heard;
    this.#heard = [...texts];
    return texts.filter((text) => {
      const index = earlier.indexOf(text);
      if (index >= 0) earlier.splice(index, 1);
      return index < 0;
    });
  }
}

async function untilOver(subagent: Transcript): Promise<void> {
  const deadline = now() + SUBAGENT_START_MS;
  while (!subagent.finished && (subagent.opening || now() < deadline)) await sleep(20);
}
