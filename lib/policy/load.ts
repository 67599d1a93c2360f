export { loadPolicies } from "../rules/policies.ts";
export { workingTexts } from "./working.ts";
