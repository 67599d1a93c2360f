export { hasSecretName, isSecretFile } from "../../secrets/files.ts";
