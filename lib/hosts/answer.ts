export { answerHook, type HookOptions } from "../answer.ts";
